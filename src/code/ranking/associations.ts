/**
 * Learns which Chinese terms go with which words of identifiers. A commented name is a sentence in two languages,
 * so this is word alignment (IBM model 1): each word of a name is shared out among the terms of its comment, in
 * proportion to how well each has explained that word elsewhere.
 */

import { type InvertedIndex, InvertedIndexBuilder } from "./inverted_index.ts";
import { LEARNING } from "./weights.ts";

export interface BilingualExample {
  chinese: readonly number[];
  words: readonly number[];
}

export interface Association {
  chinese: number;
  word: number;
  /** The share of the term's occurrences that the word translates. */
  strength: number;
  /** The share of the word's occurrences that the term accounts for. */
  reverse: number;
}

export function learnAssociations(examples: readonly BilingualExample[], termCount: number): Association[] {
  // The model's NULL term. It is in every comment, and takes words such as "get" and "impl" that translate nothing.
  const nullTerm = termCount;
  const pairNumbers = new Map<number, Map<number, number>>();
  const [pairTerms, pairWords, cells, rowEnds]: [number[], number[], number[], number[]] = [[], [], [], []];
  const occurrences = new Float32Array(termCount + 1);
  for (const { chinese, words } of examples) {
    const terms = [...chinese, nullTerm];
    for (const term of terms) occurrences[term]!++;
    for (const word of words) {
      occurrences[word]!++;
      let ofWord = pairNumbers.get(word);
      if (!ofWord) pairNumbers.set(word, ofWord = new Map());
      for (const term of terms) {
        let pair = ofWord.get(term);
        if (pair === undefined) {
          ofWord.set(term, pair = pairTerms.push(term) - 1);
          pairWords.push(word);
        }
        cells.push(pair);
      }
      rowEnds.push(cells.length);
    }
  }

  const strengths = new Float32Array(pairTerms.length).fill(1);
  const shares = new Float32Array(pairTerms.length);
  for (let round = 0; round < LEARNING.rounds; round++) {
    shares.fill(0);
    let start = 0;
    for (const end of rowEnds) {
      let total = 0;
      for (let at = start; at < end; at++) total += strengths[cells[at]!]!;
      for (; start < end; start++) shares[cells[start]!]! += strengths[cells[start]!]! / total;
    }
    pairTerms.forEach((term, pair) => strengths[pair] = shares[pair]! / (occurrences[term]! + LEARNING.smoothing));
  }

  const learnt: Association[] = [];
  pairTerms.forEach((chinese, pair) => {
    const [word, strength] = [pairWords[pair]!, strengths[pair]!];
    if (chinese === nullTerm || strength < LEARNING.minStrength) return;
    learnt.push({ chinese, word, strength, reverse: shares[pair]! / (occurrences[word]! + LEARNING.smoothing) });
  });
  return learnt;
}

/** For each Chinese term its best words, and for each word its best pairs of characters. */
export function translationTable(associations: readonly Association[], terms: readonly string[]): InvertedIndex {
  const table = new InvertedIndexBuilder(terms.length);
  const both = associations.flatMap(({ chinese, word, strength, reverse }) => [
    { from: chinese, to: word, strength },
    { from: word, to: chinese, strength: terms[chinese]!.length > 1 ? reverse : 0 },
  ]).filter(({ strength }) => strength >= LEARNING.minStrength);
  for (const options of Map.groupBy(both, ({ from }) => from).values()) {
    for (const { from, to, strength } of options.sort((a, b) => b.strength - a.strength).slice(0, LEARNING.perTerm)) {
      table.add([from], strength);
      table.close(to, LEARNING.half);
    }
  }
  return table.finish();
}
