/** The terms of identifiers and paths. Each is read once, because names repeat far more than sentences do. */

import { NumberLists } from "../../../text/number_lists.ts";
import type { TermNumbers } from "../../../text/term_numbers.ts";
import { splitIdentifier, stem } from "../../../text/tokens.ts";

const NOT_ASCII = /[^\0-\x7f]/;
const ENGLISH_WORD = /^[a-z]{2}/;

/** Gives a name's terms as the number of a list in `lists`, which is the same each time. */
export class NameTerms {
  readonly lists = new NumberLists();
  readonly #numbers: TermNumbers;
  readonly #used = new Map<string, number>();
  readonly #declared = new Map<string, number>();
  readonly #words = new Map<string, number>();
  readonly #nonAsciiLists = new Set<number>();
  readonly #nonAsciiNames: string[] = [];

  constructor(numbers: TermNumbers) {
    this.#numbers = numbers;
  }

  used(name: string): number {
    return this.#noting(name, this.#used.get(name) ?? this.#readUsed(name));
  }

  /** With each two parts in a row as one more term, which a phrase such as "shopping cart" matches. */
  declared(name: string): number {
    return this.#noting(name, this.#declared.get(name) ?? this.#readDeclared(name));
  }

  /** The distinct English words, to learn translations of. */
  words(name: string): number {
    return this.#words.get(name) ?? this.#readWords(name);
  }

  /** Of the names used or declared since the last call, those that may hold Han characters. */
  takeNonAscii(): string[] {
    return this.#nonAsciiNames.splice(0);
  }

  #noting(name: string, list: number): number {
    if (this.#nonAsciiLists.has(list)) this.#nonAsciiNames.push(name);
    return list;
  }

  #readUsed(name: string): number {
    this.#numbers.readInto(name, this.lists);
    return this.#close(name, this.#used);
  }

  #readDeclared(name: string): number {
    const used = this.used(name);
    this.lists.pushList(this.lists, used);
    const parts = splitIdentifier(name);
    for (let at = 1; at < parts.length; at++) {
      const pair = this.#numbers.ofWord(stem(parts[at - 1]!) + stem(parts[at]!));
      if (!this.lists.has(used, pair)) this.lists.push(pair);
    }
    return this.#close(name, this.#declared);
  }

  #readWords(name: string): number {
    for (const part of splitIdentifier(name)) {
      if (ENGLISH_WORD.test(part)) this.lists.pushNew(this.#numbers.ofWord(stem(part)));
    }
    return this.#close(name, this.#words);
  }

  #close(name: string, known: Map<string, number>): number {
    const list = this.lists.close();
    known.set(name, list);
    if (NOT_ASCII.test(name)) this.#nonAsciiLists.add(list);
    return list;
  }
}
