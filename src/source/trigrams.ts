/**
 * Finds the blocks of text that may hold a string. Each hashed, case-folded byte trigram has a row with one bit per
 * block, so a query is the AND of a few rows. Hashes collide: a block that passes must still be checked.
 * A Han character is one trigram. In place of the two that straddle it and its neighbour, the pair has two rows.
 */

const ROW_BITS = 13;
const ROWS = 1 << ROW_BITS;
const BLOCKS_PER_WORD = 32;
/** Only a very long line makes a block longer than this. */
const LONG_BLOCK_BYTES = 8_192;
/** All but ASCII and the blocks of Han, kana and their punctuation, which have no case. */
const UNCOMMON_RUN = /[^\0-\x7f\u2e00-\u9fff\uff00-\uff20]+/g;
/** In UTF-8, a byte with these bits opens a character of three bytes or more. */
const LEAD_BYTE = 0xe0;
const encoder = new TextEncoder();
/** By row, and zero between two queries. */
const queryMarks = new Int32Array(ROWS);

/** Each byte as it is, but for ASCII capitals, which become small letters. */
export const ASCII_LOWER = Uint8Array.from({ length: 256 }, (_, byte) => byte >= 65 && byte <= 90 ? byte + 32 : byte);

export interface Trigrams {
  rows: Int32Array;
  /**
   * A minified line has nearly every trigram, and is slow to unpack and search. So a long block also has a filter of
   * its own, with a bit for each hashed run of four bytes.
   */
  longBlocks: { block: number; filter: Uint8Array }[];
}

/** Text that a match must hold. An empty `all` requires nothing. */
export type Requirement = string | { all: Requirement[] } | { any: Requirement[] };

/** Whether `ASCII_LOWER` is not enough to fold the case of `text`. */
export function hasNonAsciiCase(text: string): boolean {
  // The property is slow to test, so it sees only the few characters that may have it.
  return text.match(UNCOMMON_RUN)?.some((run) => /\p{Changes_When_Casemapped}/u.test(run)) ?? false;
}

/** Bytes that are the same, after `ASCII_LOWER`, for every spelling that a literal or a regex takes as equal. */
export function caselessBytes(text: string): Uint8Array {
  return encoder.encode(text.toLowerCase().toUpperCase());
}

/** Sets `bit` in `marks` at the row of each trigram and pair. */
function markRows(bytes: Uint8Array, marks: Int32Array, bit: number): void {
  let trigram = (ASCII_LOWER[bytes[0]!]! << 8) | ASCII_LOWER[bytes[1]!]!;
  let before = 0;
  for (let at = 2; at < bytes.length; at++) {
    before = (before << 8 | trigram >> 16) & 0xffffff;
    trigram = (trigram << 8 | ASCII_LOWER[bytes[at]!]!) & 0xffffff;
    if ((trigram & LEAD_BYTE) === LEAD_BYTE || (trigram >> 8 & LEAD_BYTE) === LEAD_BYTE) continue;
    marks[rowOf(trigram)]! |= bit;
    if (trigram >> 16 < LEAD_BYTE || at < 5) continue;
    const pair = Math.imul(before, 0x85ebca6b) ^ trigram;
    marks[rowOf(pair)]! |= bit;
    marks[rowOf(pair ^ pair >>> 15)]! |= bit;
  }
}

function rowOf(key: number): number {
  return Math.imul(key, 0x9e3779b1) >>> (32 - ROW_BITS);
}

/** The hash of each run of four bytes. */
function quadgramsOf(bytes: Uint8Array, visit: (hash: number) => void): void {
  for (let at = 0, window = 0; at < bytes.length; at++) {
    window = (window << 8) | ASCII_LOWER[bytes[at]!]!;
    if (at >= 3) visit(Math.imul(window, 0x9e3779b1));
  }
}

/** `filter`'s length is a power of two. */
function bitOf(hash: number, filter: Uint8Array): number {
  return hash >>> Math.clz32(8 * filter.length - 1);
}

