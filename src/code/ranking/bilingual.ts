/** Collects the places where a KB says one thing in both Chinese and English, to learn translations from. */

import { isHanTerm, splitIdentifier, stem } from "../../text/tokens.ts";
import type { BilingualExample } from "./associations.ts";
import type { VocabularyBuilder } from "./vocabulary.ts";

/** A longer comment is an explanation, not a translation of the name. */
const LONGEST_TRANSLATION_TERMS = 40;

/** Two sets of examples: one with pairs of characters, and one with single characters, which would crowd them out. */
export class BilingualExamples {
  readonly pairs: BilingualExample[] = [];
  readonly characters: BilingualExample[] = [];
  readonly #vocabulary: VocabularyBuilder;
  readonly #seen = new Set<string>();
  readonly #wordsByName = new Map<string, number[]>();

  constructor(vocabulary: VocabularyBuilder) {
    this.#vocabulary = vocabulary;
  }

  /** `name` is an identifier or a short English text, and `terms` are those of its Chinese. */
  add(name: string, terms: readonly number[]): void {
    if (terms.length === 0 || terms.length > LONGEST_TRANSLATION_TERMS) return;
    const texts = this.#vocabulary.terms;
    if (!terms.some((term) => isHanTerm(texts[term]!))) return;
    // Copies of one field in every class that carries it are one piece of evidence.
    const key = name + String.fromCharCode(...terms);
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    const words = this.#wordsByName.getOrInsertComputed(name, () => {
      const parts = splitIdentifier(name).filter((part) => /^[a-z]{2}/.test(part));
      return [...new Set(parts.map((part) => this.#vocabulary.wordNumber(stem(part))))];
    });
    const han = terms.filter((term, at) => isHanTerm(texts[term]!) && terms.indexOf(term) === at);
    this.pairs.push({ words, chinese: han.filter((term) => texts[term]!.length === 2) });
    this.characters.push({ words, chinese: han.filter((term) => texts[term]!.length === 1) });
  }
}
