/** Reads the files and lines of a `PackedShard`. */

import { BlockReader } from "./compressed_blocks.ts";
import { FILE_KINDS, type FileKind } from "./file_kind.ts";
import type { Needle } from "./needle.ts";
import { CASE, countNewlines, lineEnd, NEWLINE, orderKey, type PackedShard } from "./packed_shard.ts";
import { candidateBlocks, type Requirement } from "./trigrams.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface Line {
  line: number;
  text: string;
}

export class Shard {
  readonly #packed: PackedShard;
  readonly #numbers: Map<string, number>;
  readonly #blocks: BlockReader;

  constructor(packed: PackedShard) {
    this.#packed = packed;
    this.#numbers = new Map(packed.paths.map((path, number) => [path, number]));
    this.#blocks = new BlockReader(packed.blocks);
  }

  get paths(): readonly string[] {
    return this.#packed.paths;
  }

  get size(): number {
    return this.#packed.size;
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

  sizeOf(path: string): number {
    const { blocks, firstBlocks } = this.#packed;
    const file = this.#numbers.get(path)!;
    return blocks.sizes.subarray(firstBlocks[file], firstBlocks[file + 1]).reduce((sum, size) => sum + size, 0);
  }

  text(path: string): string {
    const { blocks, firstBlocks } = this.#packed;
    const bytes = new Uint8Array(this.sizeOf(path));
    for (let block = firstBlocks[this.#numbers.get(path)!]!, at = 0; at < bytes.length; at += blocks.sizes[block++]!) {
      bytes.set(this.#blocks.read(block), at);
    }
    return decoder.decode(bytes);
  }

  lines(path: string, from: number, to: number): string[] {
    const { blockLines, firstBlocks } = this.#packed;
    const file = this.#numbers.get(path)!;
    const endBlock = firstBlocks[file + 1]!;
    let block = firstBlocks[file]!;
    while (block + 1 < endBlock && blockLines[block + 1]! <= from) block++;
    const lines: string[] = [];
    for (; block < endBlock && blockLines[block]! <= to; block++) {
      const bytes = this.#blocks.read(block);
      let line = blockLines[block]!;
      let start = 0;
      for (; line < from && start < bytes.length; line++) start = lineEnd(bytes, start) + 1;
      let end = start;
      for (; line <= to && end < bytes.length; line++) end = lineEnd(bytes, end) + 1;
      if (end > start) lines.push(...decoder.decode(bytes.subarray(start, end - 1)).split("\n"));
    }
    return lines;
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
    if (this.#needsDecoding(block, needle)) return undefined;
    const bytes = this.#blocks.read(block);
    let count = 0;
    for (let hit = needle.find(bytes, 0, bytes.length); hit >= 0; count++) {
      hit = needle.find(bytes, lineEnd(bytes, hit) + 1, bytes.length);
    }
    return count;
  }

  #needsDecoding(block: number, needle: Needle): boolean {
    return this.#packed.blockCases[block]! >= (needle.hasNonAsciiCase ? CASE.other : CASE.foldsToAscii);
  }

  /** Every line of a block that holds `needle`, and maybe others. */
  linesOfBlock(block: number, needle: Needle | undefined): Line[] {
    const bytes = this.#blocks.read(block);
    const end = bytes.length;
    let start = 0;
    let line = this.#packed.blockLines[block]!;
    if (!needle || this.#needsDecoding(block, needle)) {
      const text = decoder.decode(bytes.subarray(start, bytes[end - 1] === NEWLINE ? end - 1 : end));
      return text.split("\n").map((text, index) => ({ line: line + index, text }));
    }
    const lines: Line[] = [];
    for (let hit = needle.find(bytes, start, end); hit >= 0; hit = needle.find(bytes, start, end)) {
      let lineStart = hit;
      while (lineStart > start && bytes[lineStart - 1] !== NEWLINE) lineStart--;
      line += countNewlines(bytes, start, lineStart);
      start = lineEnd(bytes, hit) + 1;
      lines.push({ line: line++, text: decoder.decode(bytes.subarray(lineStart, start - 1)) });
    }
    return lines;
  }
}
