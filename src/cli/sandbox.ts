/**
 * The server's permissions. A grant cannot be narrowed in place and a binary has its flags baked in,
 * so the server runs in a worker with just these, and the launcher then gives up its own.
 */

import { basename, dirname, join } from "node:path";
import { TOKENS_FILE } from "../access/token_file.ts";
import { hostAndPort } from "../base/address.ts";
import { hasPermission } from "../base/permissions.ts";
import type { RegistryEntry } from "../catalog/registry.ts";
import { gitGrants } from "../files/git/grants.ts";
import { foldersOf, type KbFolders, resolveLayout } from "../files/roots.ts";
import { logPaths } from "../server/logging.ts";
import type { ServerSettings } from "../server/protocol.ts";
import type { FlagValues } from "./flags.ts";
import { lockPath, pidFilePath } from "./pid_file.ts";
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

/** A worktree's repository, and the ignore rules above a subfolder, lie outside the folders that are served. */
function gitPathsOf(folders: KbFolders): string[] {
  try {
    return gitGrants(resolveLayout(folders));
  } catch {
    // The server reports a KB that cannot be served.
    return [];
  }
}

/** The path with its links resolved, as far as it exists yet. */
function resolved(path: string): string {
  return withRealPath(path)[1] ?? (dirname(path) === path ? path : join(resolved(dirname(path)), basename(path)));
}

/** What the server reads and writes for itself. `--dir .` would otherwise serve its log, or its tokens. */
export function ownFiles(flags: FlagValues): string[] {
  const { home, registry, config, "state-dir": stateDir, "log-file": logFile } = flags;
  const pidFile = pidFilePath(stateDir);
  return [registry, config, logFile, join(home, TOKENS_FILE), pidFile, lockPath(pidFile), join(stateDir, "cache")]
    .filter(Boolean).map(resolved);
}

export function serverPermissions(
  { settings, entries, allowDirs, pidFile }: SandboxNeeds,
): Deno.PermissionOptionsObject {
  const { home, registry, program, cacheRoot, logFile, host, port, transport } = settings;
  const writable = [...(cacheRoot ? [cacheRoot] : []), ...logPaths(logFile), pidFile];
  const served = [...entries, ...settings.givenEntries];
  const roots = [
    ...[home, registry, ...allowDirs, ...served.flatMap(foldersOf)].flatMap(withRealPath),
    ...served.flatMap(gitPathsOf),
    // A KB that is registered later must not miss the ignore rules of a repository around these.
    ...[home, ...allowDirs].flatMap((dir) => gitPathsOf({ dir: undefined, repos: { later: dir }, docs: {} })),
  ];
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
