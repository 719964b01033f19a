/** A segment's inverted index, in typed arrays, which move between threads and load from disk as they are. */

export interface Postings {
  /** Each term's `termKey`, in ascending order. */
  terms: Float64Array;
  /** Where each term's entries start, and where the last ones end. */
  starts: Uint32Array;
  /** By entry: a passage that has the term, ascending within a term, and how often it has it. */
  passages: Uint16Array;
  counts: Uint8Array;
  /** Each passage's length as MiniSearch measures it: its number of distinct terms. */
  lengths: Uint32Array;
}

export const MOST_PASSAGES_IN_SEGMENT = 2 ** 16;
/** A term's score has long stopped growing by then. */
export const MAX_COUNT = 255;
const KEY_RANGE = 2 ** 53;
/** Each guess takes the square root of the distance that is left. */
const GUESSES = 3;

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

/** The place in `terms` of the term with this key, or -1. Hashes are evenly spread, which suits interpolation search. */
export function placeOfTerm({ terms }: Postings, key: number): number {
  const last = terms.length - 1;
  if (last < 0) return -1;
  let place = 0;
  for (let guess = 0; guess < GUESSES; guess++) {
    place = Math.max(0, Math.min(last, place + ((key - terms[place]!) / KEY_RANGE * last | 0)));
  }
  while (place > 0 && terms[place]! > key) place--;
  while (place < last && terms[place]! < key) place++;
  return terms[place] === key ? place : -1;
}

/** The first entry from `low` up to `high` whose passage is `passage` or a later one, or `high`. */
export function firstEntryFrom({ passages }: Postings, passage: number, low: number, high: number): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passages[middle]! < passage) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function passageHas(postings: Postings, passage: number, term: string): boolean {
  const place = placeOfTerm(postings, termKey(term));
  if (place < 0) return false;
  const end = postings.starts[place + 1]!;
  const entry = firstEntryFrom(postings, passage, postings.starts[place]!, end);
  return entry < end && postings.passages[entry] === passage;
}
