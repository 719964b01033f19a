/**
 * Makes a segment's postings. MiniSearch indexes the words: stems, identifiers and numbers. Han characters and pairs
 * are most of the terms and would triple its time, so they are counted here.
 */

import type { Pace } from "../base/pace.ts";
import { withRoom } from "../base/with_room.ts";
import { TermNumbers } from "../text/term_numbers.ts";
import { isHanTerm } from "../text/tokens.ts";
import { MAX_COUNT, placeOfTerm, type Postings, termKey } from "./postings.ts";
import { WordBatch } from "./word_batch.ts";

/** A batch this small stays in the processor's cache. */
const BATCH_PASSAGES = 32;

export class PostingsWriter {
  readonly #numbers = new TermNumbers();
  /** By passage, its number of distinct terms. */
  readonly #lengths: number[] = [];
  /** By entry: a term's number, a passage that has it, and how often. The passages of each term ascend. */
  #terms = new Uint32Array();
  #passages = new Uint16Array();
  #counts = new Uint8Array();
  #size = 0;
  /** By term number: 1 for Han, and its count in the passage at hand. */
  #isHan = new Uint8Array();
  #tallies = new Uint8Array();
  readonly #batch = new WordBatch();

  /** Passages are numbered in the order that they come. */
  add(text: string): void {
    const { terms } = this.#numbers;
    const known = terms.length;
    const read = this.#numbers.read(text);
    this.#isHan = withRoom(this.#isHan, terms.length);
    for (let term = known; term < terms.length; term++) this.#isHan[term] = Number(isHanTerm(terms[term]!));
    this.#batch.add(this.#countHan(read));
    if (this.#batch.passageCount === BATCH_PASSAGES) this.#freezeBatch();
  }

  async finish(pace: Pace): Promise<Postings> {
    this.#freezeBatch();
    const keys = new Float64Array(this.#numbers.terms.map(termKey));
    const postings: Postings = {
      terms: keys.toSorted(),
      starts: new Uint32Array(keys.length + 1),
      passages: new Uint16Array(this.#size),
      counts: new Uint8Array(this.#size),
      lengths: new Uint32Array(this.#lengths),
    };
    if (pace.due) await pace.rest();
    const nextFree = this.#allot(postings, keys);
    if (pace.due) await pace.rest();
    this.#sortByTerm(postings, nextFree);
    return postings;
  }

  #makeRoom(entries: number): void {
    this.#terms = withRoom(this.#terms, this.#size + entries);
    this.#passages = withRoom(this.#passages, this.#size + entries);
    this.#counts = withRoom(this.#counts, this.#size + entries);
  }

  /** Opens a passage with an entry for each distinct Han term. Returns the other terms, repeats included. */
  #countHan(read: Uint32Array): number[] {
    this.#makeRoom(read.length);
    const [terms, counts, isHan, first] = [this.#terms, this.#counts, this.#isHan, this.#size];
    const tallies = this.#tallies = withRoom(this.#tallies, isHan.length);
    const words: number[] = [];
    let end = first;
    for (let at = 0; at < read.length; at++) {
      const term = read[at]!;
      if (isHan[term] === 0) words.push(term);
      else if (tallies[term]! < MAX_COUNT && tallies[term]!++ === 0) terms[end++] = term;
    }
    for (let entry = first; entry < end; entry++) {
      counts[entry] = tallies[terms[entry]!]!;
      tallies[terms[entry]!] = 0;
    }
    this.#passages.fill(this.#lengths.length, first, end);
    this.#lengths.push(end - first);
    this.#size = end;
    return words;
  }

  #freezeBatch(): void {
    const first = this.#lengths.length - this.#batch.passageCount;
    this.#makeRoom(this.#batch.mostEntries);
    this.#batch.take((word, passage, count) => {
      this.#terms[this.#size] = word;
      this.#passages[this.#size] = first + passage;
      this.#counts[this.#size++] = Math.min(count, MAX_COUNT);
      this.#lengths[first + passage]!++;
    });
  }

  /** Fills in `starts`, and returns each term's start by its number. */
  #allot(postings: Postings, keys: Float64Array): Uint32Array {
    const { starts } = postings;
    const terms = this.#terms;
    const frequencies = new Uint32Array(keys.length);
    for (let entry = 0; entry < this.#size; entry++) frequencies[terms[entry]!]!++;
    const places = new Uint32Array(keys.length);
    for (let term = 0; term < keys.length; term++) {
      places[term] = placeOfTerm(postings, keys[term]!);
      starts[places[term]! + 1]! += frequencies[term]!;
    }
    for (let place = 0; place < keys.length; place++) starts[place + 1]! += starts[place]!;
    return places.map((place) => starts[place]!);
  }

  #sortByTerm({ passages, counts }: Postings, nextFree: Uint32Array): void {
    const [terms, ownPassages, ownCounts] = [this.#terms, this.#passages, this.#counts];
    for (let entry = 0; entry < passages.length; entry++) {
      const to = nextFree[terms[entry]!]!++;
      passages[to] = ownPassages[entry]!;
      counts[to] = ownCounts[entry]!;
    }
  }
}
