/**
 * The server's permissions. A grant cannot be narrowed in place and a binary has its flags baked in,
 * so the server runs in a worker with just these, and the launcher then gives up its own.
 */

import { hostAndPort } from "../base/address.ts";
import { hasPermission } from "../base/permissions.ts";
import type { RegistryEntry } from "../catalog/registry.ts";
import { logPaths } from "../server/logging.ts";
import type { ServerSettings } from "../server/protocol.ts";
import { upstreamGrants } from "./upstreams.ts";

export interface SandboxNeeds {
  settings: ServerSettings;
  entries: RegistryEntry[];
  allowDirs: string[];
  pidFile: string;
}

/** The path as given and, since a KB or HOME may be a link, where it leads. */
function withRealPath(path: string): string[] {
  if (!isHeld("read", path)) return [];
  try {
    return [path, Deno.realPathSync(path)];
  } catch {
    return [path];
  }
}

/** A worker cannot be given more than the launcher has, and `deno task dev` starts it with little. */
function isHeld(name: "read" | "write", path: string): boolean {
  return hasPermission({ name, path });
}

function grant(items: string[]): string[] | false {
  return items.length > 0 && [...new Set(items)];
}

export function serverPermissions(
  { settings, entries, allowDirs, pidFile }: SandboxNeeds,
): Deno.PermissionOptionsObject {
  const { home, registry, program, cacheRoot, logFile, host, port, transport } = settings;
  const writable = [...(cacheRoot ? [cacheRoot] : []), ...logPaths(logFile), pidFile];
  const roots = [home, registry, ...allowDirs, ...entries.flatMap(({ dir }) => dir ?? [])].flatMap(withRealPath);
  const { hosts, programs } = upstreamGrants(settings, entries);
  return {
    read: grant([...roots, ...writable, ...program.readable].filter((path) => isHeld("read", path))),
    write: grant(writable.filter((path) => isHeld("write", path))),
    net: grant(transport === "stdio" ? hosts : [hostAndPort(host, port), ...hosts]),
    run: grant(programs),
    env: false,
    sys: hasPermission({ name: "sys", kind: "networkInterfaces" }) && ["networkInterfaces"],
    ffi: false,
    import: false,
  };
}

export function dropOwnPermissions(): void {
  for (const name of ["read", "write", "net", "run", "env", "sys", "ffi", "import"] as const) {
    Deno.permissions.revokeSync({ name });
  }
}
