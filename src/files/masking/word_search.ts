/**
 * Finds any of some hundred words in one pass, ignoring ASCII case. It reads the text as UTF-8, which is several times
 * faster than reading a string's characters, or than a regular expression with as many alternatives.
 */

const BITS = 5;
const LOW_BITS = (1 << BITS) - 1;
const HASH_MASK = (1 << 3 * BITS) - 1;
const LOWER_CASE = 0x20;
/** Lets a word of two letters be found at the very end. */
const PADDING = 2;
/** How many UTF-16 units each byte of UTF-8 begins. */
const UNITS = Uint8Array.from({ length: 256 }, (_, byte) => byte >= 0xf0 ? 2 : (byte & 0xc0) === 0x80 ? 0 : 1);

const encoder = new TextEncoder();
const scratch = new Uint8Array(1 << 18);

interface Word {
  bytes: Uint8Array;
  length: number;
  group: number;
}

export class WordSearch {
  /** By the hash of a word's first three bytes: a bit for each byte that may come next. */
  readonly #followers = new Int32Array(HASH_MASK + 1);
  readonly #wordsByHash = new Map<number, Word[]>();

  /** Each word has at least two bytes. */
  constructor(groups: readonly (readonly string[])[]) {
    for (const [group, words] of groups.entries()) {
      for (const word of words) {
        const bytes = encoder.encode(word);
        for (let third = 0; third <= LOW_BITS; third++) {
          const hash = hashAt(Uint8Array.of(bytes[0]!, bytes[1]!, bytes[2] ?? third), 0);
          const others = this.#wordsByHash.get(hash) ?? [];
          if (others.at(-1)?.bytes !== bytes) {
            this.#wordsByHash.set(hash, [...others, { bytes, length: word.length, group }]);
          }
          this.#followers[hash]! |= bytes.length > 3 ? 1 << (bytes[3]! & LOW_BITS) : -1;
        }
      }
    }
  }

  /** In the order of the text, with positions in it. `visit` must not start another search. */
  forEach(text: string, visit: (group: number, start: number, end: number) => void): void {
    const isSmall = 3 * text.length + PADDING <= scratch.length;
    const bytes = isSmall ? scratch : new Uint8Array(Buffer.byteLength(text) + PADDING);
    const { written } = encoder.encodeInto(text, bytes);
    const end = written + PADDING;
    bytes.fill(0, written, end);
    let counted = 0;
    let position = 0;
    for (let at = 0; (at = nextCandidate(bytes, at, end, this.#followers)) >= 0; at++) {
      for (const word of this.#wordsByHash.get(hashAt(bytes, at))!) {
        if (at + word.bytes.length > written || !standsAt(word.bytes, bytes, at)) continue;
        position += written === text.length ? at - counted : unitsIn(bytes, counted, at);
        counted = at;
        visit(word.group, position, position + word.length);
      }
    }
  }
}

function hashAt(bytes: Uint8Array, at: number): number {
  return (bytes[at]! & LOW_BITS) << 2 * BITS | (bytes[at + 1]! & LOW_BITS) << BITS | bytes[at + 2]! & LOW_BITS;
}

function nextCandidate(bytes: Uint8Array, from: number, end: number, followers: Int32Array): number {
  if (from + 3 >= end) return -1;
  let hash = hashAt(bytes, from);
  for (let at = from + 3; at < end; at++) {
    const next = bytes[at]! & LOW_BITS;
    if (followers[hash]! >>> next & 1) return at - 3;
    hash = (hash << BITS | next) & HASH_MASK;
  }
  return -1;
}

function standsAt(word: Uint8Array, bytes: Uint8Array, start: number): boolean {
  for (let at = word.length - 1; at >= 0; at--) {
    const wanted = word[at]!;
    const isLetter = (wanted | LOWER_CASE) >= 0x61 && (wanted | LOWER_CASE) <= 0x7a;
    if ((wanted ^ bytes[start + at]!) & (isLetter ? ~LOWER_CASE : -1)) return false;
  }
  return true;
}

function unitsIn(bytes: Uint8Array, from: number, to: number): number {
  let units = 0;
  for (let at = from; at < to; at++) units += UNITS[bytes[at]!]!;
  return units;
}
