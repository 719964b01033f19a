/** Files as one run of UTF-8, in the order that a search shows them, cut into blocks of whole lines. */

import type { Pace } from "../base/pace.ts";
import { FILE_KINDS, type FileKind } from "./file_kind.ts";
import type { Needle } from "./needle.ts";
import { candidateBlocks, caselessBytes, hasNonAsciiCase, type Requirement, TrigramWriter } from "./trigrams.ts";

/** Small enough that a block of a database dump holds few of the possible trigrams. */
const BLOCK_BYTES = 4_096;
const NEWLINE = 10;
const DATA_FILE = /\.(sql|json|csv|tsv|log)$/i;
const CASE = { ascii: 0, other: 1, foldsToAscii: 2 };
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

/** `firstBlocks` and `blockStarts` have one more entry, which ends the last item. */
export interface PackedShard {
  paths: string[];
  kinds: Uint8Array;
  nonAscii: Uint8Array;
  firstBlocks: Uint32Array;
  bytes: Uint8Array;
  blockStarts: Uint32Array;
  blockFiles: Uint32Array;
  blockLines: Uint32Array;
  /** A `CASE`: for which needles a byte search cannot ignore the block's case. */
  blockCases: Uint8Array;
  trigrams: Int32Array;
}

export interface Line {
  line: number;
  text: string;
}

/** Sorts as a search shows files: by kind, code before data, then by path. */
function orderKey(path: string, kind: FileKind): string {
  return `${FILE_KINDS.indexOf(kind)}${DATA_FILE.test(path) ? 1 : 0}${path}`;
}

function countNewlines(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (bytes[at] === NEWLINE) count++;
  return count;
}

/** The first newline from `start`, or else `end`. */
function lineEnd(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] !== NEWLINE) at++;
  return at;
}

/** Cuts a file into blocks of about the same size. */
function cutIntoBlocks(bytes: Uint8Array): Uint8Array[] {
  const size = Math.ceil(bytes.length / Math.ceil(bytes.length / BLOCK_BYTES));
  const blocks: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += blocks.at(-1)!.length) {
    blocks.push(bytes.subarray(start, lineEnd(bytes, start + size, bytes.length) + 1));
  }
  return blocks;
}

export async function packShard(unordered: SourceFile[], pace: Pace): Promise<PackedShard> {
  const files = unordered
    .map((file) => ({ ...file, key: orderKey(file.path, file.kind), blocks: cutIntoBlocks(file.bytes) }))
    .sort((a, b) => a.key < b.key ? -1 : 1);
  const blockCount = files.reduce((sum, { blocks }) => sum + blocks.length, 0);
  const trigrams = new TrigramWriter(blockCount);
  const shard: PackedShard = {
    paths: files.map(({ path }) => path),
    kinds: Uint8Array.from(files, ({ kind }) => FILE_KINDS.indexOf(kind)),
    nonAscii: Uint8Array.from(files, ({ nonAscii }) => Number(nonAscii)),
    firstBlocks: new Uint32Array(files.length + 1),
    bytes: new Uint8Array(files.reduce((sum, { bytes }) => sum + bytes.length, 0)),
    blockStarts: new Uint32Array(blockCount + 1),
    blockFiles: new Uint32Array(blockCount),
    blockLines: new Uint32Array(blockCount),
    blockCases: new Uint8Array(blockCount),
    trigrams: trigrams.rows,
  };
  let block = 0;
  for (const [number, file] of files.entries()) {
    let line = 1;
    for (const bytes of file.blocks) {
      const text = file.nonAsciiCase ? decoder.decode(bytes) : "";
      const nonAsciiCase = hasNonAsciiCase(text);
      trigrams.add(nonAsciiCase ? caselessBytes(text) : bytes);
      shard.bytes.set(bytes, shard.blockStarts[block]);
      shard.blockStarts[block + 1] = shard.blockStarts[block]! + bytes.length;
      shard.blockFiles[block] = number;
      shard.blockLines[block] = line;
      shard.blockCases[block++] = !nonAsciiCase
        ? CASE.ascii
        : FOLDS_TO_ASCII.test(text)
        ? CASE.foldsToAscii
        : CASE.other;
      line += countNewlines(bytes, 0, bytes.length);
      if (pace.due) await pace.rest();
    }
    shard.firstBlocks[number + 1] = block;
  }
  return shard;
}

