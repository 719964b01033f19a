/** Counts the terms of each passage as it comes, and at the end sorts those counts by term. */

import type { Pace } from "../base/pace.ts";
import { withRoom } from "../base/with_room.ts";
import { TermNumbers } from "../text/term_numbers.ts";
import { MAX_COUNT, placeOfTerm, type Postings, termKey } from "./postings.ts";

export class PostingsWriter {
  readonly #numbers = new TermNumbers();
  /** By passage, its number of entries. */
  readonly #lengths: number[] = [];
  /** By entry, in the order of the passages: a term's number, and its count. */
  #terms = new Uint32Array();
  #counts = new Uint8Array();
  #size = 0;
  /** By term number: its count in the passage at hand, and zero between two passages. */
  #tallies = new Uint8Array();

  /** Passages are numbered in the order that they come. */
  add(text: string): void {
    const read = this.#numbers.read(text);
    const first = this.#size;
    const terms = this.#terms = withRoom(this.#terms, first + read.length);
    const counts = this.#counts = withRoom(this.#counts, first + read.length);
    const tallies = this.#tallies = withRoom(this.#tallies, this.#numbers.terms.length);
    let end = first;
    for (let at = 0; at < read.length; at++) {
      const term = read[at]!;
      const tally = tallies[term]!;
      if (tally === 0) terms[end++] = term;
      if (tally < MAX_COUNT) tallies[term] = tally + 1;
    }
    for (let entry = first; entry < end; entry++) {
      counts[entry] = tallies[terms[entry]!]!;
      tallies[terms[entry]!] = 0;
    }
    this.#lengths.push(end - first);
    this.#size = end;
  }

  async finish(pace: Pace): Promise<Postings> {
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
    this.#deal(postings, nextFree);
    return postings;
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

  #deal({ passages, counts, lengths }: Postings, nextFree: Uint32Array): void {
    const [ownTerms, ownCounts] = [this.#terms, this.#counts];
    for (let passage = 0, entry = 0; passage < lengths.length; passage++) {
      for (const end = entry + lengths[passage]!; entry < end; entry++) {
        const to = nextFree[ownTerms[entry]!]!++;
        passages[to] = passage;
        counts[to] = ownCounts[entry]!;
      }
    }
  }
}
