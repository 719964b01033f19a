/** Paths as callers type them. */

import { KbError, quote } from "../base/errors.ts";
import { nearest } from "../text/nearest.ts";
import { printable } from "../text/printable.ts";

const SUGGESTIONS = 5;

/** A relative path with single forward slashes; "" is the root. Refuses one that is absolute or holds `..`. */
export function normalisePath(given: string): string {
  const path = given.trim().replaceAll("\\", "/");
  const names = path.split("/").filter((name) => name !== "" && name !== ".");
  if (/^(\/|[a-z]:\/)/i.test(path) || names.includes("..") || path.includes("\0")) {
    const advice = 'Give a relative path without "..", as the other tools print it.';
    throw new KbError("PATH_REFUSED", `Path traversal denied: ${quote(given)}. ${advice}`);
  }
  return names.join("/");
}

/** What a path may stand for, relative to `source/`: itself, the `repo/...` form of documents, or a KB-relative one. */
export function sourcePathForms(path: string): string[] {
  return [path, `repos/${path}`, ...path.startsWith("source/") ? [path.slice("source/".length)] : []];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The one path that ends in `wanted`, a file's name with or without its nearest folders. Case counts only to choose. */
export function onlyPathEndingIn(wanted: string, paths: readonly string[]): string | undefined {
  const end = `/${wanted}`;
  const folded = end.toLowerCase();
  const all = paths.filter((path) => `/${path}`.slice(-end.length).toLowerCase() === folded);
  const found = all.length > 1 ? all.filter((path) => `/${path}`.endsWith(end)) : all;
  return found.length === 1 ? found[0] : undefined;
}

/** The paths that `wanted` may have meant: the same or a similar file name, those with more folders in common first. */
export function similarPaths(wanted: string, paths: Iterable<string>): string[] {
  const stemOf = (path: string): string => baseName(path).replace(/(?<=.)\.\w+$/, "").toLowerCase();
  const byStem = Map.groupBy(paths, stemOf);
  const stem = stemOf(wanted);
  const stems = byStem.has(stem) ? [stem] : nearest(stem, byStem.keys());
  const wantedNames = new Set(wanted.toLowerCase().split("/"));
  const shared = (path: string): number => path.toLowerCase().split("/").filter((name) => wantedNames.has(name)).length;
  return stems
    .flatMap((found) => byStem.get(found)!.map((path) => ({ path, shared: shared(path) })))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, SUGGESTIONS)
    .map(({ path }) => path);
}

/** The error for a missing file, with near names from `paths`, or else `advice`. */
export function fileNotFound(wanted: string, paths: Iterable<string>, advice: string): KbError {
  const similar = similarPaths(wanted, paths).map(printable);
  const next = similar.length > 0 ? `Did you mean: ${similar.join(", ")}` : advice;
  return new KbError("FILE_NOT_FOUND", `File not found: ${quote(wanted)}. ${next}`);
}

/** The folder or file that a caller means: as written, or by its last names if only one has those. "" is the root. */
export function findFolder(given: string, paths: readonly string[]): string {
  const wanted = normalisePath(given);
  if (wanted === "") return "";
  const exact = sourcePathForms(wanted).find((form) =>
    paths.some((path) => path.startsWith(form) && (path[form.length] ?? "/") === "/")
  );
  if (exact) return exact;
  const found = new Set(paths.flatMap((path) => {
    const at = path.includes(wanted) ? `${path}/`.indexOf(`/${wanted}/`) : -1;
    return at < 0 ? [] : path.slice(0, at + 1 + wanted.length).replace(/^source\//, "");
  }));
  if (found.size === 1) return [...found][0]!;
  const more = found.size > SUGGESTIONS ? ` and ${found.size - SUGGESTIONS} more` : "";
  const advice = found.size > 0
    ? `It may be: ${[...found].slice(0, SUGGESTIONS).map(printable).join(", ")}${more}`
    : "list_source shows the folders.";
  throw new KbError("FILE_NOT_FOUND", `No one folder is called ${quote(given)}. ${advice}`);
}