export class Shard {
  readonly #packed: PackedShard;
  readonly #numbers: Map<string, number>;

  constructor(packed: PackedShard) {
    this.#packed = packed;
    this.#numbers = new Map(packed.paths.map((path, number) => [path, number]));
  }

  get paths(): readonly string[] {
    return this.#packed.paths;
  }

  get size(): number {
    return this.#packed.bytes.length;
  }

  has(path: string): boolean {
    return this.#numbers.has(path);
  }

  kind(path: string): FileKind {
    return FILE_KINDS[this.#packed.kinds[this.#numbers.get(path)!]!]!;
  }

  isNonAscii(path: string): boolean {
    return this.#packed.nonAscii[this.#numbers.get(path)!] === 1;
  }

  bytes(path: string): Uint8Array {
    const { bytes, blockStarts, firstBlocks } = this.#packed;
    const file = this.#numbers.get(path)!;
    return bytes.subarray(blockStarts[firstBlocks[file]!], blockStarts[firstBlocks[file + 1]!]);
  }

  text(path: string): string {
    return decoder.decode(this.bytes(path));
  }

  lines(path: string, from: number, to: number): string[] {
    const { bytes, blockStarts, blockLines, firstBlocks } = this.#packed;
    const file = this.#numbers.get(path)!;
    const endBlock = firstBlocks[file + 1]!;
    let block = firstBlocks[file]!;
    while (block + 1 < endBlock && blockLines[block + 1]! <= from) block++;
    const fileEnd = blockStarts[endBlock]!;
    let line = blockLines[block]!;
    let start = blockStarts[block]!;
    for (; line < from && start < fileEnd; line++) start = lineEnd(bytes, start, fileEnd) + 1;
    let end = start;
    for (; line <= to && end < fileEnd; line++) end = lineEnd(bytes, end, fileEnd) + 1;
    return end === start ? [] : decoder.decode(bytes.subarray(start, end - 1)).split("\n");
  }

  candidates(required: Requirement): number[] {
    return candidateBlocks(this.#packed.trigrams, this.#packed.blockFiles.length, required);
  }

  pathOfBlock(block: number): string {
    return this.#packed.paths[this.#packed.blockFiles[block]!]!;
  }

  /** Orders blocks of different shards. */
  orderOfBlock(block: number): string {
    const path = this.pathOfBlock(block);
    return orderKey(path, this.kind(path));
  }

  /** How many lines of a block hold `needle`, or undefined if only its decoded lines can tell. */
  countInBlock(block: number, needle: Needle): number | undefined {
    const { bytes, blockStarts } = this.#packed;
    if (this.#needsDecoding(block, needle)) return undefined;
    const end = blockStarts[block + 1]!;
    let count = 0;
    for (let hit = needle.find(bytes, blockStarts[block]!, end); hit >= 0; count++) {
      hit = needle.find(bytes, lineEnd(bytes, hit, end) + 1, end);
    }
    return count;
  }

  #needsDecoding(block: number, needle: Needle): boolean {
    return this.#packed.blockCases[block]! >= (needle.hasNonAsciiCase ? CASE.other : CASE.foldsToAscii);
  }

  /** Every line of a block that holds `needle`, and maybe others. */
  linesOfBlock(block: number, needle: Needle | undefined): Line[] {
    const { bytes, blockStarts, blockLines } = this.#packed;
    const end = blockStarts[block + 1]!;
    let start = blockStarts[block]!;
    let line = blockLines[block]!;
    if (!needle || this.#needsDecoding(block, needle)) {
      const text = decoder.decode(bytes.subarray(start, bytes[end - 1] === NEWLINE ? end - 1 : end));
      return text.split("\n").map((text, index) => ({ line: line + index, text }));
    }
    const lines: Line[] = [];
    for (let hit = needle.find(bytes, start, end); hit >= 0; hit = needle.find(bytes, start, end)) {
      let lineStart = hit;
      while (lineStart > start && bytes[lineStart - 1] !== NEWLINE) lineStart--;
      line += countNewlines(bytes, start, lineStart);
      start = lineEnd(bytes, hit, end) + 1;
      lines.push({ line: line++, text: decoder.decode(bytes.subarray(lineStart, start - 1)) });
    }
    return lines;
  }
}
