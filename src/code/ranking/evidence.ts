/** Rates whether the best hits answer a question, or only share its common words. */

import { coverageOf } from "../../text/evidence.ts";
import type { QuestionWord } from "../../text/question_reader.ts";
import { isHanTerm } from "../../text/tokens.ts";
import type { Concept } from "./concepts.ts";
import { strengthIn } from "./inverted_index.ts";
import { STRONG } from "./weights.ts";

export interface CodeRating {
  /** The share of the question, from 0 to 1, that the best hit accounts for. */
  coverage: number;
  isStrong: boolean;
  /** The words of the question that the code has in no wording. */
  missingWords: QuestionWord[];
}

interface Hit {
  id: number;
  file: number;
}

/** `guessed` are the caller's keywords. They can confirm a partial match, and never stand in for one. */
export function rateEvidence(asked: readonly Concept[], guessed: readonly Concept[], hits: readonly Hit[]): CodeRating {
  const best = hits.slice(0, STRONG.hits);
  const highest = (of: (hit: Hit) => number): number => Math.max(0, ...best.map(of));
  const missing = asked.filter(({ word, matches }) =>
    word.role !== "extra" && matches.every(({ sense }) => sense === "loose")
  );
  // An unlisted English word is more often chatter, where an unlisted Chinese one is as often a term.
  const isUnknownTerm = (concept: Concept): boolean =>
    concept.word.role === "unlisted" && isHanTerm(concept.word.text) && missing.includes(concept);
  const hasUnknownTerm = missing.some(isUnknownTerm);
  const coverage = highest((hit) => coverageOf(asked, (concept) => shareIn(concept, hit)));
  const unmatched = coverageOf(
    asked,
    (concept) =>
      concept.word.role === "subject" || isUnknownTerm(concept) ? 1 - highest((hit) => shareIn(concept, hit)) : 0,
  );
  const score = coverage - STRONG.unmatchedSubject * unmatched;
  const least = asked.some(({ word }) => isHanTerm(word.text)) ? STRONG.inChinese : STRONG.inEnglish;
  const isConfirmed = (): boolean =>
    (hasUnknownTerm ? score >= STRONG.besideUnknownTerm : coverage >= STRONG.besideKeywords) &&
    highest((hit) => coverageOf(guessed, (concept) => shareIn(concept, hit))) >= STRONG.ofKeywords;
  return {
    coverage,
    isStrong: !missing.some(({ word }) => word.role === "subject") &&
      ((score >= least && !hasUnknownTerm) || isConfirmed()),
    missingWords: missing.map(({ word }) => word),
  };
}

function shareIn({ matches }: Concept, { id, file }: Hit): number {
  let best = 0;
  for (const { symbols, files, fit, sense } of matches) {
    const trust = sense === "loose" ? fit * STRONG.loose : sense === "ambiguous" ? STRONG.ambiguous : 1;
    if (trust <= best) continue;
    const strength = Math.max(strengthIn(symbols, id), STRONG.inFile * strengthIn(files, file));
    best = Math.max(best, trust * Math.min(1, strength / STRONG.fullStrength));
  }
  return best;
}
