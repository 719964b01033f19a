/** Writes `CompressedBlocks`. */

import type { Pace } from "../base/pace.ts";
import { discard, regrown } from "../base/with_room.ts";
import { type CompressedBlocks, LONG_LENGTH, SPARE_BYTES, windowAfter, WORD_BYTES } from "./compressed_blocks.ts";

const FARTHEST_MATCH = 0xffff;
/** With a usual block after it, all of the dictionary is within a match's reach. */
const MOST_SAMPLES = 224;
const SAMPLE_BYTES = 256;
const TEXT_BYTES_PER_SAMPLE = 16 * SAMPLE_BYTES;
const HASH_BITS = 14;
/** Text is compressed this much at a time, against a dictionary from the first such batch. */
const BATCH_BYTES = 6 * 2 ** 20;

export class BlockWriter {
  /** The last blocks, which are not compressed yet. */
  #batch = new Uint8Array();
  #batchSize = 0;
  #compressor: Compressor | undefined;
  #output: Uint8Array;
  readonly #starts = [0];
  readonly #sizes: number[] = [];

  /** Room that is never written takes no memory. */
  constructor(room = 0) {
    this.#output = new Uint8Array(room);
  }

  /** Copies the block, and returns its number. */
  add(block: Uint8Array): number {
    this.#batch = regrown(this.#batch, this.#batchSize + block.length);
    this.#batch.set(block, this.#batchSize);
    this.#batchSize += block.length;
    return this.#sizes.push(block.length) - 1;
  }

  /** Whether it is time to `flush`. */
  get isFull(): boolean {
    return this.#batchSize >= BATCH_BYTES;
  }

  async flush(pace: Pace): Promise<void> {
    let end = 0;
    const blocks = this.#sizes.slice(this.#starts.length - 1).map((size) => this.#batch.subarray(end, end += size));
    this.#compressor ??= new Compressor(sample(blocks, end));
    for (const block of blocks) {
      if (pace.due) await pace.rest();
      const start = this.#starts.at(-1)!;
      // Enough for text that does not compress at all.
      this.#output = regrown(this.#output, start + block.length + Math.ceil(block.length / 255) + 2 + WORD_BYTES);
      this.#starts.push(this.#compressor.write(block, this.#output, start));
    }
    this.#batchSize = 0;
  }

