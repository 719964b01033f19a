/** Talks to the server that the PID file names. */

import { request } from "node:http";
import { json } from "node:stream/consumers";
import { hostAndPort } from "../base/address.ts";
import { messageOf } from "../base/errors.ts";
import { isRecord } from "../base/json_file.ts";
import { findServer, isLocked, pidFilePath, type PidRecord } from "./pid_file.ts";
import type { Settings } from "./settings.ts";

const LOOPBACK_OF: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export function serverUrl({ host, port }: Pick<PidRecord, "host" | "port">): string {
  const address = LOOPBACK_OF[host] ?? host;
  return `http://${hostAndPort(address, port)}`;
}

export function notRunning(pidFile: string): Error {
  return new Error(
    isLocked(pidFile)
      ? `A server is running, but its PID file ${pidFile} was removed or damaged. End that process yourself.`
      : `The server is not running, according to ${pidFile}. If it has another --home or --state-dir, give that.`,
  );
}

export function requireServer({ flags }: Settings): PidRecord {
  const pidFile = pidFilePath(flags["state-dir"]);
  const found = findServer(pidFile);
  if (found.state !== "running") throw notRunning(pidFile);
  return found.record;
}

/** Not `fetch`, which would send the secret through $HTTP_PROXY and cannot set a Host that is always trusted. */
export async function askServer<Reply>(
  record: PidRecord,
  method: "GET" | "POST",
  route: string,
  signal?: AbortSignal,
): Promise<Reply> {
  const url = serverUrl(record) + route;
  const headers = { host: "localhost", authorization: `Bearer ${record.secret}` };
  const { status, body } = await new Promise<{ status?: number; body: unknown }>((resolve, reject) => {
    request(url, { method, headers, signal, agent: false }, (response) => {
      json(response).then((body) => resolve({ status: response.statusCode, body }), reject);
    }).on("error", reject).end();
  }).catch((error) => {
    throw new Error(`The server (PID: ${record.pid}) does not answer at ${url}: ${messageOf(error)}`);
  });
  if (status === 200) return body as Reply;
  throw new Error(isRecord(body) ? String(body.error ?? body.message) : `${url} answered ${status}`);
}
