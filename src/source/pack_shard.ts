/** Writes a `PackedShard`. */

import type { Pace } from "../base/pace.ts";
import { BlockWriter } from "./compress.ts";
import { BlockReader } from "./compressed_blocks.ts";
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

interface WrittenFile extends Omit<SourceFile, "bytes"> {
  key: string;
  /** Their numbers in the writer. */
  blocks: number[];
}

/** Takes files in any order, and keeps them compressed until it has them all. */
export class ShardWriter {
  readonly #files: WrittenFile[] = [];
  readonly #blocks: BlockWriter;

  constructor(expectedBytes = 0) {
    this.#blocks = new BlockWriter(expectedBytes);
  }

  async add({ path, kind, bytes, nonAscii, nonAsciiCase }: SourceFile, pace: Pace): Promise<void> {
    const blocks = cutIntoBlocks(bytes).map((block) => this.#blocks.add(block));
    this.#files.push({ path, kind, nonAscii, nonAsciiCase, key: orderKey(path, kind), blocks });
    if (this.#blocks.isFull) await this.#blocks.flush(pace);
  }

  async finish(pace: Pace): Promise<PackedShard> {
    const files = this.#files.sort((a, b) => a.key < b.key ? -1 : 1);
    const blocks = await this.#blocks.finish(pace, files.flatMap(({ blocks }) => blocks));
    const blockCount = blocks.sizes.length;
    const reader = new BlockReader(blocks);
    const writer = new TrigramWriter(blockCount);
    const shard: PackedShard = {
      paths: files.map(({ path }) => path),
      kinds: new Uint8Array(files.map(({ kind }) => FILE_KINDS.indexOf(kind))),
      nonAscii: new Uint8Array(files.map(({ nonAscii }) => Number(nonAscii))),
      firstBlocks: new Uint32Array(files.length + 1),
      size: blocks.sizes.reduce((sum, size) => sum + size, 0),
      blocks,
      blockFiles: new Uint32Array(blockCount),
      blockLines: new Uint32Array(blockCount),
      blockCases: new Uint8Array(blockCount),
      trigrams: writer.trigrams,
    };
    let block = 0;
    for (const [number, file] of files.entries()) {
      const endBlock = shard.firstBlocks[number + 1] = block + file.blocks.length;
      for (let line = 1; block < endBlock; block++) {
        const bytes = reader.read(block);
        const text = file.nonAsciiCase ? decoder.decode(bytes) : "";
        const textCase = caseOf(text);
        writer.add(textCase === CASE.ascii ? bytes : caselessBytes(text));
        shard.blockFiles[block] = number;
        shard.blockLines[block] = line;
        shard.blockCases[block] = textCase;
        if (block + 1 < endBlock) line += countNewlines(bytes, 0, bytes.length);
        if (pace.due) await pace.rest();
      }
    }
    return shard;
  }
}

export async function packShard(files: SourceFile[], pace: Pace): Promise<PackedShard> {
  const writer = new ShardWriter();
  for (const file of files) {
    if (pace.due) await pace.rest();
    await writer.add(file, pace);
  }
  return writer.finish(pace);
}

function caseOf(text: string): number {
  if (!hasNonAsciiCase(text)) return CASE.ascii;
  return FOLDS_TO_ASCII.test(text) ? CASE.foldsToAscii : CASE.other;
}
