/** Finds the server that the PID file names. */

import { hostAndPort } from "../base/address.ts";
import { PRODUCT } from "../base/product.ts";
import { findServer, isLocked, pidFilePath, type PidRecord } from "./pid_file.ts";
import type { Endpoint } from "./rest_client.ts";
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
      : `The server is not running, according to ${pidFile}. Run \`${PRODUCT} start\`, or if it has another --home or --state-dir, give that.`,
  );
}

export function requireServer({ flags }: Settings): PidRecord {
  const pidFile = pidFilePath(flags["state-dir"]);
  const found = findServer(pidFile);
  if (found.state !== "running") throw notRunning(pidFile);
  return found.record;
}

/** Its secret passes the token check. */
export function endpointOf(record: PidRecord): Endpoint {
  return { url: serverUrl(record), token: record.secret, direct: true };
}
