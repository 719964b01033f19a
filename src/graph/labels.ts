/** Finds nodes by the words of their labels, domains and comments. */

import { groupAt, lowerBound, stringAt } from "../code/structure/columns.ts";
import { isHanTerm, queryTerms } from "../text/tokens.ts";
import type { LabelIndex } from "./snapshot.ts";

/** What a term counts for when it is only in a node's domain or comment. */
const OUTSIDE_LABEL_WEIGHT = 0.4;
/** The part of a score that depends on how much of the label the query accounts for. */
const LABEL_SHARE = 0.6;
/** Past this many, a common term such as "get" only adds to the scores of the nodes that rarer ones found. */
const MOST_CANDIDATES = 300;
const FILE_LABEL = /^[^\s()]+\.[a-z][a-z\d]{0,9}$/;

export function isFileLabel(label: string): boolean {
  return FILE_LABEL.test(label);
}

export function isAccessorLabel(label: string): boolean {
  return /^\.(get|set|is)[A-Z]/.test(label);
}

/** `.cancel()` is "cancel". */
export function nameInLabel(label: string): string {
  return label.endsWith("()") ? label.slice(label.startsWith(".") ? 1 : 0, -2) : label;
}

/** Single Han characters say too little, unless there are no pairs. */
export function significantTerms(terms: string[]): string[] {
  const isSingleHan = (term: string): boolean => term.length === 1 && isHanTerm(term);
  const hasPair = terms.some((term) => term.length > 1 && isHanTerm(term));
  return hasPair ? terms.filter((term) => !isSingleHan(term)) : terms;
}

export function labelTerms(query: string): string[] {
  return significantTerms(queryTerms(query));
}

export class LabelScorer {
  readonly #index: LabelIndex;
  /** By node, and zero between two queries. */
  readonly #weights: Float32Array;
  readonly #labelHits: Uint8Array;

  constructor(index: LabelIndex) {
    this.#index = index;
    this.#weights = new Float32Array(index.labelTermCounts.length);
    this.#labelHits = new Uint8Array(index.labelTermCounts.length);
  }

  /** Gives `visit` each node that has one of `terms`, with a score from 0 to 1 and whether its whole label matched. */
  score(terms: readonly string[], visit: (node: number, score: number, whole: boolean) => void): void {
    const [weights, labelHits, { labelTermCounts }] = [this.#weights, this.#labelHits, this.#index];
    const matched: number[] = [];
    let total = 0;
    for (const entries of terms.map((term) => this.#entries(term)).sort((a, b) => a.length - b.length)) {
      const addsNodes = matched.length === 0 || matched.length + entries.length <= MOST_CANDIDATES;
      const weight = Math.log(2 + weights.length / (entries.length || weights.length));
      total += weight;
      for (let at = 0; at < entries.length; at++) {
        const entry = entries[at]!;
        const node = entry >>> 1;
        if (weights[node] === 0) {
          if (!addsNodes) continue;
          matched.push(node);
        }
        weights[node]! += entry & 1 ? weight * OUTSIDE_LABEL_WEIGHT : weight;
        labelHits[node]! += 1 - (entry & 1);
      }
    }
    for (const node of matched) {
      const ofLabel = Math.min(1, labelHits[node]! / (labelTermCounts[node] || 1));
      const score = weights[node]! / total * (1 - LABEL_SHARE + LABEL_SHARE * ofLabel);
      weights[node] = labelHits[node] = 0;
      visit(node, score, ofLabel === 1);
    }
  }

  #entries(term: string): Uint32Array {
    const { terms, postings } = this.#index;
    const count = terms.starts.length - 1;
    const at = lowerBound(count, (index) => stringAt(terms, index) < term);
    return at < count && stringAt(terms, at) === term ? groupAt(postings, at) : new Uint32Array();
  }
}
