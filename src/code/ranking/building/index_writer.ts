/** Takes one item's weighted terms at a time, and inverts them at the end. */

import type { NumberLists } from "../../../text/number_lists.ts";
import { FULL_STRENGTH, type InvertedIndex } from "../inverted_index.ts";
import { SATURATION } from "../weights.ts";

/** BM25's length normalisation: what one occurrence counts in a text of this length. */
export function lengthShare(length: number, usualLength: number): number {
  return 1 / (1 - SATURATION.lengthEffect + SATURATION.lengthEffect * length / usualLength);
}

/** Entries are kept in chunks, since one array that doubles would leave as much again for the garbage collector. */
const CHUNK_ENTRIES = 1 << 16;

interface Chunk {
  /** A term's number in the upper 24 bits, and its strength in the lowest 8. */
  entries: Uint32Array<ArrayBuffer>;
  items: number[];
  ends: number[];
}

export class IndexWriter {
  /** By term: its weighted count in the item at hand, and how many items have it. */
  readonly #counts: Float32Array;
  readonly #frequencies: Uint32Array;
  readonly #touched: Uint32Array;
  #touchedCount = 0;
  readonly #chunks: Chunk[] = [];
  #highestItem = 0;

  constructor(termCount: number) {
    this.#counts = new Float32Array(termCount);
    this.#frequencies = new Uint32Array(termCount);
    this.#touched = new Uint32Array(termCount);
  }

  add(lists: NumberLists, list: number, weight: number): void {
    if (weight <= 0) return;
    const { items } = lists;
    const counts = this.#counts;
    const touched = this.#touched;
    let touchedCount = this.#touchedCount;
    for (let at = lists.start(list), end = lists.end(list); at < end; at++) {
      const term = items[at]!;
      const count = counts[term]!;
      if (count === 0) touched[touchedCount++] = term;
      counts[term] = count + weight;
    }
    this.#touchedCount = touchedCount;
  }

  /** The same for a single term that the item at hand does not have yet. */
  addNew(term: number, weight: number): void {
    this.#touched[this.#touchedCount++] = term;
    this.#counts[term] = weight;
  }

  /** Gives the terms added since the last call to `item`. A count of `half` has half of the full strength. */
  close(item: number, half: number): void {
    const counts = this.#counts;
    const { entries, items, ends } = this.#chunkWithRoom(this.#touchedCount);
    let end = ends.at(-1) ?? 0;
    for (let at = 0; at < this.#touchedCount; at++) {
      const term = this.#touched[at]!;
      const count = counts[term]!;
      counts[term] = 0;
      this.#frequencies[term]!++;
      entries[end++] = term << 8 | Math.ceil(FULL_STRENGTH * count / (count + half));
    }
    this.#touchedCount = 0;
    this.#highestItem = Math.max(this.#highestItem, item);
    items.push(item);
    ends.push(end);
  }

  /** `order` has every term that was added, each at the number that it is to have in the index. */
  finish(order: Uint32Array): InvertedIndex {
    const starts = new Uint32Array(order.length + 1);
    const nextFree = new Uint32Array(this.#counts.length);
    for (let at = 0; at < order.length; at++) {
      nextFree[order[at]!] = starts[at]!;
      starts[at + 1] = starts[at]! + this.#frequencies[order[at]!]!;
    }
    const length = starts[order.length]!;
    const items = this.#highestItem > 0xffff ? new Uint32Array(length) : new Uint16Array(length);
    const index = { starts, items, strengths: new Uint8Array(length) };
    for (const chunk of this.#chunks) {
      deal(chunk, nextFree, index);
      // Frees it now, for the next index to use, and not at the next full collection.
      chunk.entries.buffer.transfer(0);
    }
    return index;
  }

  #chunkWithRoom(count: number): Chunk {
    const last = this.#chunks.at(-1);
    if (last && last.ends.at(-1)! + count <= last.entries.length) return last;
    this.#chunks.push({ entries: new Uint32Array(Math.max(count, CHUNK_ENTRIES)), items: [], ends: [] });
    return this.#chunks.at(-1)!;
  }
}

function deal({ entries, items: owners, ends }: Chunk, nextFree: Uint32Array, index: InvertedIndex): void {
  const { items, strengths } = index;
  for (let owner = 0, at = 0; owner < owners.length; owner++) {
    for (const end = ends[owner]!; at < end; at++) {
      const place = nextFree[entries[at]! >>> 8]!++;
      items[place] = owners[owner]!;
      strengths[place] = entries[at]! & 0xff;
    }
  }
}
