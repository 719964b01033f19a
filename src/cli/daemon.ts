/** Starts and ends a server in the background. */

import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { isLoopback } from "../base/address.ts";
import { messageOf } from "../base/errors.ts";
import { PRODUCT } from "../base/product.ts";
import type { GivenFlags } from "./flags.ts";
import { flagWords } from "./saved_flags.ts";
import { findServer, isLocked, type PidRecord, readPidFile } from "./pid_file.ts";
import { ownArguments } from "./relaunch.ts";
import { pidNamespace } from "./pid_namespace.ts";
import { watchLoad } from "./progress.ts";
import { askServer } from "./rest_client.ts";
import { endpointOf, serverUrl } from "./running_server.ts";
import { checkWritable } from "./user_files.ts";

const POLL_MS = 25;
const START_LIMIT_MS = 120_000;
const STOP_GRACE_MS = 5_000;
/** The server's log reaches its standard error in batches. */
const STDERR_FLUSH_MS = 100;

export function refuseSecondServer(pidFile: string): void {
  const found = findServer(pidFile);
  if (found.state === "running") {
    throw new Error(`The server is already running (PID: ${found.record.pid}, port: ${found.record.port}).`);
  }
}

export function checkStateFolder(pidFile: string): void {
  try {
    checkWritable(dirname(pidFile));
  } catch (error) {
    throw new Error(`A background server needs a PID file. Choose a writable --state-dir. ${messageOf(error)}`);
  }
}

/**
 * Resolves once the server's port is open. Its standard error is a pipe to this process, which tells why a start
 * failed. When this process has gone, writes to it fail at once and are dropped, so nothing fills or blocks.
 */
export async function startDaemon(given: GivenFlags, pidFile: string, programUrl: string): Promise<void> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ownArguments(programUrl, flagWords(given)),
    stdin: "null",
    stdout: "null",
    stderr: "piped",
    detached: true,
  }).spawn();
  let stderr = "";
  let exited = false;
  child.stderr.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void (stderr += text) }))
    .then(() => child.status)
    .then(() => exited = true);

  try {
    const deadline = Date.now() + START_LIMIT_MS;
    for (; readPidFile(pidFile)?.pid !== child.pid; await delay(POLL_MS)) {
      const rival = findServer(pidFile);
      if (rival.state === "running" && rival.record.pid !== child.pid) refuseSecondServer(pidFile);
      if (exited) throw new Error(`The server did not start. ${stderr.replaceAll(`${PRODUCT}: `, "").trim()}`);
      if (Date.now() > deadline) throw new Error(`The server did not start in time. ${stderr.trim()}`);
    }
  } catch (error) {
    if (!exited) signal(child.pid, "SIGKILL");
    throw error;
  }
  const record = readPidFile(pidFile)!;
  await delay(STDERR_FLUSH_MS);
  for (const line of stderr.split("\n")) if (/\b(WARNING|ERROR)\b/.test(line)) console.error(line);
  console.log(`Server started (PID: ${record.pid}, port: ${record.port})`);
  console.log(`Open ${serverUrl(record)}/, or run \`${PRODUCT} status\` to see the KBs.`);
  await watchLoad(endpointOf(record));
}

function signal(pid: number, name: Deno.Signal): void {
  try {
    Deno.kill(pid, name);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw new Error(`Cannot signal PID ${pid}: ${messageOf(error)}`);
  }
}

async function endsWithin(limitMs: number, isAlive: () => boolean): Promise<boolean> {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await delay(POLL_MS)) {
    if (!isAlive()) return true;
  }
  return !isAlive();
}

/** A state folder may be shared with a container or another machine, whose PIDs mean other processes here. */
async function runsHere(record: PidRecord): Promise<boolean> {
  if (record.pid_namespace) return record.pid_namespace === pidNamespace();
  if (record.machine === Deno.hostname()) return true;
  // macOS renames a host with each network, but loopback still leads to this machine.
  if (Deno.build.os === "linux" || !isLoopback(new URL(serverUrl(record)).hostname)) return false;
  const me = askServer<{ name: string }>(endpointOf(record), "/me", { signal: AbortSignal.timeout(STOP_GRACE_MS) });
  return await me.then(({ name }) => name === "operator", () => false);
}

/** Ends a server that `findServer` has just found running. */
export async function stopServer(record: PidRecord, pidFile: string): Promise<void> {
  const { pid, machine } = record;
  if (!await runsHere(record)) {
    throw new Error(`The server runs on ${machine}, another machine or a container. Stop it there.`);
  }
  const isAlive = (): boolean => isLocked(pidFile) && (readPidFile(pidFile)?.pid ?? pid) === pid;
  signal(pid, "SIGTERM");
  if (!await endsWithin(STOP_GRACE_MS, isAlive)) {
    console.log(`The server did not end within ${STOP_GRACE_MS / 1000} s, so it is killed.`);
    signal(pid, "SIGKILL");
    if (!await endsWithin(STOP_GRACE_MS, isAlive)) throw new Error(`PID ${pid} does not end.`);
  }
  if (findServer(pidFile).state === "stale") rmSync(pidFile, { force: true });
  console.log(`Server stopped (PID: ${pid})`);
}
