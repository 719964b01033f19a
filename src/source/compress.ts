/** Writes `CompressedBlocks`. */

import type { Pace } from "../base/pace.ts";
import { type CompressedBlocks, LONG_LENGTH, windowAfter, WORD_BYTES } from "./compressed_blocks.ts";

const FARTHEST_MATCH = 0xffff;
/** With a usual block after it, all of the dictionary is within a match's reach. */
const MOST_SAMPLES = 224;
const SAMPLE_BYTES = 256;
const TEXT_BYTES_PER_SAMPLE = 16 * SAMPLE_BYTES;
const HASH_BITS = 14;

export async function compressBlocks(blocks: readonly Uint8Array[], pace: Pace): Promise<CompressedBlocks> {
  const sizes = new Uint32Array(blocks.map(({ length }) => length));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const dictionary = sample(blocks, total);
  const window = windowAfter(dictionary, sizes.reduce((most, size) => Math.max(most, size), 0));
  const windowBytes = new Uint8Array(window.buffer);
  const inDictionary = new Int32Array(1 << HASH_BITS);
  for (let at = 0; at + WORD_BYTES <= dictionary.length; at++) inDictionary[hashOf(window.getInt32(at, true))] = at;
  const lastSeen = inDictionary.slice();

  // Room for text that does not compress at all. What is never written takes no memory.
  const output = new Uint8Array(total + Math.ceil(total / 255) + 2 * blocks.length + WORD_BYTES);
  const starts = new Uint32Array(blocks.length + 1);
  for (const [number, block] of blocks.entries()) {
    if (pace.due) await pace.rest();
    windowBytes.set(block, dictionary.length);
    lastSeen.set(inDictionary);
    const end = dictionary.length + block.length;
    starts[number + 1] = compress(window, dictionary.length, end, lastSeen, output, starts[number]!);
  }
  return { dictionary, bytes: output.slice(0, starts[blocks.length]! + WORD_BYTES), starts, sizes };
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

function hashOf(word: number): number {
  return Math.imul(word, 0x9e3779b1) >>> (32 - HASH_BITS);
}

/** `lastSeen` has, by hash, the latest place of a word in the window. Returns where the output ends. */
function compress(
  window: DataView,
  start: number,
  end: number,
  lastSeen: Int32Array,
  output: Uint8Array,
  outputStart: number,
): number {
  let to = outputStart;
  let written = start;
  for (let at = start; at + WORD_BYTES <= end; at++) {
    const word = window.getInt32(at, true);
    const hash = hashOf(word);
    const distance = at - lastSeen[hash]!;
    // In a run of one character, the place that is kept is soon far enough.
    if (distance < WORD_BYTES) continue;
    lastSeen[hash] = at;
    if (distance > FARTHEST_MATCH || window.getInt32(at - distance, true) !== word) continue;

    let matchEnd = at + WORD_BYTES;
    while (matchEnd < end && window.getUint8(matchEnd) === window.getUint8(matchEnd - distance)) matchEnd++;
    while (at > written && at > distance && window.getUint8(at - 1) === window.getUint8(at - 1 - distance)) at--;
    const matched = matchEnd - at - WORD_BYTES;
    to = writeLiterals(window, written, at, matched, output, to);
    output[to++] = distance & 0xff;
    output[to++] = distance >> 8;
    to = writeRestOfLength(matched, output, to);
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
  output: Uint8Array,
  to: number,
): number {
  output[to] = Math.min(end - start, LONG_LENGTH) << 4 | Math.min(matched, LONG_LENGTH);
  to = writeRestOfLength(end - start, output, to + 1);
  for (let at = start; at < end; at++) output[to++] = window.getUint8(at);
  return to;
}

function writeRestOfLength(length: number, output: Uint8Array, to: number): number {
  for (let rest = length - LONG_LENGTH; rest >= 0; rest -= 255) output[to++] = Math.min(rest, 255);
  return to;
}