function filterOf(bytes: Uint8Array): Uint8Array {
  const filter = new Uint8Array(2 ** Math.ceil(Math.log2(bytes.length / 8)));
  quadgramsOf(bytes, (hash) => filter[bitOf(hash, filter) >> 3]! |= 1 << (bitOf(hash, filter) & 7));
  return filter;
}

/** Tells by its filter whether a long block may meet `required`. */
function filterTest(required: Requirement): (filter: Uint8Array) => boolean {
  if (typeof required !== "string") {
    const parts = ("any" in required ? required.any : required.all).map(filterTest);
    return (filter) =>
      "any" in required ? parts.some((passes) => passes(filter)) : parts.every((passes) => passes(filter));
  }
  const hashes: number[] = [];
  quadgramsOf(caselessBytes(required), (hash) => hashes.push(hash));
  return (filter) => hashes.every((hash) => filter[bitOf(hash, filter) >> 3]! >> (bitOf(hash, filter) & 7) & 1);
}

/** Takes the blocks in order. */
export class TrigramWriter {
  readonly trigrams: Trigrams;
  readonly #blocks: number;
  /** One word of every row, gathered apart because it fits the processor's cache. */
  readonly #column = new Int32Array(ROWS);
  #added = 0;

  constructor(blocks: number) {
    this.#blocks = blocks;
    this.trigrams = { rows: new Int32Array(ROWS * Math.ceil(blocks / BLOCKS_PER_WORD)), longBlocks: [] };
  }

  add(bytes: Uint8Array): void {
    const { rows, longBlocks } = this.trigrams;
    const block = this.#added++;
    if (bytes.length > LONG_BLOCK_BYTES) longBlocks.push({ block, filter: filterOf(bytes) });
    markRows(bytes, this.#column, 1 << (block % BLOCKS_PER_WORD));
    if (this.#added % BLOCKS_PER_WORD !== 0 && this.#added < this.#blocks) return;
    const words = rows.length / ROWS;
    const word = Math.floor(block / BLOCKS_PER_WORD);
    for (let row = 0; row < ROWS; row++) rows[row * words + word] = this.#column[row]!;
    this.#column.fill(0);
  }
}

function passingBits(rows: Int32Array, required: Requirement): Int32Array {
  if (typeof required === "string") return bitsOfText(rows, required);
  const isAny = "any" in required;
  const bits = new Int32Array(rows.length / ROWS).fill(isAny ? 0 : -1);
  for (const part of isAny ? required.any : required.all) {
    const other = passingBits(rows, part);
    for (let word = 0; word < bits.length; word++) {
      bits[word] = isAny ? bits[word]! | other[word]! : bits[word]! & other[word]!;
    }
  }
  return bits;
}

function bitsOfText(rows: Int32Array, text: string): Int32Array {
  const bits = new Int32Array(rows.length / ROWS);
  const rowStarts: number[] = [];
  markRows(caselessBytes(text), queryMarks, 1);
  for (let row = queryMarks.indexOf(1); row >= 0; row = queryMarks.indexOf(1, row)) {
    rowStarts.push(row * bits.length);
    queryMarks[row] = 0;
  }
  for (let word = 0; word < bits.length; word++) {
    let passing = -1;
    for (let row = 0; row < rowStarts.length && passing !== 0; row++) passing &= rows[rowStarts[row]! + word]!;
    bits[word] = passing;
  }
  return bits;
}

/** The numbers of the blocks that may meet `required`, rising. */
export function candidateBlocks({ rows, longBlocks }: Trigrams, blocks: number, required: Requirement): number[] {
  const bits = passingBits(rows, required);
  let passes: ((filter: Uint8Array) => boolean) | undefined;
  for (const { block, filter } of longBlocks) {
    const [word, bit] = [Math.floor(block / BLOCKS_PER_WORD), 1 << (block % BLOCKS_PER_WORD)];
    if (bits[word]! & bit && !(passes ??= filterTest(required))(filter)) bits[word]! &= ~bit;
  }
  const found: number[] = [];
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]!; rest !== 0; rest &= rest - 1) {
      const block = word * BLOCKS_PER_WORD + 31 - Math.clz32(rest & -rest);
      if (block < blocks) found.push(block);
    }
  }
  return found;
}
