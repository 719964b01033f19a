/** Cuts a run of Han characters into words, going by a list of words and by a KB's own Chinese. */

import { memoized } from "./tokens.ts";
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
  /** False if no listed word of three or more characters starts with these two. */
  mayOpenLongWord(pair: string): boolean;
}

const LONGEST_WORD = 8;
/** The dictionary takes these for words: a verb with its particle, as in 改了, and a number with its classifier. */
const NO_WORD = /^[一两几每的了]|[的了着过得吗呢吧到在]$/;
/** A verb with its result or direction, as in 放进. */
const WITH_COMPLEMENT = /[进出回开成好见走起下给]$/;

/** Knows everyday words, which the KB may never use. It only advises: its cuts of business terms are poor. */
let dictionary: Intl.Segmenter | undefined;
/** One question is read for the code and again for the documents. */
const cutByDictionary = memoized((run) => {
  dictionary ??= new Intl.Segmenter("zh", { granularity: "word" });
  return Array.from(dictionary.segment(run), ({ segment }) => segment);
}, 16);

/** The likeliest cut into characters, pairs and listed words. A compound of whole words is cut into those. */
export function segment(run: string, counts: HanCounts, lists: WordLists): string[] {
  const { isListed, isGrammar, mayOpenLongWord } = lists;
  const dictionaryWords = cutByDictionary(run);
  const total = counts.characterCount + 1 / SEGMENTING.listedWord;
  const countOfPair = (pair: string): number => {
    if (NO_WORD.test(pair)) return 0;
    const count = counts.countOf(pair);
    if (!dictionaryWords.includes(pair)) return isGrammar(pair[1]!) ? 0 : count - SEGMENTING.accidentalPairs;
    return count > 0 || !(isGrammar(pair[0]!) || isGrammar(pair[1]!) || WITH_COMPLEMENT.test(pair)) ? count + 0.5 : 0;
  };
  const probabilityOf = (word: string): number => {
    const count = word.length === 1 ? counts.countOf(word) + 0.5 : word.length === 2 ? countOfPair(word) : 0;
    return Math.max(isListed(word) ? SEGMENTING.listedWord : 0, count / total);
  };
  const words = viterbi(run, (start) => mayOpenLongWord(run.slice(start, start + 2)) ? LONGEST_WORD : 2, probabilityOf)
    .flatMap((word) => {
      const parts = word.length < 4 ? [word] : viterbi(word, () => word.length - 2, probabilityOf);
      return parts.every((part) => part.length > 1 && isListed(part)) ? parts : word;
    });
  const longWords = dictionaryWords.filter((word) => word.length > 2);
  return longWords.length > 0 ? withRemnantsJoined(words, longWords, isListed) : words;
}

/** Characters that are left over from a long word of the dictionary, as all of 比特币 are, make one word again. */
function withRemnantsJoined(words: string[], longWords: string[], isListed: WordLists["isListed"]): string[] {
  const joined: string[] = [];
  let remnant = "";
  for (const word of words) {
    const isLone = word.length === 1 && !isListed(word);
    const continues = isLone && remnant !== "" && longWords.some((long) => long.includes(remnant + word));
    remnant = continues ? remnant + word : isLone ? word : "";
    if (continues) joined[joined.length - 1] = remnant;
    else joined.push(word);
  }
  return joined;
}

function viterbi(run: string, longestAt: (start: number) => number, probabilityOf: (word: string) => number): string[] {
  const likelihoods = new Array<number>(run.length + 1).fill(-Infinity);
  const starts = new Array<number>(run.length + 1).fill(0);
  likelihoods[0] = 0;
  for (let start = 0; start < run.length; start++) {
    const last = Math.min(run.length, start + longestAt(start));
    for (let end = start + 1; end <= last; end++) {
      const probability = probabilityOf(run.slice(start, end));
      const likelihood = probability > 0 ? likelihoods[start]! + Math.log(probability) : -Infinity;
      if (likelihood <= likelihoods[end]!) continue;
      likelihoods[end] = likelihood;
      starts[end] = start;
    }
  }
  const words: string[] = [];
  for (let end = run.length; end > 0; end = starts[end]!) words.push(run.slice(starts[end], end));
  return words.reverse();
}
