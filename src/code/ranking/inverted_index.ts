/** For each term, the items that it describes and how strongly. */

import { firstAtLeast } from "../../text/sorted.ts";

export const FULL_STRENGTH = 255;

/** Sixteen bits wide where every item of the index fits. */
type Items = Uint16Array | Uint32Array;

export interface InvertedIndex {
  /** The items of term `t` are at `starts[t]` up to `starts[t + 1]`. */
  starts: Uint32Array;
  items: Items;
  strengths: Uint8Array;
}

/** The items that have some wording, in ascending order. */
export interface PostingList {
  items: Items;
  strengths: Uint8Array;
}

/** The items that have all of `terms`, each as strongly as it has the weakest. */
export function listOf({ starts, items, strengths }: InvertedIndex, terms: readonly number[]): PostingList {
  const listOfTerm = (term: number): PostingList => ({
    items: items.subarray(starts[term], starts[term + 1]),
    strengths: strengths.subarray(starts[term], starts[term + 1]),
  });
  if (terms.length === 1) return listOfTerm(terms[0]!);
  return terms.map(listOfTerm).sort((a, b) => a.items.length - b.items.length).reduce(intersection);
}

/** From 0 to 1. */
export function strengthIn({ items, strengths }: PostingList, item: number): number {
  const at = seek(items, 0, item);
  return items[at] === item ? strengths[at]! / FULL_STRENGTH : 0;
}

function intersection(shorter: PostingList, longer: PostingList): PostingList {
  // A copy has the width of the index, so the loops that score see one kind of array.
  const items = shorter.items.slice();
  const strengths = new Uint8Array(items.length);
  let count = 0;
  for (let at = 0, other = 0; at < items.length; at++) {
    const item = shorter.items[at]!;
    other = seek(longer.items, other, item);
    if (other === longer.items.length) break;
    if (longer.items[other] !== item) continue;
    items[count] = item;
    strengths[count++] = Math.min(shorter.strengths[at]!, longer.strengths[other]!);
  }
  // Copied, since the list may be kept and is often far shorter.
  return { items: items.slice(0, count), strengths: strengths.slice(0, count) };
}

/** The first place from `start` that holds `item` or more, by galloping search. */
function seek(items: Items, start: number, item: number): number {
  let low = start;
  let high = start;
  for (let step = 1; high < items.length && items[high]! < item; step *= 2) {
    low = high + 1;
    high += step;
  }
  return firstAtLeast(items, item, low, Math.min(high, items.length));
}
