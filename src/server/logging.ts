/** Sends log lines to standard error and to a rotating file, without ever making a request wait. */

import { configure, dispose, type LogLevel, type LogRecord, type Sink } from "@logtape/logtape";
import { dirname } from "node:path";
import { messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";
import { PRODUCT } from "../base/product.ts";
import { ERASE_LINE } from "../service/load_progress.ts";
import { printable } from "../text/printable.ts";
import { BACKUPS, FLUSH_MS, logFileSink } from "./log_file.ts";

const STDERR_BACKLOG_CHARS = 1_000_000;

export interface LogSettings {
  logLevel: "DEBUG" | "INFO" | "WARNING" | "ERROR";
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

function textLine({ timestamp, category, level, properties: { msg, ...fields } }: LogRecord): string {
  let line = `${localTime(timestamp)} [${category.join(".")}] ${level.toUpperCase()} ${msg}`;
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) line += ` ${name}=${value}`;
  return `${printable(line)}\n`;
}

function jsonLine({ timestamp, category, level, properties }: LogRecord): string {
  const head = { ts: new Date(timestamp).toISOString(), level: level.toUpperCase(), logger: category.join(".") };
  return `${printable(JSON.stringify({ ...head, ...properties }))}\n`;
}

type StderrSink = Sink & AsyncDisposable & Pick<Logging, "showProgress">;

/** Writes in batches, and drops lines rather than grow when nobody reads the other end of a pipe. */
function stderrSink(format: (record: LogRecord) => string): StderrSink {
  const writer = Deno.stderr.writable.getWriter();
  let backlog = "";
  let progress = "";
  let shownProgress = "";
  let flushing: Promise<void> | undefined;
  async function flush(): Promise<void> {
    do {
      await new Promise((resolve) => setTimeout(resolve, FLUSH_MS / 5));
      const batch = Buffer.from((shownProgress && ERASE_LINE) + backlog + progress);
      [backlog, shownProgress] = ["", progress];
      await writer.write(batch).catch(() => {});
    } while (backlog || progress !== shownProgress);
    flushing = undefined;
  }
  const sink: Sink = (record) => {
    if (backlog.length < STDERR_BACKLOG_CHARS) backlog += format(record);
    flushing ??= flush();
  };
  function showProgress(line: string): void {
    progress = line;
    if (progress !== shownProgress) flushing ??= flush();
  }
  return Object.assign(sink, { showProgress, [Symbol.asyncDispose]: async (): Promise<void> => await flushing });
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

export async function startLogging({ logLevel, logFile, logFormat }: LogSettings): Promise<Logging> {
  const formatter = logFormat === "json" ? jsonLine : textLine;
  const stderr = stderrSink(formatter);
  const sinks: Record<string, Sink> = { stderr };
  let warnedAt = 0;
  function warnOfFile(error: unknown): void {
    if (Date.now() - warnedAt < 60_000) return;
    warnedAt = Date.now();
    log.warn(`Cannot write the log file ${logFile}: ${messageOf(error)}`);
  }
  let fileProblem: unknown;
  try {
    if (logFile) sinks.file = logFileSink(logFile, formatter, warnOfFile);
  } catch (error) {
    fileProblem = error;
  }
  const reportWriteFailure: Sink = ({ properties }) => warnOfFile(properties.error);
  await configure({
    sinks: { ...sinks, reportWriteFailure },
    loggers: [
      { category: [PRODUCT], lowestLevel: logLevel.toLowerCase() as LogLevel, sinks: Object.keys(sinks) },
      { category: ["logtape", "meta"], lowestLevel: "warning", sinks: ["reportWriteFailure"] },
    ] as never,
  });
  logRuntimeWarnings();
  if (fileProblem) log.warn(`Cannot write the log file ${logFile}; going on without it: ${messageOf(fileProblem)}`);
  return { showProgress: stderr.showProgress, close: dispose };
}
