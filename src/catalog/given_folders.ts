/** Makes KBs of folders that are named on the command line, by `--dir` or `add`. */

import { statSync } from "node:fs";
import { folderName, foldersOf, hasKbLayout, looksLikeKb, pathWithin } from "../files/roots.ts";
import { DEFAULT_KB } from "../tools/parameters.ts";
import { parseEntry, type RegistryEntry } from "./registry.ts";

export type FolderFields = { dir: string } | { repos: Record<string, string> };

/** `name`, or else the first of `name-2`, `name-3` and so on that is free. */
function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}

export function requireFolders(dirs: readonly string[]): void {
  for (const dir of dirs) {
    if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${dir} is not a folder.`);
  }
}

/** The registry fields of one KB. A checkout that has a `source/` of its own must be named under `repos`. */
export function fieldsOfFolders(dirs: readonly string[]): FolderFields {
  const [first, ...others] = new Set(dirs);
  if (others.length === 0 && (!hasKbLayout(first!) || looksLikeKb(first!))) return { dir: first! };
  const repos = new Map<string, string>();
  for (const dir of [first!, ...others]) repos.set(freeName(folderName(dir), (name) => repos.has(name)), dir);
  return { repos: Object.fromEntries(repos) };
}

/** Each KB among `dirs` stays one. The plain folders make one together, which goes by any of their names. */
export function entriesOfFolders(dirs: readonly string[]): RegistryEntry[] {
  requireFolders(dirs);
  const { kbs = [], plain } = Object.groupBy(new Set(dirs), (dir) => looksLikeKb(dir) ? "kbs" : "plain");
  const groups = [...plain ? [plain] : [], ...kbs.map((dir) => [dir])];
  return groups.map((group) => ({
    ...parseEntry(folderName(group[0]!), fieldsOfFolders(group), "/"),
    aliases: [...group.slice(1).map(folderName), ...groups.length === 1 ? [DEFAULT_KB] : []],
  }));
}

function overlap(a: string, b: string): boolean {
  return (pathWithin(a, b) ?? pathWithin(b, a)) !== undefined;
}

/** What the registry hides in a folder stays hidden when `--dir` serves it with others, or serves more or less of it. */
function excludesOf(folders: readonly string[], registered: readonly RegistryEntry[]): string[] {
  const sharing = registered.filter((entry) =>
    foldersOf(entry).some((own) => folders.some((given) => overlap(own, given)))
  );
  // The registry may give the folder another name.
  const globs = sharing.flatMap(({ exclude }) => exclude);
  return [...new Set(globs.map((glob) => glob.replace(/^(?:source\/)?(?:repos|docs)\/[^/]+\/(?=[^*]|\*.*[^*])/, "")))];
}

/** A registered KB keeps its key, and its settings if `--dir` names its folder too. */
export function withGivenFolders(registered: RegistryEntry[], given: readonly RegistryEntry[]): RegistryEntry[] {
  const entries = [...registered];
  for (const entry of given) {
    const same = entries.findIndex(({ dir, remote }) => dir !== undefined && dir === entry.dir && !remote);
    if (same >= 0) entries[same] = { ...entries[same]!, aliases: [entry.key, ...entry.aliases ?? []] };
    else {
      const key = freeName(entry.key, (key) => entries.some((other) => other.key === key));
      entries.push({ ...entry, key, exclude: excludesOf(foldersOf(entry), registered) });
    }
  }
  return entries;
}
