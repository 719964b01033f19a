/** Gives the terms that are in use their final numbers, which do not depend on the order of reading. */

import { hashText } from "../../../text/hash.ts";
import { firstAtLeast } from "../../../text/sorted.ts";
import { hanKey } from "../../../text/tokens.ts";
import { stringColumn } from "../../structure/columns.ts";
import type { Vocabulary } from "../vocabulary.ts";

const FREE = 0xffffffff;

/** All by the numbers that terms got as they were read. */
export interface TermUse {
  terms: readonly string[];
  isUsed: Uint8Array;
  counts: Uint32Array;
}

/** `order` has, for each final number, the number that the term was read under. */
export function packVocabulary({ terms, isUsed, counts }: TermUse): { vocabulary: Vocabulary; order: Uint32Array } {
  const keys = new Uint32Array(terms.length);
  const han: number[] = [];
  const words: number[] = [];
  for (let term = 0; term < terms.length; term++) {
    if (!isUsed[term]) continue;
    const key = hanKey(terms[term]!);
    keys[term] = key || hashText(terms[term]!);
    (key ? han : words).push(term);
  }
  const order = new Uint32Array(han.length + words.length);
  const [hanOrder, wordOrder] = [order.subarray(0, han.length), order.subarray(han.length)];
  const hanKeys = sortByKey(han, keys, terms, hanOrder);
  const wordHashes = sortByKey(words, keys, terms, wordOrder);
  const hanCounts = hanOrder.map((term) => counts[term]!);
  const vocabulary: Vocabulary = {
    hanKeys,
    wordHashes,
    words: stringColumn(Array.from(wordOrder, (term) => terms[term]!)),
    counts: hanCounts,
    characterCount: hanCounts.subarray(0, firstAtLeast(hanKeys, 0x10000)).reduce((sum, count) => sum + count, 0),
  };
  return { vocabulary, order };
}

/** Puts `chosen` into `sorted` by key and then by text, and returns their keys in that order. */
function sortByKey(chosen: number[], keys: Uint32Array, terms: readonly string[], sorted: Uint32Array): Uint32Array {
  // A native sort of the keys, and a search for each, is several times quicker than a comparison function.
  const sortedKeys = new Uint32Array(chosen).map((term) => keys[term]!).sort();
  sorted.fill(FREE);
  for (let term of chosen) {
    let at = firstAtLeast(sortedKeys, keys[term]!);
    for (; sorted[at] !== FREE; at++) if (terms[term]! < terms[sorted[at]!]!) [term, sorted[at]] = [sorted[at]!, term];
    sorted[at] = term;
  }
  return sortedKeys;
}
