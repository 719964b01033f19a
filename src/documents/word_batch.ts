/**
 * Has MiniSearch index the words of a few passages, and reads its export. Kept live, its maps of maps would take many
 * times the memory of `Postings`, and be rebuilt from JSON at every start.
 */

import MiniSearch from "minisearch";

/**
 * MiniSearch's tree scans a node's children one by one. So it knows a word by its place among the batch's words, as one
 * of these fields and a short key over a few digits. That takes a third of the time of the word's own letters.
 */
const FIELDS = Array.from({ length: 16 }, (_, field) => String(field));
const KEY_RADIX = 4;

export class WordBatch {
  /** By place, the word's number. */
  #words: number[] = [];
  /** By word number: its place, or -1. */
  readonly #places: number[] = [];
  readonly #keys: string[] = [];
  /** By field, the keys of the passage at hand. */
  #tokens: string[][] = [];
  readonly #index = new MiniSearch<number>({
    fields: FIELDS,
    extractField: (passage, field) => field === "id" ? passage : field,
    tokenize: (field) => this.#tokens[Number(field)]!,
    processTerm: (key) => key,
  });

  get passageCount(): number {
    return this.#index.documentCount;
  }

  /** Adds a passage by its words' numbers, repeats included. */
  add(words: Uint32Array): void {
    const places = this.#places;
    const tokens = this.#tokens = FIELDS.map((): string[] => []);
    for (let at = 0; at < words.length; at++) {
      const word = words[at]!;
      while (places.length <= word) places.push(-1);
      if (places[word]! < 0) places[word] = this.#words.push(word) - 1;
      const key = Math.floor(places[word]! / FIELDS.length);
      tokens[places[word]! % FIELDS.length]!.push(this.#keys[key] ??= key.toString(KEY_RADIX));
    }
    this.#index.add(this.passageCount);
  }

  /** Gives `visit` each entry, a word's passages in order and numbered from 0, and empties the batch. */
  take(visit: (word: number, passage: number, count: number) => void): void {
    const { index, documentCount } = this.#index.toJSON();
    for (const [key, byField] of index) {
      const firstPlace = Number.parseInt(key, KEY_RADIX) * FIELDS.length;
      // Counted, since `for...in` over numbered keys is several times slower.
      for (let field = 0; byField[field]; field++) {
        const [word, counts] = [this.#words[firstPlace + field]!, byField[field]!];
        for (let passage = 0; passage < documentCount; passage++) {
          if (counts[passage]) visit(word, passage, counts[passage]!);
        }
      }
    }
    this.#index.removeAll();
    for (const word of this.#words) this.#places[word] = -1;
    this.#words = [];
  }
}
