/** Sums MiniSearch's BM25+ over frozen postings, as if all segments were one index without the retired passages. */

import { COUNT_BITS, entriesOf, MAX_COUNT, type Postings, termKey } from "./postings.ts";
import { BM25 } from "./weights.ts";

const { saturation: SATURATION, lengthEffect: LENGTH_EFFECT, matchFloor: MATCH_FLOOR } = BM25;

export interface WeightedTerm {
  term: string;
  weight: number;
  /** Bits to set in the marks of each passage that has it. */
  mark: number;
}

/** One of each for every passage. */
export interface Scores {
  scores: Float64Array;
  marks: Uint8Array;
}

interface Part {
  postings: Postings;
  /** 1 for a passage that is current. Undefined when all are. */
  current: Uint8Array | undefined;
  /** The part of the formula that depends on a passage's length alone. */
  lengthTerms: Float64Array;
  own: Scores;
}

export class Scorer {
  readonly #parts: Part[] = [];
  readonly #passageCount: number;
  readonly #all: Scores;
  /** The sum of all terms' frequencies. */
  readonly termCount: number;

  /** `current` has a 1 or 0 for every passage, numbered through all of `allPostings`. */
  constructor(allPostings: Postings[], current: Uint8Array) {
    const lengths = new Float64Array(current.length);
    this.#all = { scores: new Float64Array(current.length), marks: new Uint8Array(current.length) };
    let start = 0;
    for (const postings of allPostings) {
      const end = start + postings.lengths.length;
      const ownCurrent = current.subarray(start, end);
      lengths.set(postings.lengths, start);
      this.#parts.push({
        postings,
        current: ownCurrent.includes(0) ? ownCurrent : undefined,
        lengthTerms: lengths.subarray(start, end),
        own: { scores: this.#all.scores.subarray(start, end), marks: this.#all.marks.subarray(start, end) },
      });
      start = end;
    }
    this.#passageCount = current.reduce((sum, flag) => sum + flag, 0);
    this.termCount = lengths.reduce((sum, length, passage) => sum + length * current[passage]!, 0);
    const average = this.termCount / this.#passageCount;
    lengths.set(lengths.map((length) => SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * length / average)));
  }

  /** How many passages have a term. */
  frequencyOf(term: string): number {
    const key = termKey(term);
    return this.#parts.reduce((sum, part) => sum + countCurrent(entriesOf(part.postings, key), part), 0);
  }

  idfAt(frequency: number): number {
    return Math.log(1 + (this.#passageCount - frequency + 0.5) / (frequency + 0.5));
  }

  /** The next call overwrites the arrays. What they hold for retired passages means nothing. */
  score(terms: readonly WeightedTerm[]): Scores {
    this.#all.scores.fill(0);
    this.#all.marks.fill(0);
    for (const { term, weight, mark } of terms) {
      const key = termKey(term);
      const lists = this.#parts.map(({ postings }) => entriesOf(postings, key));
      const matching = lists.reduce((sum, entries, part) => sum + countCurrent(entries, this.#parts[part]!), 0);
      const idf = this.idfAt(matching);
      lists.forEach((entries, part) => addScores(entries, this.#parts[part]!, weight * idf, mark));
    }
    return this.#all;
  }
}

function countCurrent(entries: Uint32Array, { current }: Part): number {
  if (!current) return entries.length;
  let count = 0;
  for (let index = 0; index < entries.length; index++) count += current[entries[index]! >>> COUNT_BITS]!;
  return count;
}

function addScores(entries: Uint32Array, part: Part, weight: number, mark: number): void {
  const { lengthTerms, own: { scores, marks } } = part;
  const [floor, scale] = [weight * MATCH_FLOOR, weight * (SATURATION + 1)];
  for (let index = 0; index < entries.length; index++) {
    const passage = entries[index]! >>> COUNT_BITS;
    const count = entries[index]! & MAX_COUNT;
    scores[passage]! += floor + scale * count / (count + lengthTerms[passage]!);
    if (mark !== 0) marks[passage]! |= mark;
  }
}
