/** For each term, the items that it describes and how strongly. */

import { firstAtLeast } from "../../text/sorted.ts";
import { SATURATION } from "./weights.ts";

export const FULL_STRENGTH = 255;

/** Sixteen bits wide where every item of the index fits. */
export type Items = Uint16Array | Uint32Array;

export interface InvertedIndex {
  /** The items of term `t` are at `starts[t]` up to `starts[t + 1]`. */
  starts: Uint32Array;
  items: Items;
  strengths: Uint8Array;
}

/** BM25's length normalisation: what one occurrence counts in a text of this length. */
export function lengthShare(length: number, usualLength: number): number {
  return 1 / (1 - SATURATION.lengthEffect + SATURATION.lengthEffect * length / usualLength);
}

/** Takes one item's weighted terms at a time, and inverts them at the end. */
export class InvertedIndexBuilder {
  readonly #counts: Float32Array;
  readonly #touched: number[] = [];
  readonly #ends: { item: number; end: number }[] = [];
  /** A term's number in the upper 24 bits, and its strength in the lowest 8. */
  #entries = new Uint32Array(1024);
  #length = 0;

  constructor(termCount: number) {
    this.#counts = new Float32Array(termCount);
  }

  add(terms: readonly number[], weight: number): void {
    if (weight <= 0) return;
    const counts = this.#counts;
    for (const term of terms) {
      if (counts[term] === 0) this.#touched.push(term);
      counts[term]! += weight;
    }
  }

  /** Gives the terms added since the last call to `item`. A count of `half` has half of the full strength. */
  close(item: number, half: number): void {
    if (this.#length + this.#touched.length > this.#entries.length) {
      const larger = new Uint32Array(2 * (this.#length + this.#touched.length));
      larger.set(this.#entries);
      this.#entries = larger;
    }
    for (const term of this.#touched) {
      const count = this.#counts[term]!;
      this.#counts[term] = 0;
      this.#entries[this.#length++] = term << 8 | Math.ceil(FULL_STRENGTH * count / (count + half));
    }
    this.#touched.length = 0;
    this.#ends.push({ item, end: this.#length });
  }

  finish(): InvertedIndex {
    const entries = this.#entries;
    const starts = new Uint32Array(this.#counts.length + 1);
    for (let at = 0; at < this.#length; at++) starts[(entries[at]! >>> 8) + 1]!++;
    for (let term = 1; term < starts.length; term++) starts[term]! += starts[term - 1]!;
    const next = starts.slice();
    const [items, strengths] = [new Uint32Array(this.#length), new Uint8Array(this.#length)];
    let at = 0;
    for (const { item, end } of this.#ends) {
      for (; at < end; at++) {
        const place = next[entries[at]! >>> 8]!++;
        items[place] = item;
        strengths[place] = entries[at]! & 0xff;
      }
    }
    return { starts, items, strengths };
  }
}

/** The items that have some wording, in ascending order. */
export interface PostingList {
  items: Items;
  strengths: Uint8Array;
}

/** The items that have all of `terms`, each as strongly as it has the weakest. */
export function listOf({ starts, items, strengths }: InvertedIndex, terms: readonly number[]): PostingList {
  return terms
    .map((term) => ({
      items: items.subarray(starts[term], starts[term + 1]),
      strengths: strengths.subarray(starts[term], starts[term + 1]),
    }))
    .sort((a, b) => a.items.length - b.items.length)
    .reduce(intersection);
}

/** From 0 to 1. */
export function strengthIn({ items, strengths }: PostingList, item: number): number {
  const at = seek(items, 0, item);
  return items[at] === item ? strengths[at]! / FULL_STRENGTH : 0;
}

function intersection(shorter: PostingList, longer: PostingList): PostingList {
  const [items, strengths] = [new Uint32Array(shorter.items.length), new Uint8Array(shorter.items.length)];
  let count = 0;
  for (let at = 0, other = 0; at < items.length; at++) {
    const item = shorter.items[at]!;
    other = seek(longer.items, other, item);
    if (other === longer.items.length) break;
    if (longer.items[other] !== item) continue;
    items[count] = item;
    strengths[count++] = Math.min(shorter.strengths[at]!, longer.strengths[other]!);
  }
  return { items: items.subarray(0, count), strengths: strengths.subarray(0, count) };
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
