/**
 * Finds any of a few hundred words in one pass, ignoring ASCII case. A regular expression with as many alternatives is
 * several times slower.
 */

const BITS = 5;
const LOW_BITS = (1 << BITS) - 1;
const HASH_MASK = (1 << 3 * BITS) - 1;
const LOWER_CASE = 0x20;
const OPENING_BITS = 14;
/** Called as a method, it is looked up anew for each of V8's many kinds of string. */
const { charCodeAt } = String.prototype;

interface Word {
  text: string;
  /** Its first character, with the bit for lower case set. */
  first: number;
  group: number;
}

export class WordSearch {
  /** By the hash of a word's first three characters: a bit for each character that may come next. */
  readonly #followers = new Int32Array(HASH_MASK + 1);
  /** By `openingAt`, 1 if a word may open so. It tells apart the characters that have the same low bits. */
  readonly #openings = new Uint8Array(1 << OPENING_BITS);
  /** By the hash of three characters: a place in `#lists`, whose first is empty. */
  readonly #listNumbers = new Uint16Array(HASH_MASK + 1);
  readonly #lists: Word[][] = [[]];

  /** Each word has at least two characters. */
  constructor(groups: readonly (readonly string[])[]) {
    for (const [group, words] of groups.entries()) {
      for (const text of words) {
        const word = { text, first: text.charCodeAt(0) | LOWER_CASE, group };
        this.#openings[openingAt(text, 0)] = 1;
        for (let third = 0; third <= (text.length > 2 ? 0 : LOW_BITS); third++) {
          const hash = hashAt(text, 0) | third;
          this.#lists[this.#listNumbers[hash] ||= this.#lists.push([]) - 1]!.push(word);
          this.#followers[hash]! |= text.length > 3 ? 1 << lowBitsAt(text, 3) : -1;
        }
      }
    }
  }

  /** In the order of the text. */
  forEach(text: string, visit: (group: number, start: number, end: number) => void): void {
    for (let at = 0; (at = nextCandidate(text, at, this.#followers, this.#openings)) < text.length; at++) {
      const first = charCodeAt.call(text, at) | LOWER_CASE;
      for (const word of this.#lists[this.#listNumbers[hashAt(text, at)]!]!) {
        if (word.first === first && standsAt(word.text, text, at)) visit(word.group, at, at + word.text.length);
      }
    }
  }
}

function lowBitsAt(text: string, at: number): number {
  return at < text.length ? charCodeAt.call(text, at) & LOW_BITS : 0;
}

function hashAt(text: string, at: number): number {
  return lowBitsAt(text, at) << 2 * BITS | lowBitsAt(text, at + 1) << BITS | lowBitsAt(text, at + 2);
}

function openingAt(text: string, at: number): number {
  const pair = (charCodeAt.call(text, at) | LOWER_CASE) << 16 | charCodeAt.call(text, at + 1) | LOWER_CASE;
  return Math.imul(pair, 0x9e3779b1) >>> 32 - OPENING_BITS;
}

/** The last three places all count as candidates, so that the loop never reads past the end. */
function nextCandidate(text: string, from: number, followers: Int32Array, openings: Uint8Array): number {
  const { length } = text;
  let hash = hashAt(text, from);
  let at = from + 3;
  for (; at < length; at++) {
    const next = charCodeAt.call(text, at) & LOW_BITS;
    if (followers[hash]! >>> next & 1 && openings[openingAt(text, at - 3)] === 1) break;
    hash = (hash << BITS | next) & HASH_MASK;
  }
  return at - 3;
}

function standsAt(word: string, text: string, start: number): boolean {
  if (start + word.length > text.length) return false;
  for (let at = word.length - 1; at >= 0; at--) {
    const wanted = charCodeAt.call(word, at);
    const isLetter = (wanted | LOWER_CASE) >= 0x61 && (wanted | LOWER_CASE) <= 0x7a;
    if ((wanted ^ charCodeAt.call(text, start + at)) & (isLetter ? ~LOWER_CASE : -1)) return false;
  }
  return true;
}
