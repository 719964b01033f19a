/** Sends log lines to standard error and to a rotating file, without ever making a request wait. */

import { dirname } from "node:path";
import { messageOf } from "../base/errors.ts";
import { log, LOG_LEVELS, type LogLevel, type LogRecord, setLogSink } from "../base/log.ts";
import { ERASE_LINE } from "../service/load_progress.ts";
import { printable } from "../text/printable.ts";
import type { LogFile } from "./log_file.ts";

/** Records are formatted and written together, this long after the first. */
const BATCH_MS = 50;
const BACKUPS = 5;
const STDERR_BACKLOG_CHARS = 1_000_000;
const WARN_OF_FILE_EVERY_MS = 60_000;

export interface LogSettings {
  logLevel: LogLevel;
  /** Absolute, or empty for none. */
  logFile: string;
  logFormat: "text" | "json";
}

/** The file and its backups: all that logging may write. */
export function logPaths(logFile: string): string[] {
  return logFile ? [logFile, ...Array.from({ length: BACKUPS }, (_, index) => `${logFile}.${index + 1}`)] : [];
}

/** Run before the sandbox closes. */
export function makeLogFolder(logFile: string): void {
  try {
    if (logFile) Deno.mkdirSync(dirname(logFile), { recursive: true });
  } catch { /* Reported when the file is opened. */ }
}

let formatted = { second: NaN, text: "" };

/** Worked out once a second, since it costs more than all the rest of a line. */
function localTime(timestamp: number): string {
  const second = Math.floor(timestamp / 1000);
  if (second !== formatted.second) {
    const shifted = new Date(timestamp - new Date(timestamp).getTimezoneOffset() * 60_000);
    formatted = { second, text: shifted.toISOString().slice(0, 19) };
  }
  return formatted.text;
}

function textLine({ time, level, logger, msg, fields }: LogRecord): string {
  let line = `${localTime(time)} [${logger}] ${level} ${msg}`;
  for (const name in fields) if (fields[name] !== undefined) line += ` ${name}=${fields[name]}`;
  return `${printable(line)}\n`;
}

function jsonLine({ time, level, logger, msg, fields }: LogRecord): string {
  return `${printable(JSON.stringify({ ts: new Date(time).toISOString(), level, logger, msg, ...fields }))}\n`;
}

/** Drops lines rather than grow when nobody reads the other end of a pipe. */
class StandardError {
  /** Ends when all is written. */
  writing: Promise<void> | undefined;
  #backlog = "";
  #progress = "";
  #shownProgress = "";

  write(lines: string): void {
    if (this.#backlog.length < STDERR_BACKLOG_CHARS) this.#backlog += lines;
    this.writing ??= this.#drain();
  }

  showProgress(line: string): void {
    this.#progress = line;
    if (line !== this.#shownProgress) this.writing ??= this.#drain();
  }

  async #drain(): Promise<void> {
    do {
      const bytes = Buffer.from((this.#shownProgress && ERASE_LINE) + this.#backlog + this.#progress);
      [this.#backlog, this.#shownProgress] = ["", this.#progress];
      let sent = 0;
      do sent += await Deno.stderr.write(bytes.subarray(sent)).catch(() => Infinity); while (sent < bytes.length);
    } while (this.#backlog || this.#progress !== this.#shownProgress);
    this.writing = undefined;
  }
}

/**
 * A compiled binary ignores --unstable-no-legacy-abort, and then warns that a request's signal also fires after a
 * complete reply. Nothing here listens by then.
 */
function logRuntimeWarnings(): void {
  console.warn = (...parts: unknown[]) => {
    const message = parts.join(" ");
    if (!message.includes("no-legacy-abort")) log.warn(message);
  };
}

export interface Logging {
  /** Keeps a line below the log on a terminal, until it is replaced or empty. */
  showProgress(line: string): void;
  /** Flushes what is still buffered. */
  close(): Promise<void>;
}

/** Undefined, with a warning, if it cannot be opened. */
async function tryLogFile(path: string): Promise<LogFile | undefined> {
  let warnedAt = 0;
  function warn(error: unknown): void {
    if (Date.now() - warnedAt < WARN_OF_FILE_EVERY_MS) return;
    warnedAt = Date.now();
    log.warn(`Cannot write the log file ${path}: ${messageOf(error)}`);
  }
  try {
    return await (await import("./log_file.ts")).openLogFile(path, BACKUPS, warn);
  } catch (error) {
    log.warn(`Cannot write the log file ${path}; going on without it: ${messageOf(error)}`);
  }
}

export async function startLogging({ logLevel, logFile, logFormat }: LogSettings): Promise<Logging> {
  const format = logFormat === "json" ? jsonLine : textLine;
  const levels = LOG_LEVELS.slice(LOG_LEVELS.indexOf(logLevel));
  const stderr = new StandardError();
  const batch: LogRecord[] = [];
  let file: LogFile | undefined = undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush(): void {
    clearTimeout(timer);
    const lines = batch.splice(0).map(format).join("");
    if (!lines) return;
    stderr.write(lines);
    file?.write(lines);
  }
  setLogSink((record) => {
    if (levels.includes(record.level) && batch.push(record) === 1) timer = setTimeout(flush, BATCH_MS);
  });
  logRuntimeWarnings();
  if (logFile) file = await tryLogFile(logFile);
  return {
    showProgress: (line) => stderr.showProgress(line),
    async close(): Promise<void> {
      flush();
      setLogSink(undefined);
      await Promise.all([stderr.writing, file?.close()]);
    },
  };
}
