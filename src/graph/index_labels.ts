/** Writes the `LabelIndex`. */

import { groupPositions, stringColumn } from "../code/structure/columns.ts";
import { NumberLists } from "../text/number_lists.ts";
import { TermNumbers } from "../text/term_numbers.ts";
import { significantTerms } from "./labels.ts";
import type { LabelIndex } from "./snapshot.ts";

export function indexLabels(nodes: readonly { label: string; domain: string; docstring: string }[]): LabelIndex {
  const numbers = new TermNumbers();
  const labelTermCounts = new Uint8Array(nodes.length);
  /** A list of distinct terms for each node, and the posting of each of their items. */
  const found = new NumberLists();
  const postings: number[] = [];
  const addTerms = (text: string, posting: number): void => {
    if (text === "") return;
    const terms = numbers.read(text);
    for (let at = 0; at < terms.length; at++) found.pushNew(terms[at]!);
    while (postings.length < found.length) postings.push(posting);
  };
  nodes.forEach(({ label, domain, docstring }, node) => {
    addTerms(label, 2 * node);
    const own: string[] = [];
    for (let at = found.start(node); at < found.length; at++) own.push(numbers.terms[found.items[at]!]!);
    labelTermCounts[node] = Math.min(255, significantTerms(own).length);
    addTerms(`${domain} ${docstring}`.trim(), 2 * node + 1);
    found.close();
  });
  const terms = numbers.terms.toSorted();
  const places = new Uint32Array(terms.length);
  terms.forEach((term, place) => places[numbers.ofWord(term)] = place);
  const byPlace = found.items.subarray(0, found.length).map((term) => places[term]!);
  const { starts, items } = groupPositions(byPlace, terms.length);
  return { terms: stringColumn(terms), postings: { starts, items: items.map((at) => postings[at]!) }, labelTermCounts };
}
