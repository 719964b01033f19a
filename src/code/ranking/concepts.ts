/** Finds the words of a question in the code: under which wordings, in which symbols and files, and how rare each is. */

import type { QuestionWord } from "../../text/question_reader.ts";
import type { Wording } from "../../text/wordings.ts";
import { FULL_STRENGTH, listOf, type PostingList } from "./inverted_index.ts";
import type { RankingSnapshot } from "./snapshot.ts";
import { termNumber } from "./vocabulary.ts";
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
  matches: Match[];
}

export function conceptOf(snapshot: RankingSnapshot, word: QuestionWord): Concept {
  const { vocabulary, translations, documentFrequencies, rankedCount } = snapshot;
  const found = new Map<string, Match>();
  const offer = (terms: number[], fit: number, sense: Wording["sense"]): void => {
    const key = terms.join();
    if (terms.includes(-1) || fit <= (found.get(key)?.fit ?? 0)) return;
    const symbols = listOf(snapshot.symbols, terms);
    if (symbols.items.length > 0) {
      found.set(key, { terms, fit, credit: fit, sense, symbols, files: listOf(snapshot.files, terms) });
    }
  };
  const numbers = (terms: string[]): number[] => terms.map((term) => termNumber(vocabulary, term));
  for (const { terms, fit, sense } of word.wordings) offer(numbers(terms), fit, sense);
  // A learnt translation of a mere synonym is too far from what was asked.
  for (const { terms, fit } of [...found.values()].filter(({ fit }) => fit === 1 && word.role !== "extra")) {
    for (const term of terms) {
      const { items, strengths } = listOf(translations, [term]);
      items.forEach((item, at) => offer([item], fit * strengths[at]! / FULL_STRENGTH / terms.length, "loose"));
    }
  }

  const frequencyOf = ({ terms, symbols }: Match): number =>
    Math.min(symbols.items.length, ...terms.map((term) => documentFrequencies[term]!));
  const idfAt = (frequency: number): number =>
    Math.min(QUERY.maxIdf, Math.log(1 + (rankedCount + 1) / (frequency + 0.5)));
  // A word is as common as the commonest way to say it, or a rare wording of a common idea would decide the result.
  const idf = idfAt(Math.max(0, ...found.values().map((match) => frequencyOf(match) * match.fit ** 2)));
  const matches = [...found.values()];
  for (const match of matches) match.credit = match.fit * Math.min(1, idfAt(frequencyOf(match)) / idf);
  // The longest lists are those of common words, which would add next to nothing.
  return {
    word,
    idf,
    weight: idf * word.share,
    matches: matches.filter(({ credit, sense }) => credit >= QUERY.leastCredit || sense !== "loose"),
  };
}

/** Scores every symbol, or every file. The arrays are reused, so a result lasts until the next call. */
export class ConceptScorer {
  readonly #level: "symbols" | "files";
  readonly #scores: Float32Array;
  /** By item, its score for the current concept. Zero between two concepts. */
  readonly #gained: Float32Array;

  constructor(level: "symbols" | "files", itemCount: number) {
    this.#level = level;
    this.#scores = new Float32Array(itemCount);
    this.#gained = new Float32Array(itemCount);
  }

  /** A concept scores as its best wording, so that many synonyms never outweigh two concepts. */
  score(concepts: readonly Concept[]): Float32Array {
    const level = this.#level;
    this.#scores.fill(0);
    for (const { weight, matches } of concepts) {
      // The order does not change the result. The longest list goes last, where it need record nothing.
      const [last, ...others] = matches.toSorted((a, b) => b[level].items.length - a[level].items.length);
      for (const match of others) this.#add(match[level], weight * match.credit / FULL_STRENGTH);
      if (last) this.#addLast(last[level], weight * last.credit / FULL_STRENGTH);
      if (others.length > 0) this.#gained.fill(0);
    }
    return this.#scores;
  }

  #add({ items, strengths }: PostingList, scale: number): void {
    const scores = this.#scores;
    const gained = this.#gained;
    for (let at = 0; at < items.length; at++) {
      const item = items[at]!;
      const score = strengths[at]! * scale;
      if (score <= gained[item]!) continue;
      scores[item]! += score - gained[item]!;
      gained[item] = score;
    }
  }

  #addLast({ items, strengths }: PostingList, scale: number): void {
    const scores = this.#scores;
    const gained = this.#gained;
    for (let at = 0; at < items.length; at++) {
      const item = items[at]!;
      const gain = strengths[at]! * scale - gained[item]!;
      if (gain > 0) scores[item]! += gain;
    }
  }
}
