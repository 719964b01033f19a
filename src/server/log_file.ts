/** The rotating log file. It is begun again when something else, such as logrotate, moves or deletes it. */

import { getRotatingFileSink } from "@logtape/file";
import { configure, type LogRecord, type Sink } from "@logtape/logtape";
import { statSync } from "node:fs";

const ROTATE_AT_BYTES = 10 * 1024 * 1024;

type FileSink = Sink & AsyncDisposable;

export interface LogFile {
  write(lines: string): void;
  close(): PromiseLike<void>;
}

/** Throws if the file cannot be opened. `onError` hears when it cannot be written, or opened again. */
export async function openLogFile(path: string, backups: number, onError: (error: unknown) => void): Promise<LogFile> {
  // The library reports a failed write in a log of its own.
  await configure({
    sinks: { failures: ({ properties }) => onError(properties.error) },
    loggers: [{ category: ["logtape", "meta"], lowestLevel: "warning", sinks: ["failures"] }],
    reset: true,
  });
  const formatter = ({ rawMessage }: LogRecord): string => rawMessage as string;
  const options = { maxSize: ROTATE_AT_BYTES, maxFiles: backups, bufferSize: 0, formatter, nonBlocking: true };
  // The types do not follow `nonBlocking`.
  const open = (): FileSink => getRotatingFileSink(path, options) as unknown as FileSink;
  const inodeNow = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;
  let file = open();
  let inode = inodeNow();

  function followPath(): void {
    try {
      if (inode !== undefined && inodeNow() === inode) return;
      const moved = file;
      file = open();
      inode = inodeNow();
      moved[Symbol.asyncDispose]().then(undefined, onError);
    } catch (error) {
      onError(error);
    }
  }
  return {
    write(lines): void {
      followPath();
      file({ category: [], level: "info", message: [], rawMessage: lines, timestamp: Date.now(), properties: {} });
    },
    close: () => file[Symbol.asyncDispose](),
  };
}
