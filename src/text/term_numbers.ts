/** Turns text into term numbers, for the builders. A term gets the next number when it is first read. */

import { IntegerMap } from "./integer_map.ts";
import { NumberLists } from "./number_lists.ts";
import { TermMemo } from "./term_memo.ts";
import { detached, hanKey, type TermSink, termsOfName, visitTerms } from "./tokens.ts";

export class TermNumbers implements TermSink {
  /** By number. */
  readonly terms: string[] = [];
  readonly #ofPairs = new IntegerMap();
  /** A term's number plus one, by the code of a Han character. */
  readonly #ofCharacters = new Uint32Array(0x10000);
  readonly #ofWords = new Map<string, number>();
  readonly #names = new TermMemo((name, into) => {
    for (const term of termsOfName(detached(name))) into.push(this.ofWord(term));
  });
  readonly #lastRead = new NumberLists();
  #output = this.#lastRead;

  /** The terms of a text, repeats included. The result lasts until the next call. */
  read(text: string): Uint32Array {
    this.#lastRead.truncate(0);
    this.readInto(text, this.#lastRead);
    return this.#lastRead.view(this.#lastRead.close());
  }

  /** Pushes the same onto the open list. */
  readInto(text: string, lists: NumberLists): void {
    this.#output = lists;
    visitTerms(text, this);
  }

  ofWord(word: string): number {
    const key = hanKey(word);
    if (key !== 0) return word.length === 1 ? this.#ofCharacter(key) : this.#ofPair(key >>> 16, key & 0xffff);
    let number = this.#ofWords.get(word);
    if (number === undefined) this.#ofWords.set(word, number = this.#add(word));
    return number;
  }

  han(code: number, previous: number): void {
    this.#output.push(this.#ofCharacter(code));
    if (previous !== 0) this.#output.push(this.#ofPair(previous, code));
  }

  name(text: string, start: number, end: number): void {
    this.#output.pushList(this.#names.lists, this.#names.listOf(text, start, end));
  }

  #ofCharacter(code: number): number {
    return (this.#ofCharacters[code] ||= this.#add(String.fromCharCode(code)) + 1) - 1;
  }

  #ofPair(first: number, second: number): number {
    const pair = first << 16 | second;
    const number = this.#ofPairs.get(pair);
    return number >= 0 ? number : this.#ofPairs.add(pair, this.#add(String.fromCharCode(first, second)));
  }

  #add(term: string): number {
    return this.terms.push(term) - 1;
  }
}
