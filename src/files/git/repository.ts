/** Finds a git repository's files and reads its branch, without running git. Its config is never opened. */

import { basename, dirname, join, resolve } from "node:path";
import { hasPermission } from "../../base/permissions.ts";

export interface GitLocation {
  workTree: string;
  /** Holds HEAD and the index. */
  gitDir: string;
  /** Holds the refs, which all worktrees of a repository share. */
  commonDir: string;
}

export interface GitHead {
  /** Null when HEAD is detached or cannot be read. */
  branch: string | null;
  commit: string | null;
}

const OBJECT_ID = /^([\da-f]{40}|[\da-f]{64})$/;
/** Git's own limit for a ref that names another. */
const MOST_SYMBOLIC_REFS = 5;

/** Undefined for a file that is absent, or outside the sandbox. */
export function readGitFile(path: string): string | undefined {
  try {
    // Reading a named pipe would never end.
    return Deno.statSync(path).isFile ? Deno.readTextFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The repository whose top is `workTree`. The `.git` of a worktree or submodule is a file that names the real one. */
export function locateRepository(workTree: string): GitLocation | undefined {
  const dotGit = join(workTree, ".git");
  const named = /^gitdir: (.+)/.exec(readGitFile(dotGit) ?? "")?.[1]?.trim();
  const gitDir = named ? resolve(workTree, named) : dotGit;
  if (!named && readGitFile(join(gitDir, "HEAD")) === undefined) return undefined;
  const commonDir = resolve(gitDir, readGitFile(join(gitDir, "commondir"))?.trim() ?? "");
  return { workTree, gitDir, commonDir };
}

/** The repository that `dir` lies in, unless it is the top of one itself. */
export function locateEnclosingRepository(dir: string): GitLocation | undefined {
  if (locateRepository(dir)) return undefined;
  for (let [below, above] = [dir, dirname(dir)]; above !== below; [below, above] = [above, dirname(above)]) {
    const found = locateRepository(above);
    if (found) return found;
  }
}

/** Whether `inner` is another checkout of the same repository, made by `git worktree add`. */
export function isWorktreeOf(inner: GitLocation, outer: GitLocation): boolean {
  if (basename(dirname(inner.gitDir)) !== "worktrees") return false;
  // After a copy or a mount, `inner` still names the repository's first place.
  return inner.commonDir === outer.commonDir ||
    readGitFile(join(outer.commonDir, "worktrees", basename(inner.gitDir), "HEAD")) !== undefined;
}

/** What must be readable to follow a repository: neither its objects, nor its config with the remotes' passwords. */
export function gitFilesToRead({ workTree, gitDir, commonDir }: GitLocation): string[] {
  const isWorktree = basename(dirname(gitDir)) === "worktrees" && gitDir !== commonDir;
  const dotGit = join(workTree, ".git");
  return [
    ...dotGit === gitDir ? [] : [dotGit],
    // A worktree's own folder holds no more than these, and a folder can be watched.
    ...isWorktree ? [gitDir] : ["HEAD", "index", "index.lock"].map((name) => join(gitDir, name)),
    ...["refs/heads", "packed-refs", "info/exclude"].map((name) => join(commonDir, name)),
  ];
}

export function readHead({ gitDir, commonDir }: GitLocation): GitHead {
  let branch: string | null = null;
  let value = readGitFile(join(gitDir, "HEAD"))?.trim();
  for (let hops = 0; hops < MOST_SYMBOLIC_REFS; hops++) {
    const name = /^ref: refs\/heads\/(\S+)$/.exec(value ?? "")?.[1];
    // A repository in the reftable format has the placeholder ".invalid" here.
    if (!name || name.startsWith(".") || name.includes("..")) break;
    branch ??= name;
    value = readGitFile(join(commonDir, "refs/heads", name))?.trim() ?? packedRef(commonDir, `refs/heads/${name}`);
  }
  return { branch, commit: value && OBJECT_ID.test(value) ? value : null };
}

function packedRef(commonDir: string, ref: string): string | undefined {
  const lines = readGitFile(join(commonDir, "packed-refs"))?.split(/\r?\n/);
  return lines?.find((line) => line.endsWith(` ${ref}`))?.split(" ")[0];
}

/** How long ago git last wrote its lock, which it holds while it changes the working files. Infinity if it has none. */
export function lockAgeMs({ gitDir }: GitLocation): number {
  const path = join(gitDir, "index.lock");
  try {
    if (!hasPermission({ name: "read", path })) return Infinity;
    return Math.abs(Date.now() - Deno.statSync(path).mtime!.getTime());
  } catch {
    return Infinity;
  }
}
