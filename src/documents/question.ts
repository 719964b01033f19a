import { isHanTerm, queryTerms } from "../text/tokens.ts";
import type { WeightedTerm } from "./scorer.ts";
import { TERM } from "./weights.ts";

/** A question's own terms. */
export class Question {
  /** Words are marked with 1. */
  readonly terms: WeightedTerm[];
  /** Every term but the characters that were typed as part of a longer run, which alone prove little. */
  readonly words: string[];

  constructor(query: string) {
    const terms = queryTerms(query);
    const paired = new Set(terms.filter(isPair).join("").split(""));
    this.words = terms.filter((term) => !paired.has(term));
    this.terms = terms.map((term) => ({ term, weight: isPair(term) ? TERM.pair : 1, mark: paired.has(term) ? 0 : 1 }));
  }
}

function isPair(term: string): boolean {
  return term.length === 2 && isHanTerm(term);
}
