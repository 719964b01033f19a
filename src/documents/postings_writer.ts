/**
 * Makes a segment's postings. MiniSearch indexes the words: stems, identifiers and numbers. Han characters and pairs
 * are most of the terms and would triple its time, so they are sorted apart.
 */

import type { Pace } from "../base/pace.ts";
import { regrown } from "../base/with_room.ts";
import { NumberLists } from "../text/number_lists.ts";
import { TermNumbers } from "../text/term_numbers.ts";
import { type EntryWriter, HanText } from "./han_postings.ts";
import { MAX_COUNT, placeOfTerm, type Postings, termKey } from "./postings.ts";
import { WordBatch } from "./word_batch.ts";

/** A batch this small stays in the processor's cache. */
const BATCH_PASSAGES = 32;

/** Numbers only the words, and sets the Han characters aside. */
class WordNumbers extends TermNumbers {
  readonly hanText = new HanText();

  override han(code: number, previous: number): void {
    this.hanText.add(code, previous);
  }
}

export class PostingsWriter {
  readonly #words = new WordNumbers();
  readonly #batch = new WordBatch();
  /** Two numbers for each entry: a word, and then a passage that has it above a byte that says how often. */
  #wordEntries = new Uint32Array(256);
  #size = 0;
  #passageCount = 0;
  readonly #waiting: string[] = [];

  /** Passages are numbered in the order that they come. */
  add(text: string): void {
    this.#waiting.push(text);
  }

  /** Indexes the passages that were added. Each step takes them all, so that its tables stay in the processor's cache. */
  async flush(pace: Pace): Promise<void> {
    const words = new NumberLists();
    for (const text of this.#waiting.splice(0)) {
      if (pace.due) await pace.rest();
      this.#words.readInto(text, words);
      words.close();
      this.#words.hanText.endPassage();
    }
    for (let passage = 0; passage < words.count; passage++) {
      if (pace.due) await pace.rest();
      this.#batch.add(words.view(passage));
      if (++this.#passageCount % BATCH_PASSAGES === 0) this.#freezeBatch();
    }
  }

  async finish(pace: Pace): Promise<Postings> {
    await this.flush(pace);
    this.#freezeBatch();
    const words = this.#words.terms;
    const han = this.#words.hanText.sorted();
    const writeAll = async (writer: EntryWriter): Promise<void> => {
      if (pace.due) await pace.rest();
      this.#writeWords(writer);
      if (pace.due) await pace.rest();
      han.writeTo(writer, words.length);
    };
    const counter = new EntryCounter(this.#passageCount);
    for (const word of words) counter.declare(termKey(word));
    await writeAll(counter);
    const filler = new EntryFiller(counter);
    await writeAll(filler);
    return filler.postings;
  }

  #freezeBatch(): void {
    const first = this.#passageCount - this.#batch.passageCount;
    this.#batch.take((word, passage, count) => {
      if (this.#size === this.#wordEntries.length) this.#wordEntries = regrown(this.#wordEntries, this.#size + 2);
      this.#wordEntries[this.#size++] = word;
      this.#wordEntries[this.#size++] = (first + passage) << 8 | Math.min(count, MAX_COUNT);
    });
  }

  #writeWords(writer: EntryWriter): void {
    const items = this.#wordEntries;
    for (let at = 0; at < this.#size; at += 2) writer.add(items[at]!, items[at + 1]! >>> 8, items[at + 1]! & 0xff);
  }
}

/** The first pass, which finds how much room each term needs. */
class EntryCounter implements EntryWriter {
  /** By term number. */
  readonly keys: number[] = [];
  readonly frequencies: number[] = [];
  readonly #lastPassages: number[] = [];
  /** By passage, its number of distinct terms. */
  readonly lengths: Uint32Array;

  constructor(passageCount: number) {
    this.lengths = new Uint32Array(passageCount);
  }

  declare(key: number): void {
    this.keys.push(key);
    this.frequencies.push(0);
    this.#lastPassages.push(-1);
  }

  add(term: number, passage: number): void {
    if (this.#lastPassages[term] === passage) return;
    this.#lastPassages[term] = passage;
    this.frequencies[term]!++;
    this.lengths[passage]!++;
  }
}

/** The second pass, which puts each entry in its place. */
class EntryFiller implements EntryWriter {
  readonly postings: Postings;
  /** By term number: its latest entry, and that entry's passage. */
  readonly #lastEntries: Int32Array;
  readonly #lastPassages: Int32Array;

  constructor({ keys, frequencies, lengths }: EntryCounter) {
    const size = lengths.reduce((sum, length) => sum + length, 0);
    const starts = new Uint32Array(keys.length + 1);
    const terms = new Float64Array(keys).sort();
    this.postings = { terms, starts, passages: new Uint16Array(size), counts: new Uint8Array(size), lengths };
    const places = keys.map((key) => placeOfTerm(this.postings, key));
    places.forEach((place, term) => starts[place + 1]! += frequencies[term]!);
    for (let place = 0; place < keys.length; place++) starts[place + 1]! += starts[place]!;
    this.#lastEntries = new Int32Array(places.map((place) => starts[place]! - 1));
    this.#lastPassages = new Int32Array(keys.length).fill(-1);
  }

  add(term: number, passage: number, count: number): void {
    const { passages, counts } = this.postings;
    if (this.#lastPassages[term] === passage) {
      if (counts[this.#lastEntries[term]!]! < MAX_COUNT) counts[this.#lastEntries[term]!]!++;
      return;
    }
    const entry = ++this.#lastEntries[term]!;
    passages[entry] = this.#lastPassages[term] = passage;
    counts[entry] = count;
  }
}
