/** Files as compressed blocks of whole lines in UTF-8, in the order that a search shows them. */

import type { CompressedBlocks } from "./compressed_blocks.ts";
import { FILE_KINDS, type FileKind } from "./file_kind.ts";
import type { Trigrams } from "./trigrams.ts";

export interface PackedShard {
  /** By file. */
  paths: string[];
  kinds: Uint8Array;
  nonAscii: Uint8Array;
  /** It has one more entry, which ends the last file. */
  firstBlocks: Uint32Array;
  /** The size of all the text, unpacked. */
  size: number;
  blocks: CompressedBlocks;
  /** By block: its file, and the number of its first line. */
  blockFiles: Uint32Array;
  blockLines: Uint32Array;
  /** A `CASE`: for which needles a byte search cannot ignore the block's case. */
  blockCases: Uint8Array;
  trigrams: Trigrams;
}

export const CASE = { ascii: 0, other: 1, foldsToAscii: 2 };
export const NEWLINE = 10;
const DATA_FILE = /\.(sql|json|csv|tsv|log)$/i;

/** Sorts as a search shows files: by kind, code before data, then by path. */
export function orderKey(path: string, kind: FileKind): string {
  return `${FILE_KINDS.indexOf(kind)}${DATA_FILE.test(path) ? 1 : 0}${path}`;
}

export function countNewlines(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (bytes[at] === NEWLINE) count++;
  return count;
}

/** The first newline from `start`, or else the end. */
export function lineEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  while (at < bytes.length && bytes[at] !== NEWLINE) at++;
  return at;
}
