/**
 * Inverts the Han characters and pairs of a segment by sorting them. They are most of its terms, and looking each one
 * up in a hash table would miss the processor's cache nearly every time.
 */

import { discard, regrown } from "../base/with_room.ts";
import { termKey } from "./postings.ts";

const CODES = 0x10000;

/** Takes the terms of a segment by their numbers. */
export interface EntryWriter {
  /** Gets the `termKey` of the next number, if it needs that. */
  declare?(key: number): void;
  /** The passages of a term must ascend. Only occurrences with a count of 1 may repeat a passage. */
  add(term: number, passage: number, count: number): void;
}

/** The characters of the passages in reading order, with a 0 before each run. */
export class HanText {
  #codes = new Uint16Array(256);
  #size = 0;
  readonly #passageEnds: number[] = [];

  /** `previous` is the character directly before it, or 0. */
  add(code: number, previous: number): void {
    if (this.#size + 2 > this.#codes.length) this.#codes = regrown(this.#codes, this.#size + 2);
    if (previous === 0) this.#size++;
    this.#codes[this.#size++] = code;
  }

  endPassage(): void {
    this.#passageEnds.push(this.#size);
  }

  /** A counting sort by character, after which the text is gone. */
  sorted(): HanOccurrences {
    const codes = this.#codes.subarray(0, this.#size);
    const counts = countCodes(codes);
    const characters: Character[] = [];
    const nextFree = new Uint32Array(CODES);
    let size = 0;
    for (let code = 1; code < CODES; code++) {
      if (counts[code]! > 0) characters.push({ code, start: nextFree[code] = size, end: size += counts[code]! });
    }
    const occurrences = new Uint32Array(size);
    this.#passageEnds.forEach((end, passage, ends) => {
      for (let at = ends[passage - 1] ?? 0; at < end; at++) {
        if (codes[at] !== 0) occurrences[nextFree[codes[at]!]!++] = passage << 16 | codes[at - 1]!;
      }
    });
    discard(codes);
    return new HanOccurrences(characters, occurrences);
  }
}

function countCodes(codes: Uint16Array): Uint32Array {
  const counts = new Uint32Array(CODES);
  for (let at = 0; at < codes.length; at++) counts[codes[at]!]!++;
  return counts;
}

/** A character, and its stretch of the occurrences. */
interface Character {
  code: number;
  start: number;
  end: number;
}

class HanOccurrences {
  readonly #characters: Character[];
  /** Each is a passage in the high half, and the character before or 0 in the low half. */
  readonly #occurrences: Uint32Array;
  /** By the character before: the number of the pair, if it is of the character at hand. */
  readonly #pairs = new Uint32Array(CODES);

  constructor(characters: Character[], occurrences: Uint32Array) {
    this.#characters = characters;
    this.#occurrences = occurrences;
  }

  /** Gives `writer` every occurrence, and numbers the terms from `firstTerm` up, alike at each call. */
  writeTo(writer: EntryWriter, firstTerm: number): void {
    this.#pairs.fill(0);
    let next = firstTerm;
    for (const character of this.#characters) next = this.#writeCharacter(writer, character, next);
  }

  /** The character is the term `own`, and the pairs that it ends come after it. Returns the next free number. */
  #writeCharacter(writer: EntryWriter, { code, start, end }: Character, own: number): number {
    const [occurrences, pairs] = [this.#occurrences, this.#pairs];
    let next = own + 1;
    writer.declare?.(termKey(String.fromCharCode(code)));
    for (let at = start; at < end; at++) {
      const passage = occurrences[at]! >>> 16;
      const previous = occurrences[at]! & 0xffff;
      writer.add(own, passage, 1);
      if (previous === 0) continue;
      if (pairs[previous]! <= own) {
        pairs[previous] = next++;
        writer.declare?.(termKey(String.fromCharCode(previous, code)));
      }
      writer.add(pairs[previous]!, passage, 1);
    }
    return next;
  }
}
