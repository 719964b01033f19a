/** Rates whether the best hits answer a question, or only share its common words. */

import { coverageOf, distinctiveAmong } from "../../text/evidence.ts";
import type { QuestionWord } from "../../text/question_reader.ts";
import { isHanTerm } from "../../text/tokens.ts";
import { saysWord } from "../../text/wordings.ts";
import type { Concept } from "./concepts.ts";
import { strengthIn } from "./inverted_index.ts";
import { STRONG } from "./weights.ts";

export interface CodeRating {
  /** The share of the question, from 0 to 1, that the best hit accounts for. */
  coverage: number;
  isStrong: boolean;
  /** The question's distinctive words that the code has in no wording, and for which no hit has a related word. */
  missingWords: QuestionWord[];
}

export interface RatedHit {
  /** Its number in the index of symbols, or -1. */
  item: number;
  file: number;
  /** False for a test, generated code, settings or data, which may have any word. */
  isProgram: boolean;
}

/** `guessed` are the caller's keywords. They can confirm a partial match, and never stand in for one. */
export function rateEvidence(asked: readonly Concept[], guessed: readonly Concept[], hits: RatedHit[]): CodeRating {
  const words = asked.filter(({ word }) => word.role !== "extra");
  const unsaid = distinctiveAmong(words).filter(({ matches }) => !matches.some(saysWord));
  const shares = new Map(words.map((concept) => [concept, hits.map((hit) => shareIn(concept, hit))]));
  const bestShare = (concept: Concept): number => Math.max(0, ...shares.get(concept)!);
  const hasStandIn = (concept: Concept): boolean =>
    concept.matches.some(({ sense, symbols }) =>
      sense === "related" && hits.some(({ item }) => strengthIn(symbols, item) > 0)
    );
  const missingWords = unsaid.filter((concept) => !hasStandIn(concept)).map(({ word }) => word);
  const bestCoverage = (concepts: readonly Concept[], shareOf: (concept: Concept, hit: number) => number): number =>
    hits.reduce((best, { isProgram }, hit) => {
      const coverage = coverageOf(concepts, (concept) => shareOf(concept, hit));
      return Math.max(best, isProgram ? coverage : coverage * STRONG.outsideProgram);
    }, 0);
  const coverage = bestCoverage(words, (concept, hit) => shares.get(concept)![hit]!);
  if (missingWords.some(({ role }) => role === "subject")) return { coverage, isStrong: false, missingWords };

  const unmatched = coverageOf(
    words,
    (concept) => concept.word.role === "subject" || unsaid.includes(concept) ? 1 - bestShare(concept) : 0,
  );
  const score = coverage - STRONG.unmatchedSubject * unmatched;
  const least = words.some(({ word }) => isHanTerm(word.text)) ? STRONG.inChinese : STRONG.inEnglish;
  const isConfirmed = (): boolean =>
    coverage >= STRONG.besideKeywords &&
    score + STRONG.keywords * bestCoverage(guessed, (concept, hit) => shareIn(concept, hits[hit]!)) >= STRONG.confirmed;
  return { coverage, isStrong: (score >= least && unsaid.length === 0) || isConfirmed(), missingWords };
}

function shareIn({ matches }: Concept, { item, file }: RatedHit): number {
  let best = 0;
  for (const { symbols, files, fit, sense } of matches) {
    const trust = sense === "same" ? 1 : sense === "ambiguous" ? STRONG.ambiguous : fit * STRONG.loose;
    if (trust <= best) continue;
    const strength = Math.max(strengthIn(symbols, item), STRONG.inFile * strengthIn(files, file));
    best = Math.max(best, trust * Math.min(1, strength / STRONG.fullStrength));
  }
  return best;
}
