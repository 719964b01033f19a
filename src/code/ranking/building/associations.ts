/**
 * Learns which Chinese terms go with which words of identifiers. A commented name is a sentence in two languages,
 * so this is word alignment (IBM model 1): each word of a name is shared out among the terms of its comment, in
 * proportion to how well each has explained that word elsewhere.
 */

import type { NumberLists } from "../../../text/number_lists.ts";
import { groupAt, groupPositions } from "../../structure/columns.ts";
import type { InvertedIndex } from "../inverted_index.ts";
import { LEARNING } from "../weights.ts";
import type { BilingualExamples } from "./bilingual.ts";
import { IndexWriter } from "./index_writer.ts";

export interface Association {
  chinese: number;
  word: number;
  /** The share of the term's occurrences that the word translates. */
  strength: number;
  /** The share of the word's occurrences that the term accounts for. */
  reverse: number;
  /** Where the two first met, among the words of all examples. */
  position: number;
}

/** Those of pairs, then those of characters, each in the order that the examples show them. */
export function learnAssociations({ words, pairs, characters }: BilingualExamples, termCount: number): Association[] {
  const positionsByWord = groupPositions(words.items.subarray(0, words.length), termCount);
  const exampleAt = new Uint32Array(words.length);
  for (let example = 0; example < words.count; example++) {
    for (let at = words.start(example); at < words.end(example); at++) exampleAt[at] = example;
  }
  const distinct = new Set(words.items.subarray(0, words.length));
  return [pairs, characters].flatMap((chinese) => {
    const aligner = new Aligner(chinese, exampleAt, termCount);
    const learnt: Association[] = [];
    for (const word of distinct) aligner.align(word, groupAt(positionsByWord, word), learnt);
    return learnt.sort((a, b) => a.position - b.position);
  });
}

/** How a word is shared out depends on no other word, so each is learnt alone, in arrays that are by term. */
class Aligner {
  readonly #chinese: NumberLists;
  readonly #exampleAt: Uint32Array;
  /** The model's NULL term. It is in every comment, and takes words such as "get" and "impl" that translate nothing. */
  readonly #nullTerm: number;
  readonly #occurrences: Uint32Array;
  /** Those that stand with the word at hand. Between two words, every strength and share is zero. */
  #terms: number[] = [];
  readonly #strengths: Float32Array;
  readonly #shares: Float32Array;

  constructor(chinese: NumberLists, exampleAt: Uint32Array, termCount: number) {
    this.#chinese = chinese;
    this.#exampleAt = exampleAt;
    this.#nullTerm = termCount;
    this.#strengths = new Float32Array(termCount + 1);
    this.#shares = new Float32Array(termCount + 1);
    this.#occurrences = new Uint32Array(termCount + 1);
    for (let at = 0; at < chinese.length; at++) this.#occurrences[chinese.items[at]!]!++;
    this.#occurrences[this.#nullTerm] = chinese.count;
  }

  /** `positions` are where the word stands among the words of all examples. */
  align(word: number, positions: Uint32Array, learnt: Association[]): void {
    const firstPositions = this.#start(positions);
    for (let round = 0; round < LEARNING.rounds; round++) {
      for (let at = 0; at < positions.length; at++) this.#shareOut(this.#exampleAt[positions[at]!]!);
      this.#estimate(round === LEARNING.rounds - 1);
    }
    this.#terms.forEach((term, at) => {
      const strength = this.#strengths[term]!;
      if (term !== this.#nullTerm && strength >= LEARNING.minStrength) {
        const reverse = this.#shares[term]! / (positions.length + LEARNING.smoothing);
        learnt.push({ chinese: term, word, strength, reverse, position: firstPositions[at]! });
      }
      this.#strengths[term] = this.#shares[term] = 0;
    });
  }

  /** Lists the terms that stand with a word, all equally likely. Returns where each first does. */
  #start(positions: Uint32Array): number[] {
    const chinese = this.#chinese;
    const firstPositions = [0];
    this.#terms = [this.#nullTerm];
    this.#strengths[this.#nullTerm] = 1;
    for (const position of positions) {
      const example = this.#exampleAt[position]!;
      for (let at = chinese.start(example); at < chinese.end(example); at++) {
        const term = chinese.items[at]!;
        if (this.#strengths[term] !== 0) continue;
        this.#strengths[term] = 1;
        this.#terms.push(term);
        firstPositions.push(position);
      }
    }
    return firstPositions;
  }

  #estimate(keepsShares: boolean): void {
    for (const term of this.#terms) {
      this.#strengths[term] = this.#shares[term]! / (this.#occurrences[term]! + LEARNING.smoothing);
      if (!keepsShares) this.#shares[term] = 0;
    }
  }

  #shareOut(example: number): void {
    const { items } = this.#chinese;
    const strengths = this.#strengths;
    const shares = this.#shares;
    const start = this.#chinese.start(example);
    const end = this.#chinese.end(example);
    let total = 0;
    for (let at = start; at < end; at++) total += strengths[items[at]!]!;
    total += strengths[this.#nullTerm]!;
    for (let at = start; at < end; at++) shares[items[at]!]! += strengths[items[at]!]! / total;
    shares[this.#nullTerm]! += strengths[this.#nullTerm]! / total;
  }
}

/** For each Chinese term its best words, and for each word its best pairs of characters. */
export function translationTable(
  associations: readonly Association[],
  terms: readonly string[],
  order: Uint32Array,
): InvertedIndex {
  const finalNumbers = new Uint32Array(terms.length);
  order.forEach((term, number) => finalNumbers[term] = number);
  const optionsByTerm = new Map<number, { to: number; strength: number }[]>();
  for (const { chinese, word, strength, reverse } of associations) {
    optionsByTerm.getOrInsert(chinese, []).push({ to: word, strength });
    if (reverse < LEARNING.minStrength || terms[chinese]!.length === 1) continue;
    optionsByTerm.getOrInsert(word, []).push({ to: chinese, strength: reverse });
  }
  const table = new IndexWriter(terms.length);
  for (const [from, options] of optionsByTerm) {
    for (const { to, strength } of options.sort((a, b) => b.strength - a.strength).slice(0, LEARNING.perTerm)) {
      table.addNew(from, strength);
      table.close(finalNumbers[to]!, LEARNING.half);
    }
  }
  return table.finish(order);
}
