/** Writes a `PackedShard`. */

import type { Pace } from "../base/pace.ts";
import { compressBlocks } from "./compress.ts";
import { FILE_KINDS, type FileKind } from "./file_kind.ts";
import { CASE, countNewlines, lineEnd, orderKey, type PackedShard } from "./packed_shard.ts";
import { caselessBytes, hasNonAsciiCase, TrigramWriter } from "./trigrams.ts";

/** Small enough that a block of a database dump holds few of the possible trigrams. */
const BLOCK_BYTES = 4_096;
/** The only letters beyond ASCII that equal an ASCII one when case is ignored: İ, ſ and the kelvin sign. */
const FOLDS_TO_ASCII = /[\u0130\u017f\u212a]/;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface SourceFile {
  /** Relative to `source/`. */
  path: string;
  kind: FileKind;
  bytes: Uint8Array;
  nonAscii: boolean;
  nonAsciiCase: boolean;
}

/** Cuts a file into blocks of about the same size. */
function cutIntoBlocks(bytes: Uint8Array): Uint8Array[] {
  const size = Math.ceil(bytes.length / Math.ceil(bytes.length / BLOCK_BYTES));
  const blocks: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += blocks.at(-1)!.length) {
    blocks.push(bytes.subarray(start, lineEnd(bytes, start + size) + 1));
  }
  return blocks;
}

export async function packShard(unordered: SourceFile[], pace: Pace): Promise<PackedShard> {
  const files = unordered
    .map((file) => ({ ...file, key: orderKey(file.path, file.kind), blocks: cutIntoBlocks(file.bytes) }))
    .sort((a, b) => a.key < b.key ? -1 : 1);
  const blocks = files.flatMap(({ blocks }) => blocks);
  const writer = new TrigramWriter(blocks.length);
  const shard: PackedShard = {
    paths: files.map(({ path }) => path),
    kinds: Uint8Array.from(files, ({ kind }) => FILE_KINDS.indexOf(kind)),
    nonAscii: Uint8Array.from(files, ({ nonAscii }) => Number(nonAscii)),
    firstBlocks: new Uint32Array(files.length + 1),
    size: files.reduce((sum, { bytes }) => sum + bytes.length, 0),
    blocks: await compressBlocks(blocks, pace),
    blockFiles: new Uint32Array(blocks.length),
    blockLines: new Uint32Array(blocks.length),
    blockCases: new Uint8Array(blocks.length),
    trigrams: writer.trigrams,
  };
  let block = 0;
  for (const [number, file] of files.entries()) {
    let line = 1;
    for (const bytes of file.blocks) {
      const text = file.nonAsciiCase ? decoder.decode(bytes) : "";
      const textCase = caseOf(text);
      writer.add(textCase === CASE.ascii ? bytes : caselessBytes(text));
      shard.blockFiles[block] = number;
      shard.blockLines[block] = line;
      shard.blockCases[block++] = textCase;
      line += countNewlines(bytes, 0, bytes.length);
      if (pace.due) await pace.rest();
    }
    shard.firstBlocks[number + 1] = block;
  }
  return shard;
}

function caseOf(text: string): number {
  if (!hasNonAsciiCase(text)) return CASE.ascii;
  return FOLDS_TO_ASCII.test(text) ? CASE.foldsToAscii : CASE.other;
}
