/** The terms of a code base and their numbers, so that everything else works on integers. */

import { hashText } from "../../text/hash.ts";
import { firstAtLeast } from "../../text/sorted.ts";
import { hanKey } from "../../text/tokens.ts";
import { stringAt, type StringColumn } from "../structure/columns.ts";

/** Han characters and pairs have the first numbers, in the order of their keys. Words follow, in that of their hashes. */
export interface Vocabulary {
  hanKeys: Uint32Array;
  wordHashes: Uint32Array;
  words: StringColumn;
  /** How often each Han character and pair was read. */
  counts: Uint32Array;
  characterCount: number;
}

/** The number of a term, or -1. */
export function termNumber({ hanKeys, wordHashes, words }: Vocabulary, term: string): number {
  const key = hanKey(term);
  if (key !== 0) {
    const at = firstAtLeast(hanKeys, key);
    return hanKeys[at] === key ? at : -1;
  }
  const hash = hashText(term);
  for (let at = firstAtLeast(wordHashes, hash); wordHashes[at] === hash; at++) {
    if (stringAt(words, at) === term) return hanKeys.length + at;
  }
  return -1;
}

export function termText({ hanKeys, words }: Vocabulary, term: number): string {
  const key = hanKeys[term];
  if (key === undefined) return stringAt(words, term - hanKeys.length);
  return key > 0xffff ? String.fromCharCode(key >>> 16, key & 0xffff) : String.fromCharCode(key);
}
