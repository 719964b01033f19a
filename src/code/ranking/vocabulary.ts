/** Numbers the terms of a code base, so that everything else works on integers. */

import { TermNumbers } from "../../text/term_numbers.ts";
import { isHanTerm, splitIdentifier, stem } from "../../text/tokens.ts";
import { lowerBound, stringAt, type StringColumn, stringColumn } from "../structure/columns.ts";

export interface Vocabulary {
  terms: StringColumn;
  /** Term numbers in the order of their text. */
  sorted: Uint32Array;
  /** How often each Han character and pair was read. */
  counts: Uint32Array;
  characterCount: number;
}

/** The number of a term, or -1. */
export function termNumber({ terms, sorted }: Vocabulary, term: string): number {
  const at = lowerBound(sorted.length, (index) => stringAt(terms, sorted[index]!) < term);
  return at < sorted.length && stringAt(terms, sorted[at]!) === term ? sorted[at]! : -1;
}

export function termText({ terms }: Vocabulary, term: number): string {
  return stringAt(terms, term);
}

export class VocabularyBuilder {
  readonly #numbers = new TermNumbers();
  readonly terms: readonly string[] = this.#numbers.terms;
  readonly #counts: number[] = [];
  readonly #declaredTerms = new Map<string, readonly number[]>();
  readonly #nameTerms = new Map<string, readonly number[]>();

  /** The terms of a text, repeats included. */
  read(text: string): number[] {
    const terms = Array.from(this.#numbers.read(text));
    while (this.#counts.length < this.terms.length) this.#counts.push(0);
    for (const term of terms) this.#counts[term]!++;
    return terms;
  }

  /** The terms of an identifier. Remembered, because names repeat far more than sentences do. */
  readName(name: string): readonly number[] {
    let terms = this.#nameTerms.get(name);
    if (!terms) this.#nameTerms.set(name, terms = this.read(name));
    return terms;
  }

  /** With each two parts in a row as one more term, which a phrase such as "shopping cart" matches. */
  readDeclaredName(name: string): readonly number[] {
    return this.#declaredTerms.getOrInsertComputed(name, () => {
      const parts = splitIdentifier(name).map(stem);
      const terms = this.readName(name);
      if (parts.length < 2) return terms;
      const pairs = parts.slice(1).map((part, at) => this.wordNumber(parts[at] + part));
      return terms.concat(pairs.filter((pair) => !terms.includes(pair)));
    });
  }

  wordNumber(word: string): number {
    return this.#numbers.ofWord(word);
  }

  finish(): Vocabulary {
    const { terms } = this;
    const counts = new Uint32Array(terms.map((term, number) => isHanTerm(term) ? this.#counts[number]! : 0));
    return {
      terms: stringColumn(terms),
      sorted: Uint32Array.from([...terms.keys()].sort((a, b) => terms[a]! < terms[b]! ? -1 : 1)),
      counts,
      characterCount: counts.reduce((sum, count, number) => terms[number]!.length === 1 ? sum + count : sum, 0),
    };
  }
}
