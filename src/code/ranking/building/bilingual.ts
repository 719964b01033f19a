/** Collects the places where a KB says one thing in both Chinese and English, to learn translations from. */

import { firstKey, IntegerMap, nextKey } from "../../../text/integer_map.ts";
import { NumberLists } from "../../../text/number_lists.ts";
import { isHanTerm } from "../../../text/tokens.ts";
import type { Corpus } from "./corpus.ts";
import type { NameTerms } from "./name_terms.ts";

/** A longer comment is an explanation, not a translation of the name. */
const LONGEST_TRANSLATION_TERMS = 40;
const LONGEST_NAME = 500;

/** Each example has one list in each of the three. Single characters are kept apart, or they would crowd out pairs. */
export class BilingualExamples {
  readonly words = new NumberLists();
  readonly pairs = new NumberLists();
  readonly characters = new NumberLists();
  readonly #corpus: Corpus;
  readonly #nameTerms: NameTerms;
  readonly #byHash = new IntegerMap();
  /** By example, the lists that it was made from. */
  readonly #names: number[] = [];
  readonly #texts: number[] = [];

  constructor(corpus: Corpus, nameTerms: NameTerms) {
    this.#corpus = corpus;
    this.#nameTerms = nameTerms;
  }

  /** `name` is an identifier or a short English text, and `text` the corpus's list of its Chinese. */
  add(name: string, text: number): void {
    const { lists, terms } = this.#corpus;
    const [start, end] = [lists.start(text), lists.end(text)];
    if (end - start > LONGEST_TRANSLATION_TERMS || name.length > LONGEST_NAME) return;
    let at = start;
    while (at < end && !isHanTerm(terms[lists.items[at]!]!)) at++;
    if (at === end) return;
    const words = this.#nameTerms.words(name);
    // Copies of one field in every class that carries it are one piece of evidence.
    if (!this.#isNew(words, text)) return;
    this.words.pushList(this.#nameTerms.lists, words);
    for (; at < end; at++) {
      const term = lists.items[at]!;
      if (isHanTerm(terms[term]!)) (terms[term]!.length === 1 ? this.characters : this.pairs).pushNew(term);
    }
    this.words.close();
    this.pairs.close();
    this.characters.close();
  }

  #isNew(name: number, text: number): boolean {
    const { lists } = this.#corpus;
    let hash = name;
    for (let at = lists.start(text); at < lists.end(text); at++) hash = Math.imul(hash, 0x01000193) ^ lists.items[at]!;
    let key = firstKey(hash);
    for (let known; (known = this.#byHash.get(key)) >= 0; key = nextKey(key)) {
      if (this.#names[known] === name && lists.areEqual(this.#texts[known]!, text)) return false;
    }
    this.#byHash.add(key, this.#names.push(name) - 1);
    this.#texts.push(text);
    return true;
  }
}