  /** `order` has the number of each block, in the order that they are to stand. */
  async finish(pace: Pace, order: readonly number[] = [...this.#sizes.keys()]): Promise<CompressedBlocks> {
    await this.flush(pace);
    discard(this.#batch);
    const bytes = new Uint8Array(this.#starts.at(-1)! + SPARE_BYTES);
    const starts = new Uint32Array(order.length + 1);
    order.forEach((block, place) => {
      const compressed = this.#output.subarray(this.#starts[block], this.#starts[block + 1]);
      bytes.set(compressed, starts[place]);
      starts[place + 1] = starts[place]! + compressed.length;
    });
    discard(this.#output);
    const { dictionary } = this.#compressor!;
    return { dictionary, bytes, starts, sizes: new Uint32Array(order.map((block) => this.#sizes[block]!)) };
  }
}

class Compressor {
  readonly dictionary: Uint8Array;
  #window: DataView;
  /** By hash, the latest place of a word in the dictionary. */
  readonly #inDictionary = new Int32Array(1 << HASH_BITS);
  readonly #lastSeen = new Int32Array(1 << HASH_BITS);

  constructor(dictionary: Uint8Array) {
    this.dictionary = dictionary;
    this.#window = windowAfter(dictionary, 0);
    for (let at = 0; at + WORD_BYTES <= dictionary.length; at++) {
      this.#inDictionary[hashAt(this.#window, at)] = at;
    }
  }

  /** Returns where the output ends. */
  write(block: Uint8Array, output: Uint8Array, outputStart: number): number {
    const start = this.dictionary.length;
    const end = start + block.length;
    if (end + SPARE_BYTES > this.#window.byteLength) this.#window = windowAfter(this.dictionary, 2 * block.length);
    new Uint8Array(this.#window.buffer).set(block, start);
    this.#lastSeen.set(this.#inDictionary);
    return compress(this.#window, start, end, this.#lastSeen, new DataView(output.buffer), outputStart);
  }
}

/** Pieces from evenly spaced places of the text. */
function sample(blocks: readonly Uint8Array[], total: number): Uint8Array {
  const count = Math.min(MOST_SAMPLES, Math.floor(total / TEXT_BYTES_PER_SAMPLE));
  const samples = new Uint8Array(count * SAMPLE_BYTES);
  for (let taken = 0, block = 0, blockStart = 0; taken < count; taken++) {
    const place = Math.floor(taken * total / count);
    while (blockStart + blocks[block]!.length <= place) blockStart += blocks[block++]!.length;
    const start = Math.max(0, Math.min(place - blockStart, blocks[block]!.length - SAMPLE_BYTES));
    samples.set(blocks[block]!.subarray(start, start + SAMPLE_BYTES), taken * SAMPLE_BYTES);
  }
  return samples;
}

/** Of a word and the byte after it. That gives fewer and longer matches, which are quicker to unpack. */
function hashAt(window: DataView, at: number): number {
  const key = window.getInt32(at, true) + Math.imul(window.getUint8(at + WORD_BYTES), 0x85ebca6b);
  return Math.imul(key, 0x9e3779b1) >>> (32 - HASH_BITS);
}

/** `lastSeen` has, by hash, the latest place of a word in the window. Returns where the output ends. */
function compress(
  window: DataView,
  start: number,
  end: number,
  lastSeen: Int32Array,
  output: DataView,
  outputStart: number,
): number {
  let to = outputStart;
  let written = start;
  for (let at = start; at + WORD_BYTES <= end; at++) {
    const word = window.getInt32(at, true);
    const hash = hashAt(window, at);
    const distance = at - lastSeen[hash]!;
    // In a run of one character, the place that is kept is soon far enough.
    if (distance < WORD_BYTES) continue;
    lastSeen[hash] = at;
    if (distance > FARTHEST_MATCH || window.getInt32(at - distance, true) !== word) continue;

    let matchEnd = at + WORD_BYTES;
    let difference = 0;
    while (matchEnd < end) {
      difference = window.getInt32(matchEnd) ^ window.getInt32(matchEnd - distance);
      if (difference !== 0) break;
      matchEnd += WORD_BYTES;
    }
    matchEnd = Math.min(end, matchEnd + (Math.clz32(difference) >> 3));
    while (at > written && at > distance && window.getUint8(at - 1) === window.getUint8(at - 1 - distance)) at--;
    const matched = matchEnd - at - WORD_BYTES;
    to = writeLiterals(window, written, at, matched, output, to);
    output.setUint16(to, distance, true);
    to = writeRestOfLength(matched, output, to + 2);
    written = matchEnd;
    at = matchEnd - 1;
  }
  return writeLiterals(window, written, end, 0, output, to);
}

/** Opens a sequence, whose first byte also has the length of its match. */
function writeLiterals(
  window: DataView,
  start: number,
  end: number,
  matched: number,
  output: DataView,
  to: number,
): number {
  output.setUint8(to, Math.min(end - start, LONG_LENGTH) << 4 | Math.min(matched, LONG_LENGTH));
  to = writeRestOfLength(end - start, output, to + 1);
  for (let at = start; at < end; at += WORD_BYTES) output.setInt32(to + at - start, window.getInt32(at, true), true);
  return to + end - start;
}

function writeRestOfLength(length: number, output: DataView, to: number): number {
  for (let rest = length - LONG_LENGTH; rest >= 0; rest -= 255) output.setUint8(to++, Math.min(rest, 255));
  return to;
}
