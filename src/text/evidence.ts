/** Rates a match by the question's distinctive words, for code and documents alike. */

import type { QuestionWord } from "./question_reader.ts";
import { DISTINCTIVE_SHARE, EVIDENCE } from "./weights.ts";

const MOST_NAMED = 5;

export interface WeighedWord {
  word: QuestionWord;
  idf: number;
}

/** The share of the words, from 0 to 1, that a text has. `shareOf` says how much it has of one. */
export function coverageOf<Word extends WeighedWord>(words: readonly Word[], shareOf: (word: Word) => number): number {
  let [found, wanted] = [0, 0];
  for (const each of words) {
    const weight = each.idf * EVIDENCE[each.word.role];
    if (weight > 0) found += weight * shareOf(each);
    wanted += weight;
  }
  return wanted > 0 ? found / wanted : 0;
}

/**
 * The words of which it is worth saying that a KB lacks them. One that the lexicon does not list is more often chatter
 * than a term, unless it is much of the question.
 */
export function distinctiveAmong<Word extends WeighedWord>(words: readonly Word[]): Word[] {
  const isMuch = (one: Word): boolean => coverageOf(words, (each) => Number(each === one)) >= DISTINCTIVE_SHARE;
  return words.filter((each) => each.word.role === "subject" || (each.word.role === "unlisted" && isMuch(each)));
}

/** Takes the missing words of several KBs. */
export function missingFromAll(lists: readonly (readonly string[] | undefined)[]): string[] {
  return lists[0]?.filter((word) => lists.every((list) => list?.includes(word))) ?? [];
}

export function missingWordsText(words: readonly string[]): string {
  return words.slice(0, MOST_NAMED).map((word) => `"${word}"`).join(" or ");
}
