/** The terms of one build: numbered lists for each symbol and file, and for the other texts that the build reads. */

import type { NumberLists } from "../../../text/number_lists.ts";
import type { TermUse } from "./pack_vocabulary.ts";
import { FILE_LISTS, type FileTerms, SYMBOL_LISTS, type TermStore } from "./term_store.ts";

export class Corpus {
  readonly lists: NumberLists;
  readonly #store: TermStore;
  readonly #files: readonly FileTerms[];
  /** By symbol. */
  readonly #firstLists: Uint32Array;
  readonly #summaries: Uint32Array;
  readonly #otherTexts: number[] = [];

  constructor(store: TermStore, files: readonly FileTerms[], symbolCount: number) {
    this.lists = store.lists;
    this.#store = store;
    this.#files = files;
    this.#firstLists = new Uint32Array(symbolCount);
    let id = 0;
    for (const { firstList, priors } of files) {
      for (let index = 0; index < priors.length; index++) {
        this.#firstLists[id++] = firstList + FILE_LISTS.count + index * SYMBOL_LISTS.count;
      }
    }
    this.#summaries = this.#firstLists.map((first) => first + SYMBOL_LISTS.summary);
    // A name's Han characters count once, however often it is used.
    for (const name of new Set(files.flatMap(({ nonAsciiNames }) => nonAsciiNames))) this.read(name);
  }

  /** By number. It may have terms that only an earlier build used. */
  get terms(): readonly string[] {
    return this.#store.numbers.terms;
  }

  name(id: number): number {
    return this.#firstLists[id]! + SYMBOL_LISTS.name;
  }

  code(id: number): number {
    return this.#firstLists[id]! + SYMBOL_LISTS.code;
  }

  summary(id: number): number {
    return this.#summaries[id]!;
  }

  prose(id: number): number {
    return this.#firstLists[id]! + SYMBOL_LISTS.prose;
  }

  labels(id: number): number {
    return this.#firstLists[id]! + SYMBOL_LISTS.labels;
  }

  fileName(file: number): number {
    return this.#files[file]!.firstList + FILE_LISTS.name;
  }

  folder(file: number): number {
    return this.#files[file]!.firstList + FILE_LISTS.folder;
  }

  lengthOf(list: number): number {
    return this.lists.lengthOf(list);
  }

  /** The number of terms in a symbol's prose, code and labels. */
  bodyLength(id: number): number {
    return this.lengthOf(this.prose(id)) + this.lengthOf(this.code(id)) + this.lengthOf(this.labels(id));
  }

  lendSummary(lender: number, borrower: number): void {
    this.#summaries[borrower] = this.#summaries[lender]!;
  }

  /** A new list, for a text that is no symbol's. */
  read(text: string): number {
    const list = this.#store.read(text);
    this.#otherTexts.push(list);
    return list;
  }

  /** A new list of the first `most` distinct terms of a text. */
  readDistinct(text: string, most: number): number {
    for (const term of new Set(this.lists.view(this.read(text))).values().take(most)) this.lists.push(term);
    return this.lists.close();
  }

  /** The counts leave out names, so they are right only for Han terms: the constructor has read those again. */
  termUse(): TermUse {
    const { lists, terms } = this;
    const [isUsed, counts] = [new Uint8Array(terms.length), new Uint32Array(terms.length)];
    const { items } = lists;
    const use = (first: number, last: number, count: number): void => {
      for (let at = lists.start(first), end = lists.end(last); at < end; at++) {
        isUsed[items[at]!] = 1;
        counts[items[at]!]! += count;
      }
    };
    for (const { firstList } of this.#files) use(firstList + FILE_LISTS.name, firstList + FILE_LISTS.folder, 0);
    for (const first of this.#firstLists) {
      use(first + SYMBOL_LISTS.name, first + SYMBOL_LISTS.code, 0);
      use(first + SYMBOL_LISTS.summary, first + SYMBOL_LISTS.labels, 1);
    }
    for (const list of this.#otherTexts) use(list, list, 1);
    return { terms, isUsed, counts };
  }
}
