/** Outlines one file at a time, and keeps the outlines between builds so that only changed files are parsed again. */

import { crc32 } from "node:zlib";
import { messageOf } from "../base/errors.ts";
import { type Gap, readForIndex } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import type { FileRole } from "../files/roles.ts";
import { fileKind } from "../source/file_kind.ts";
import { outlinerFor } from "./languages/table.ts";
import type { FileOutline } from "./outline.ts";
import { decodeOutline } from "./outline_decoding.ts";
import { encodeOutline } from "./outline_encoding.ts";

export interface OutlinedFile {
  /** Absent for a file that has no outline. */
  encoded?: Uint8Array;
  gap?: Gap;
}

/** With the version of the file that it was made from. */
export interface StoredOutline extends OutlinedFile {
  hash: string;
  role: FileRole;
}

/** The outlines as they are cached: one array is much quicker to read than thousands. */
export interface PackedOutlines {
  files: [path: string, file: Omit<StoredOutline, "encoded">, end: number][];
  bytes: Uint8Array;
}

/** Reads a file and loads its parser. The rest is synchronous, so that a time limit can interrupt it. */
export async function prepareOutline(files: KbFiles, kbPath: string): Promise<() => OutlinedFile> {
  const { text, gap } = readForIndex(kbPath, () => files.read(kbPath));
  if (!text) return () => ({ gap });
  const path = kbPath.slice(SOURCE_PREFIX.length);
  const notParsed = (error: unknown): OutlinedFile => ({
    gap: { path: kbPath, cause: "not_parsed", message: `${kbPath} was not parsed: ${messageOf(error)}` },
  });
  try {
    const outliner = await outlinerFor(path, text, fileKind(path, text, files.roleOf(kbPath)));
    return () => {
      try {
        if (!outliner) return {};
        const outline = outliner();
        const partial: Gap | undefined = outline.omission === undefined
          ? undefined
          : { path: kbPath, cause: "partial", message: `${kbPath}: ${outline.omission}` };
        return { encoded: encodeOutline(outline), gap: gap ?? partial };
      } catch (error) {
        return notParsed(error);
      }
    };
  } catch (error) {
    return () => notParsed(error);
  }
}

/** A builder that stays for the next edit then decodes only what has changed. */
const decoded = new WeakMap<Uint8Array, FileOutline>();

export function decodeOutlines(files: readonly OutlinedFile[], progress: (done: number) => void): FileOutline[] {
  return files.flatMap(({ encoded }, done) => {
    progress(done);
    return encoded ? [decoded.getOrInsertComputed(encoded, () => decodeOutline(encoded))] : [];
  });
}

/** Equal for the same outlines, whatever became of the files that have none. */
export function checksumOfOutlines(files: readonly OutlinedFile[]): number {
  return files.reduce((checksum, { encoded }) => encoded ? crc32(encoded, checksum) : checksum, 0);
}

export function packOutlines(outlines: ReadonlyMap<string, StoredOutline>): PackedOutlines {
  const bytes = new Uint8Array(outlines.values().reduce((size, { encoded }) => size + (encoded?.length ?? 0), 0));
  let end = 0;
  const files = Array.from(outlines, ([path, { encoded, ...file }]): PackedOutlines["files"][number] => {
    if (encoded) bytes.set(encoded, end);
    return [path, file, end += encoded?.length ?? 0];
  });
  return { files, bytes };
}

export function unpackOutlines({ files, bytes }: PackedOutlines): Map<string, StoredOutline> {
  return new Map(files.map(([path, file, end], at) => {
    const start = files[at - 1]?.[2] ?? 0;
    return [path, { ...file, encoded: end > start ? bytes.subarray(start, end) : undefined }];
  }));
}
