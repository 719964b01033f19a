/** The part of a KB that `domain` and `path` keep a question to. */

import { SOURCE_PREFIX } from "../../files/layout.ts";
import { findFolder } from "../../files/paths.ts";
import type { KbView } from "../tool.ts";

export interface Scope {
  /** The code files to rank. Absent for all. */
  files?: Set<number>;
  /** Takes a path relative to source/. */
  hasPath(path: string): boolean;
  /** Absent for all. */
  hasDocument?(path: string): boolean;
  note?: string;
}

export function scopeOf({ source, documents, code }: KbView<"source">, asked: { domain: string; path: string }): Scope {
  const ofDomain = asked.domain.trim() ? code?.ranker.filesOfDomain(asked.domain.trim()) : undefined;
  const files = ofDomain?.size ? ofDomain : undefined;
  const note = ofDomain?.size === 0 ? "This domain lists no code, so all code was searched." : undefined;
  const folder = asked.path.trim() &&
    findFolder(asked.path.trim(), source.paths.concat(documents?.documents.map(({ path }) => path) ?? []));
  if (!folder) return { files, note, hasPath: () => true };
  const hasPath = (path: string): boolean => path === folder || path.startsWith(`${folder}/`);
  const all = files ?? Array(code?.structure.fileCount ?? 0).keys();
  return {
    files: new Set(Iterator.from(all).filter((file) => hasPath(code!.structure.filePath(file)))),
    hasPath,
    hasDocument: (path) =>
      hasPath(path) || (path.startsWith(SOURCE_PREFIX) && hasPath(path.slice(SOURCE_PREFIX.length))),
    note,
  };
}
