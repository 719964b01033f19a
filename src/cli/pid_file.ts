/**
 * The PID file, and whether the server that it names is still alive. A server locks a file beside it for as long as
 * it runs. The system frees that lock however the server ends, so a PID that was reused is never taken for it.
 */

import { rmSync } from "node:fs";
import { join, parse } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { writeAtomically } from "../base/atomic_write.ts";
import { messageOf } from "../base/errors.ts";
import { isRecord } from "../base/json_file.ts";
import type { GivenFlags } from "./flags.ts";

const CLAIM_ATTEMPTS = 4;
const CLAIM_RETRY_MS = 15;

export interface PidRecord {
  pid: number;
  port: number;
  host: string;
  secret: string;
  machine: string;
  pid_namespace?: string;
  /** What `restart` needs to start the same server again. */
  flags: GivenFlags;
  cwd: string;
  /** Names of the variables that held its tokens. */
  token_variables: string[];
}

export type ServerState =
  | { state: "absent" }
  | { state: "stale" | "running"; record: PidRecord };

export function pidFilePath(stateDir: string): string {
  return join(stateDir, "ewankb-server.pid");
}

export function lockPath(pidFile: string): string {
  const { dir, name } = parse(pidFile);
  return join(dir, `${name}.lock`);
}

function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

function unreadable(path: string, error: unknown): Error {
  return new Error(`Cannot read ${path}; run this as the user who started the server. ${messageOf(error)}`);
}

export function isLocked(pidFile: string): boolean {
  try {
    using lock = Deno.openSync(lockPath(pidFile));
    return !lock.tryLockSync(false);
  } catch (error) {
    if (isMissing(error)) return false;
    throw unreadable(lockPath(pidFile), error);
  }
}

/** Undefined when the file is missing or corrupt. */
export function readPidFile(path: string): PidRecord | undefined {
  let content: unknown;
  try {
    content = JSON.parse(Deno.readTextFileSync(path).trim());
  } catch (error) {
    if (isMissing(error) || error instanceof SyntaxError) return undefined;
    throw unreadable(path, error);
  }
  if (!isRecord(content)) return undefined;
  // To kill(2), zero and negative numbers mean whole groups of processes.
  if (!Number.isInteger(content.pid) || content.pid as number <= 0) return undefined;
  return content as unknown as PidRecord;
}

export function findServer(pidFile: string): ServerState {
  // In this order, since a server removes its predecessor's record as soon as it has the lock.
  const locked = isLocked(pidFile);
  const record = readPidFile(pidFile);
  if (!record) return { state: "absent" };
  return { state: locked ? "running" : "stale", record };
}

/** Returns whether this process now holds the file. It keeps the lock until it ends. */
export async function claimPidFile(path: string, record: PidRecord): Promise<boolean> {
  const lock = Deno.openSync(lockPath(path), { create: true, write: true, mode: 0o600 });
  // A command that only looks holds the lock for an instant.
  for (let attempt = 0; attempt < CLAIM_ATTEMPTS; attempt++) {
    if (lock.tryLockSync(true)) {
      rmSync(path, { force: true });
      writeAtomically(path, [Buffer.from(`${JSON.stringify(record)}\n`)]);
      return true;
    }
    await delay(CLAIM_RETRY_MS);
  }
  lock.close();
  return false;
}
