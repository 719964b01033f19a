/**
 * MiniSearch's inverted index, frozen into typed arrays. Its own maps of maps take many times the memory and would
 * be rebuilt from JSON at every start, while these move between threads and load from disk as they are.
 */

import { firstAtLeast } from "../text/sorted.ts";

export interface Postings {
  /** Each term's `termKey`, in ascending order. */
  terms: Float64Array;
  /** Where each term's entries start, and where the last ones end. */
  starts: Uint32Array;
  /** A passage's number above `COUNT_BITS` bits of the term's count in it, ascending within a term. */
  entries: Uint32Array;
  /** Each passage's length as MiniSearch measures it: its number of distinct terms. */
  lengths: Uint32Array;
}

export const COUNT_BITS = 10;
export const MAX_COUNT = (1 << COUNT_BITS) - 1;

/** A 53-bit hash, which stands for the term so that no vocabulary is stored. */
export function termKey(term: string): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x9747b28c | 0;
  for (let index = 0; index < term.length; index++) {
    const code = term.charCodeAt(index);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The entries of the term with this key, which are none if no passage has it. */
export function entriesOf({ terms, starts, entries }: Postings, key: number): Uint32Array {
  const index = firstAtLeast(terms, key);
  return terms[index] === key ? entries.subarray(starts[index], starts[index + 1]) : entries.subarray(0, 0);
}

export function passageHas(postings: Postings, passage: number, term: string): boolean {
  const entries = entriesOf(postings, termKey(term));
  const entry = entries[firstAtLeast(entries, passage * 2 ** COUNT_BITS)];
  return entry !== undefined && entry >>> COUNT_BITS === passage;
}
