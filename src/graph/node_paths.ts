/** Turns the paths in graph.json, which are the build machine's, into those that the read tools take. */

import { SOURCE_PREFIX } from "../files/layout.ts";
import type { Listings } from "./listings.ts";

const DOCUMENT_FOLDER = /^(domains|knowledgeBase|source\/docs)\//;
const LAST_KB_FOLDER = /^(?:.*\/)?(source\/(?:repos|docs)\/.*)$/s;
const ABSOLUTE = /^(\/|[a-z]:\/)/i;
const MOST_FOLDERS = 64;

export function isDocumentPlace(path: string): boolean {
  return DOCUMENT_FOLDER.test(path);
}

/** Relative to `source/`, or to the KB for a document. Undefined for a file that no tool may show. */
export function nodePath(written: string, listings: Listings): string | undefined {
  const { files } = listings;
  const path = written.replaceAll("\\", "/").replace(/^\.\//, "");
  if (path === "") return "";
  const likely = LAST_KB_FOLDER.exec(path)?.[1] ?? (ABSOLUTE.test(path) ? undefined : asRelative(path));
  const found = readings(path, likely).find((reading) =>
    files.isHidden(reading) ? reading === likely : listings.exists(reading)
  );
  // The file of a hidden reading cannot be looked for, and an `exclude` glob may not match the build machine's path.
  if (found === undefined && readings(path, likely).some((reading) => files.isHidden(reading))) return undefined;
  const inKb = found ?? likely ?? /\/((?:domains|knowledgeBase)\/.*\.md)$/.exec(path)?.[1] ?? path;
  if (files.isHidden(inKb)) return undefined;
  return isDocumentPlace(inKb) || !inKb.startsWith(SOURCE_PREFIX) ? inKb : inKb.slice(SOURCE_PREFIX.length);
}

function asRelative(path: string): string {
  if (isDocumentPlace(path) || path.startsWith(SOURCE_PREFIX)) return path;
  return `${SOURCE_PREFIX}${path.startsWith("repos/") ? "" : "repos/"}${path}`;
}

/** The KB-relative paths that `path` may stand for, the longer first. */
function* readings(path: string, likely: string | undefined): Generator<string> {
  if (likely !== undefined) yield likely;
  if (!ABSOLUTE.test(path)) return yield SOURCE_PREFIX + path;
  const names = path.split("/").slice(-MOST_FOLDERS);
  // A bare file name would too easily match an unrelated file.
  for (let first = 1; first < names.length - 1; first++) yield asRelative(names.slice(first).join("/"));
}
