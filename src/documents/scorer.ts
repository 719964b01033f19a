/** Sums MiniSearch's BM25+ over the postings, as if all segments were one index without the retired passages. */

import { firstEntryFrom, placeOfTerm, type Postings, termKey } from "./postings.ts";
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

/** A segment's postings, with its stretch of the arrays that run through all segments. */
interface Part extends Scores {
  postings: Postings;
  /** 1 for a passage that is current. */
  current: Uint8Array;
  /** The runs of retired passages: each one's first, and the one after its last. */
  retiredRuns: number[];
  /** The part of the formula that depends on a passage's length alone. */
  lengthTerms: Float64Array;
}

/** About what a binary search costs, in steps of a scan. */
const SEARCH_STEPS = 16;

export class Scorer {
  readonly #parts: Part[] = [];
  readonly #passageCount: number = 0;
  readonly #all: Scores;
  /** The sum of all terms' frequencies. */
  readonly termCount: number = 0;

  /** `current` has a 1 or 0 for every passage, numbered through all of `allPostings`. */
  constructor(allPostings: Postings[], current: Uint8Array) {
    const lengthTerms = new Float64Array(current.length);
    this.#all = { scores: new Float64Array(current.length), marks: new Uint8Array(current.length) };
    let start = 0;
    for (const postings of allPostings) {
      const end = start + postings.lengths.length;
      lengthTerms.set(postings.lengths, start);
      this.#parts.push({
        postings,
        current: current.subarray(start, end),
        retiredRuns: runsOfZeros(current.subarray(start, end)),
        lengthTerms: lengthTerms.subarray(start, end),
        scores: this.#all.scores.subarray(start, end),
        marks: this.#all.marks.subarray(start, end),
      });
      start = end;
    }
    for (let passage = 0; passage < current.length; passage++) {
      this.#passageCount += current[passage]!;
      this.termCount += lengthTerms[passage]! * current[passage]!;
    }
    const average = this.termCount / this.#passageCount;
    for (let passage = 0; passage < current.length; passage++) {
      lengthTerms[passage] = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * lengthTerms[passage]! / average);
    }
  }

  /** How many passages have a term. */
  frequencyOf(term: string): number {
    const key = termKey(term);
    let frequency = 0;
    for (const part of this.#parts) frequency += countCurrent(part, placeOfTerm(part.postings, key));
    return frequency;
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
      const idf = this.idfAt(this.frequencyOf(term));
      for (const part of this.#parts) addScores(part, placeOfTerm(part.postings, key), weight * idf, mark);
    }
    return this.#all;
  }
}

function runsOfZeros(flags: Uint8Array): number[] {
  const bounds: number[] = [];
  for (let at = flags.indexOf(0); at >= 0; at = flags.indexOf(bounds.length % 2, at)) bounds.push(at);
  return bounds.length % 2 === 0 ? bounds : [...bounds, flags.length];
}

function countCurrent({ postings, current, retiredRuns }: Part, place: number): number {
  if (place < 0) return 0;
  let entry = postings.starts[place]!;
  const end = postings.starts[place + 1]!;
  let count = end - entry;
  if (retiredRuns.length * SEARCH_STEPS > count) {
    for (; entry < end; entry++) count -= 1 - current[postings.passages[entry]!]!;
    return count;
  }
  for (let run = 0; run < retiredRuns.length; run += 2) {
    const first = firstEntryFrom(postings, retiredRuns[run]!, entry, end);
    entry = firstEntryFrom(postings, retiredRuns[run + 1]!, first, end);
    count -= entry - first;
  }
  return count;
}

function addScores({ postings, lengthTerms, scores, marks }: Part, place: number, weight: number, mark: number): void {
  if (place < 0) return;
  const { starts, passages, counts } = postings;
  const first = starts[place]! | 0;
  const end = starts[place + 1]! | 0;
  const floor = weight * MATCH_FLOOR;
  const scale = weight * (SATURATION + 1);
  for (let entry = first; entry < end; entry++) {
    const passage = passages[entry]!;
    const count = counts[entry]!;
    scores[passage]! += floor + scale * count / (count + lengthTerms[passage]!);
  }
  if (mark === 0) return;
  for (let entry = first; entry < end; entry++) marks[passages[entry]!]! |= mark;
}
