/** Cuts a run of Han characters into words, going by a list of words and by a KB's own Chinese. */

import { SEGMENTING } from "./weights.ts";

export interface HanCounts {
  /** How often the KB has a character or a pair. */
  countOf(term: string): number;
  characterCount: number;
  /** Whether much of the KB is written in Chinese. */
  isChinese: boolean;
}

export interface WordLists {
  isListed(word: string): boolean;
  isGrammar(word: string): boolean;
}

/** Knows everyday words, which the KB may never use. It only advises: its cuts of business terms are poor. */
const DICTIONARY = new Intl.Segmenter("zh", { granularity: "word" });
const LONGEST_WORD = 8;

/** The likeliest cut into characters, pairs and listed words. A compound of whole words is cut into those. */
export function segment(run: string, counts: HanCounts, { isListed, isGrammar }: WordLists): string[] {
  const inDictionary = new Set(Array.from(DICTIONARY.segment(run), ({ segment }) => segment));
  const total = counts.characterCount + 1 / SEGMENTING.listedWord;
  const probabilityOf = (word: string): number => {
    const floor = isListed(word) ? SEGMENTING.listedWord : 0;
    // The dictionary takes a verb with its particle, as in 改了, for a word.
    if (word.length > 2 || (word.length === 2 && isGrammar(word[1]!))) return floor;
    const count = counts.countOf(word);
    const isWord = word.length === 1 || (inDictionary.has(word) && (count > 0 || !isGrammar(word[0]!)));
    return Math.max(floor, (isWord ? count + 0.5 : count - SEGMENTING.accidentalPairs) / total);
  };
  return viterbi(run, LONGEST_WORD, probabilityOf).flatMap((word) => {
    const parts = word.length < 4 ? [word] : viterbi(word, word.length - 2, probabilityOf);
    return parts.every((part) => part.length > 1 && isListed(part)) ? parts : word;
  });
}

function viterbi(run: string, longest: number, probabilityOf: (word: string) => number): string[] {
  const best = [{ likelihood: 0, start: 0 }];
  for (let end = 1; end <= run.length; end++) {
    best.push({ likelihood: -Infinity, start: end - 1 });
    for (let start = Math.max(0, end - longest); start < end; start++) {
      const likelihood = best[start]!.likelihood + Math.log(probabilityOf(run.slice(start, end)));
      if (likelihood > best[end]!.likelihood) best[end] = { likelihood, start };
    }
  }
  const words: string[] = [];
  for (let end = run.length; end > 0; end = best[end]!.start) words.push(run.slice(best[end]!.start, end));
  return words.reverse();
}
