/** Has MiniSearch index passages a batch at a time, and freezes what it made into one `Postings`. */

import MiniSearch, { type AsPlainObject } from "minisearch";
import type { Pace } from "../base/pace.ts";
import { TermNumbers } from "../text/term_numbers.ts";
import { COUNT_BITS, MAX_COUNT, type Postings, termKey } from "./postings.ts";

const MAX_PASSAGES = 2 ** (32 - COUNT_BITS);
/** A batch this small stays in the processor's cache. */
const [BATCH_TERMS, BATCH_PASSAGES] = [8_000, 32];
/** MiniSearch's tree scans a node's children one by one, so short keys over a few digits are the quickest. */
const KEY_RADIX = 4;
/** A batch's terms are dealt out over this many fields. Terms then share keys, and the small tree halves the time. */
const FIELDS = Array.from({ length: 64 }, (_, field) => String(field));

interface FrozenBatch {
  /** Numbers in the vocabulary. */
  terms: Uint32Array;
  /** Where each term's entries end. */
  ends: Uint32Array;
  entries: Uint32Array;
}

/** Indexes passages, numbered in the order that they come. */
export async function indexPassages(texts: Iterable<string>, pace: Pace, batchTerms = BATCH_TERMS): Promise<Postings> {
  const vocabulary = new Vocabulary();
  const frozen: FrozenBatch[] = [];
  const lengths: number[] = [];
  let keysByField: string[][] = [];
  const search = new MiniSearch<number>({
    fields: FIELDS,
    extractField: (passage, field) => field === "id" ? passage : field,
    tokenize: (field) => keysByField[Number(field)]!,
    processTerm: (key) => key,
  });
  const endBatch = (): void => {
    frozen.push(freeze(search.toJSON(), vocabulary.endBatch(), lengths));
    search.removeAll();
  };
  let count = 0;
  for (const text of texts) {
    if (count === MAX_PASSAGES) throw new Error(`The documents have more than ${MAX_PASSAGES} passages`);
    keysByField = vocabulary.keysOf(text);
    search.add(count++);
    if (vocabulary.termsInBatch >= batchTerms || search.documentCount === BATCH_PASSAGES) endBatch();
    if (pace.due) await pace.rest();
  }
  endBatch();
  const postings = await joinBatches(frozen, vocabulary.numbers.terms.map(termKey), pace);
  return { ...postings, lengths: Uint32Array.from(lengths) };
}

const shortKeys: string[] = [];

/** Numbers the distinct terms of a batch from 0. MiniSearch knows each by that place, as a field and a short key. */
class Vocabulary {
  readonly numbers = new TermNumbers();
  termsInBatch = 0;
  /** By term number: its place, or -1 when the batch does not have it. */
  readonly #places: number[] = [];
  #batch: number[] = [];

  /** By field. */
  keysOf(text: string): string[][] {
    const terms = this.numbers.read(text);
    this.termsInBatch += terms.length;
    while (this.#places.length < this.numbers.terms.length) this.#places.push(-1);
    const keys = FIELDS.map((): string[] => []);
    for (const term of terms) {
      if (this.#places[term]! < 0) this.#places[term] = this.#batch.push(term) - 1;
      const place = this.#places[term]!;
      const key = Math.floor(place / FIELDS.length);
      keys[place % FIELDS.length]!.push(shortKeys[key] ??= key.toString(KEY_RADIX));
    }
    return keys;
  }

  /** The numbers of the batch's terms, by place. */
  endBatch(): Uint32Array {
    const terms = new Uint32Array(this.#batch);
    for (const number of this.#batch) this.#places[number] = -1;
    this.#batch = [];
    this.termsInBatch = 0;
    return terms;
  }
}

/** Copies a batch's postings out of MiniSearch's export, and adds its passages' lengths to `lengths`. */
function freeze(exported: AsPlainObject, byPlace: Uint32Array, lengths: number[]): FrozenBatch {
  const firstPassage = lengths.length;
  for (const byField of Object.values(exported.fieldLength)) {
    lengths.push(byField.reduce((sum, length) => sum + length));
  }
  const [terms, ends] = [new Uint32Array(byPlace.length), new Uint32Array(byPlace.length)];
  const entries: number[] = [];
  let done = 0;
  for (const [key, byField] of exported.index) {
    const firstPlace = Number.parseInt(key, KEY_RADIX) * FIELDS.length;
    // Counted, since `for...in` over numbered keys is several times slower.
    for (let field = 0; field < FIELDS.length && byField[field]; field++) {
      const counts = byField[field]!;
      for (let passage = 0; passage < exported.documentCount; passage++) {
        const count = counts[passage];
        if (count) entries.push(firstPassage + passage << COUNT_BITS | Math.min(count, MAX_COUNT));
      }
      terms[done] = byPlace[firstPlace + field]!;
      ends[done++] = entries.length;
    }
  }
  return { terms, ends, entries: new Uint32Array(entries) };
}

async function joinBatches(batches: FrozenBatch[], termKeys: number[], pace: Pace): Promise<Omit<Postings, "lengths">> {
  const sizes = new Uint32Array(termKeys.length);
  for (const { terms, ends } of batches) {
    for (let place = 0, from = 0; place < terms.length; from = ends[place++]!) {
      sizes[terms[place]!]! += ends[place]! - from;
    }
  }
  const order = [...termKeys.keys()].sort((a, b) => termKeys[a]! - termKeys[b]!);
  const starts = new Uint32Array(order.length + 1);
  const nextFree = new Uint32Array(order.length);
  order.forEach((term, index) => {
    nextFree[term] = starts[index]!;
    starts[index + 1] = starts[index]! + sizes[term]!;
  });
  const entries = new Uint32Array(starts[order.length]!);
  for (const { terms, ends, entries: own } of batches) {
    if (pace.due) await pace.rest();
    for (let place = 0, from = 0; place < terms.length; place++) {
      while (from < ends[place]!) entries[nextFree[terms[place]!]!++] = own[from++]!;
    }
  }
  return { terms: Float64Array.from(order, (term) => termKeys[term]!), starts, entries };
}
