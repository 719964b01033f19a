/** Finds the words of a question in the code: under which wordings, in which symbols and files, and how rare each is. */

import type { QuestionWord } from "../../text/question_reader.ts";
import type { Wording } from "../../text/wordings.ts";
import { FULL_STRENGTH, listOf, type PostingList } from "./inverted_index.ts";
import type { RankingSnapshot } from "./snapshot.ts";
import { termNumber, termText } from "./vocabulary.ts";
import { QUERY } from "./weights.ts";

/** A wording that the code has. */
export interface Match {
  terms: number[];
  /** How well it stands in for the word. */
  fit: number;
  /** The fit, less for a wording that is commoner than the word. */
  credit: number;
  sense: Wording["sense"];
  symbols: PostingList;
  files: PostingList;
}

export interface Concept {
  word: QuestionWord;
  idf: number;
  weight: number;
  /** The one with the most symbols comes last. */
  matches: Match[];
  /** The terms that are close enough to the word to point at its lines. */
  spellings: string[];
}

/** The "in" of "sign in" is in every other line. */
const TOO_SHORT = /^[a-z]{1,2}$/;

export function conceptOf(snapshot: RankingSnapshot, word: QuestionWord): Concept {
  const { vocabulary, translations, documentFrequencies, rankedCount } = snapshot;
  const found = new Map<string, Omit<Match, "credit" | "files"> & { frequency: number }>();
  const offer = (terms: number[], fit: number, sense: Wording["sense"]): void => {
    if (terms.includes(-1)) return;
    const key = terms.join();
    if (fit <= (found.get(key)?.fit ?? 0)) return;
    const symbols = listOf(snapshot.symbols, terms);
    const frequency = terms.reduce((least, term) => Math.min(least, documentFrequencies[term]!), symbols.items.length);
    if (symbols.items.length > 0) found.set(key, { terms, fit, sense, symbols, frequency });
  };
  for (const { terms, fit, sense } of word.wordings) {
    offer(terms.map((term) => termNumber(vocabulary, term)), fit, sense);
  }
  // A learnt translation of a mere synonym is too far from what was asked, and that of a keyword adds nothing.
  const translated = word.role === "extra" || word.isGuessed ? [] : [...found.values()].filter(({ fit }) => fit === 1);
  for (const { terms } of translated) {
    for (const term of terms) {
      const { items, strengths } = listOf(translations, [term]);
      items.forEach((item, at) => offer([item], strengths[at]! / FULL_STRENGTH / terms.length, "loose"));
    }
  }

  const idfAt = (frequency: number): number =>
    Math.min(QUERY.maxIdf, Math.log(1 + (rankedCount + 1) / (frequency + 0.5)));
  // A word is as common as the commonest way to say it, or a rare wording of a common idea would decide the result.
  let commonest = 0;
  for (const { frequency, fit } of found.values()) commonest = Math.max(commonest, frequency * fit ** 2);
  const idf = idfAt(commonest);
  const matches: Match[] = [];
  const spellings = new Set<string>();
  for (const { terms, fit, sense, symbols, frequency } of found.values()) {
    const credit = (sense === "ambiguous" ? QUERY.ambiguous : 1) * fit * Math.min(1, idfAt(frequency) / idf);
    // The longest lists are those of common words, which would add next to nothing.
    if (credit < QUERY.leastCredit && sense === "loose") continue;
    matches.push({ terms, fit, credit, sense, symbols, files: listOf(snapshot.files, terms) });
    if (credit >= QUERY.spellingFit) terms.forEach((term) => spellings.add(termText(vocabulary, term)));
  }
  return {
    word,
    idf,
    weight: idf * word.share,
    matches: matches.sort((a, b) => a.symbols.items.length - b.symbols.items.length),
    spellings: [...spellings].filter((spelling) => spelling === word.text || !TOO_SHORT.test(spelling)),
  };
}

/** Scores are whole numbers of this, which are quicker to add and compare. */
export const SCORE_UNIT = 1 / 2 ** 18;

/** Scores every symbol, or every file. The arrays are reused, so a result lasts until the next call. */
export class ConceptScorer {
  readonly #level: "symbols" | "files";
  readonly #scores: Int32Array;
  /** By item, its score for the last concept that it has, plus that concept's base. */
  readonly #gained: Int32Array;

  constructor(level: "symbols" | "files", itemCount: number) {
    this.#level = level;
    this.#scores = new Int32Array(itemCount);
    this.#gained = new Int32Array(itemCount);
  }

  /** A concept scores as its best wording, so that many synonyms never outweigh two concepts. */
  score(concepts: readonly Concept[]): Int32Array {
    const [scores, gained] = [this.#scores.fill(0), this.#gained.fill(0)];
    // Each concept's base is above all that earlier ones have gained, which saves clearing the array for each.
    let base = 0;
    for (const { weight, matches } of concepts) {
      const fullScale = weight / FULL_STRENGTH / SCORE_UNIT;
      matches.forEach((match, at) => {
        const scale = Math.round(fullScale * match.credit) | 0;
        if (at === matches.length - 1) raiseLast(scores, gained, base, match[this.#level], scale);
        else raise(scores, gained, base, match[this.#level], scale);
      });
      base += Math.ceil(fullScale) * FULL_STRENGTH | 0;
    }
    return scores;
  }
}

function raise(scores: Int32Array, gained: Int32Array, base: number, list: PostingList, scale: number): void {
  const { items, strengths } = list;
  for (let at = 0; at < items.length; at++) {
    const item = items[at]!;
    const before = positive(gained[item]! - base);
    const gain = positive(Math.imul(strengths[at]!, scale) - before);
    scores[item] = scores[item]! + gain | 0;
    gained[item] = base + before + gain | 0;
  }
}

/** No later wording needs to know what the last one gained. */
function raiseLast(scores: Int32Array, gained: Int32Array, base: number, list: PostingList, scale: number): void {
  const { items, strengths } = list;
  for (let at = 0; at < items.length; at++) {
    const item = items[at]!;
    scores[item] = scores[item]! + positive(Math.imul(strengths[at]!, scale) - positive(gained[item]! - base)) | 0;
  }
}

/** The number or 0, without a branch that the processor would often mispredict. */
function positive(number: number): number {
  return number & ~(number >> 31);
}
