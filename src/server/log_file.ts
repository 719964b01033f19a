/** The rotating log file. It is begun again when something else, such as logrotate, moves or deletes it. */

import { getRotatingFileSink } from "@logtape/file";
import type { LogRecord, Sink } from "@logtape/logtape";
import { statSync } from "node:fs";

const ROTATE_AT_BYTES = 10 * 1024 * 1024;
export const BACKUPS = 5;
export const FLUSH_MS = 100;
/** Each flush waits for the disk, so a busy server should reach the timer before it fills the buffer. */
const BUFFER_CHARS = 256 * 1024;

type FileSink = Sink & AsyncDisposable;

/** Throws if the file cannot be opened. `onError` hears when it cannot be opened again. */
export function logFileSink(
  path: string,
  formatter: (record: LogRecord) => string,
  onError: (error: unknown) => void,
): FileSink {
  const rotation = { maxSize: ROTATE_AT_BYTES, maxFiles: BACKUPS, bufferSize: BUFFER_CHARS, flushInterval: FLUSH_MS };
  const options = { ...rotation, formatter, nonBlocking: true };
  // The types do not follow `nonBlocking`.
  const open = (): FileSink => getRotatingFileSink(path, options) as unknown as FileSink;
  const inodeNow = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;
  let file = open();
  let inode = inodeNow();
  let checkAt = 0;

  function followPath(): void {
    checkAt = performance.now() + FLUSH_MS;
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
  const sink: Sink = (record) => {
    if (performance.now() >= checkAt) followPath();
    file(record);
  };
  return Object.assign(sink, { [Symbol.asyncDispose]: () => file[Symbol.asyncDispose]() });
}
