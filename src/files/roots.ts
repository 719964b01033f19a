/** Which folders make a KB, and where each appears in it. */

import { basename, isAbsolute, join, relative, sep } from "node:path";
import { messageOf } from "../base/errors.ts";
import { hasPermission } from "../base/permissions.ts";
import { type GitLocation, locateEnclosingRepository } from "./git/repository.ts";
import { DOCS_PREFIX, GRAPH_PATH, REPOS_PREFIX, SCANNED_FOLDERS } from "./layout.ts";

/** The folders as an operator names them. All are absolute, with links unresolved. */
export interface KbFolders {
  dir: string | undefined;
  /** By the name under `source/repos/`. */
  repos: Record<string, string>;
  /** By the name under `source/docs/`. */
  docs: Record<string, string>;
}

export interface Root {
  /** Its path in the KB, such as "source/repos/api". Empty for a folder that has the KB's own layout. */
  at: string;
  /** With links resolved. */
  dir: string;
  /** The repository that it is a subfolder of, whose ignore rules hold in it. */
  enclosing?: GitLocation;
}

export interface Layout {
  /** A folder with the KB's own layout comes last, as the others may lie over parts of it. */
  roots: Root[];
  /** Folders that are named and cannot be served. */
  missing: { at: string; problem: string }[];
  /** The server's own files that lie in a root, such as its log and tokens. Paths are relative to the KB. */
  ownFiles: string[];
}

export function foldersOf({ dir, repos, docs }: KbFolders): string[] {
  return [...dir ? [dir] : [], ...Object.values(repos), ...Object.values(docs)];
}

export function exists(real: string): boolean {
  try {
    Deno.statSync(real);
    return true;
  } catch {
    return false;
  }
}

export function hasKbLayout(dir: string): boolean {
  // The slash keeps out a file of that name.
  return [...SCANNED_FOLDERS.map((name) => `${name}/`), GRAPH_PATH].some((part) => exists(join(dir, part)));
}

/** Unlike `hasKbLayout`, false for a checkout that merely has a folder named `source` or `domains`. */
export function looksLikeKb(dir: string): boolean {
  const marks = [REPOS_PREFIX, DOCS_PREFIX, GRAPH_PATH, "knowledgeBase", "domains/_meta", "project_config.json"];
  if (!hasKbLayout(dir)) return false;
  return marks.some((mark) => exists(join(dir, mark))) ||
    [...Deno.readDirSync(dir)].every(({ name }) => SCANNED_FOLDERS.includes(name) || /^(\.|glossary\.txt$)/.test(name));
}

/** The path of `path` from `dir` with forward slashes, "" for `dir` itself, or undefined if it lies outside. */
export function pathWithin(dir: string, path: string): string | undefined {
  const within = relative(dir, path).replaceAll(sep, "/");
  return isAbsolute(within) || within.split("/")[0] === ".." ? undefined : within;
}

export function childPath(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}

/** A drive's or the file system's root has no name of its own. */
export function folderName(dir: string): string {
  return basename(dir) || "root";
}

export function rootOf({ roots }: Layout, path: string): Root | undefined {
  return roots.find(({ at }) => at === "" || (path.startsWith(at) && (path[at.length] ?? "/") === "/"));
}

export function pathOnDisk({ at, dir }: Root, path: string): string {
  const rest = path.slice(at === "" ? 0 : at.length + 1).replaceAll("/", sep);
  return rest === "" ? dir : dir.endsWith(sep) ? dir + rest : dir + sep + rest;
}

/** Where a real path appears in the KB, by the innermost root that holds it. */
export function pathInKb({ roots }: Pick<Layout, "roots">, real: string): string | undefined {
  for (const { at, dir } of roots.toSorted((a, b) => b.dir.length - a.dir.length)) {
    const within = pathWithin(dir, real);
    if (within !== undefined) return childPath(at, within);
  }
}

function requireReadable(path: string): string {
  if (hasPermission({ name: "read", path })) return path;
  throw new Error(
    `${path} is outside the folders that the server may read, which are fixed at start. ` +
      "Restart the server, or start it with --allow-dir for a folder above this one.",
  );
}

function realFolder(dir: string): string {
  try {
    const real = requireReadable(Deno.realPathSync(requireReadable(dir)));
    if (!Deno.statSync(real).isDirectory) throw new Error(`${dir} is not a folder.`);
    return real;
  } catch (error) {
    throw error instanceof Deno.errors.NotFound ? new Error(`The folder ${dir} does not exist.`) : error;
  }
}

/** Looks at the folders as they are now. Throws if `dir`, or else every folder, cannot be served. */
export function resolveLayout({ dir, repos, docs }: KbFolders, ownFiles: readonly string[] = []): Layout {
  const layout: Layout = { roots: [], missing: [], ownFiles: [] };
  const add = (at: string, real: string): void => {
    if (layout.roots.some((root) => root.at === at)) throw new Error(`Two folders would both be ${at}. Rename one.`);
    const enclosing = at === "" ? undefined : locateEnclosingRepository(real);
    layout.roots.push({ at, dir: real, ...enclosing && { enclosing } });
  };
  for (const [prefix, named] of [[REPOS_PREFIX, repos], [DOCS_PREFIX, docs]] as const) {
    for (const [name, given] of Object.entries(named)) {
      try {
        add(prefix + name, realFolder(given));
      } catch (error) {
        layout.missing.push({ at: prefix + name, problem: messageOf(error) });
      }
    }
  }
  if (dir) {
    const real = realFolder(dir);
    add(hasKbLayout(real) ? "" : REPOS_PREFIX + folderName(dir), real);
  }
  if (layout.roots.length === 0) throw new Error(layout.missing.map(({ problem }) => problem).join(" "));
  layout.ownFiles = ownFiles.flatMap((path) => pathInKb(layout, path) || []);
  return layout;
}
