import { PRODUCT } from "./product.ts";

export const LOG_LEVELS = ["DEBUG", "INFO", "WARNING", "ERROR"] as const;

export type LogLevel = typeof LOG_LEVELS[number];
type Fields = Record<string, string | number | undefined>;
type Log = Record<"debug" | "info" | "warn" | "error", (msg: string, fields?: Fields) => void>;

export interface LogRecord {
  /** In milliseconds since the epoch. */
  time: number;
  level: LogLevel;
  logger: string;
  msg: string;
  fields: Fields | undefined;
}

let sink: ((record: LogRecord) => void) | undefined;

/** Without a sink, this thread's log goes nowhere. */
export function setLogSink(next: typeof sink): void {
  sink = next;
}

function named(logger: string): Log {
  const at = (level: LogLevel): Log["info"] => (msg, fields) =>
    sink?.({ time: Date.now(), level, logger, msg, fields });
  return { debug: at("DEBUG"), info: at("INFO"), warn: at("WARNING"), error: at("ERROR") };
}

export const log: Log = named(PRODUCT);
export const accessLog: Log = named(`${PRODUCT}.access`);
