/** Outlines one file at a time, and keeps the outlines between builds so that only changed files are parsed again. */

import { crc32 } from "node:zlib";
import { messageOf } from "../base/errors.ts";
import { type Gap, readForIndex } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import type { FileRole } from "../files/roles.ts";
import { fileKind } from "../source/file_kind.ts";
import { outlineText } from "./languages/table.ts";
import type { FileOutline } from "./outline.ts";
import { inOneShape } from "./outline_shape.ts";

export interface OutlinedFile {
  /** UTF-8 JSON, which frees its strings from the file's text. Absent for a file that has no outline. */
  json?: Uint8Array;
  gap?: Gap;
}

/** With the version of the file that it was made from. */
export interface StoredOutline extends OutlinedFile {
  hash: string;
  role: FileRole;
}

/** The outlines as they are cached: one array is much quicker to read than thousands. */
export interface PackedOutlines {
  files: [path: string, file: Omit<StoredOutline, "json">, end: number][];
  bytes: Uint8Array;
}

export async function outlineFile(files: KbFiles, kbPath: string): Promise<OutlinedFile> {
  const { text, gap } = readForIndex(kbPath, () => files.read(kbPath));
  if (!text) return { gap };
  const path = kbPath.slice(SOURCE_PREFIX.length);
  try {
    const outline = await outlineText(path, text, fileKind(path, text, files.roleOf(kbPath)));
    return outline ? { json: new TextEncoder().encode(JSON.stringify(outline)), gap } : {};
  } catch (error) {
    return { gap: { path: kbPath, cause: "not_parsed", message: `${kbPath} was not parsed: ${messageOf(error)}` } };
  }
}

/** A builder that stays for the next edit then decodes only what has changed. */
const decoded = new WeakMap<Uint8Array, FileOutline>();

export function decodeOutlines(files: readonly OutlinedFile[], progress: (done: number) => void): FileOutline[] {
  const decoder = new TextDecoder();
  return files.flatMap(({ json }, done) => {
    progress(done);
    return json ? [decoded.getOrInsertComputed(json, () => inOneShape(JSON.parse(decoder.decode(json))))] : [];
  });
}

/** Equal for the same outlines, whatever became of the files that have none. */
export function checksumOfOutlines(files: readonly OutlinedFile[]): number {
  return files.reduce((checksum, { json }) => json ? crc32(json, checksum) : checksum, 0);
}

export function packOutlines(outlines: ReadonlyMap<string, StoredOutline>): PackedOutlines {
  const bytes = new Uint8Array(outlines.values().reduce((size, { json }) => size + (json?.length ?? 0), 0));
  let end = 0;
  const files = Array.from(outlines, ([path, { json, ...file }]): PackedOutlines["files"][number] => {
    if (json) bytes.set(json, end);
    return [path, file, end += json?.length ?? 0];
  });
  return { files, bytes };
}

export function unpackOutlines({ files, bytes }: PackedOutlines): Map<string, StoredOutline> {
  return new Map(files.map(([path, file, end], at) => {
    const start = files[at - 1]?.[2] ?? 0;
    return [path, { ...file, json: end > start ? bytes.subarray(start, end) : undefined }];
  }));
}
