/** The built-in lexicon: other ways to say a word, in Chinese and English. */

import { withRoom } from "../base/with_room.ts";
import { hashText } from "./hash.ts";
import { isHanTerm, phraseKey, stem } from "./tokens.ts";
import { FIT } from "./weights.ts";

export interface Synonym {
  text: string;
  fit: number;
  /** An English word with other meanings, or with the stem of another word, as "installment" has. */
  isAmbiguous?: boolean;
  /** It stands after the `~` of the word's own line. */
  isRelated?: boolean;
}

export interface LexiconEntry {
  synonyms: Synonym[];
  /** False for a word that only stands after a `~`. */
  isListed: boolean;
  /** It names a subject, such as 发票, where a general word, such as 删除, could be in any question. */
  isSubject: boolean;
}

/** How the lexicon has a key. Each is one bit. An opening is the first two of three or more Han characters. */
export const LISTED = { form: 1, related: 2, questionWord: 4, minorWord: 8, opening: 16 } as const;

type LexiconFiles = typeof import("./lexicon/files.ts");

interface Line {
  chinese: string[];
  english: string[];
  related: string[];
}

const LINE = /^[^#\n].*/gm;
const PLAIN_WORDS = /^[a-z ]+$/;
const BUCKETS = 2 ** 14;
const KIND_BITS = 5;

let loaded: Promise<Lexicon> | undefined;

/** One for each thread. */
export function loadLexicon(): Promise<Lexicon> {
  return loaded ??= import("./lexicon/files.ts").then((files) => new Lexicon(files));
}

/**
 * Every KB's worker holds one, so it keeps only the text and a table of offsets, and parses a line when it is asked
 * for. The table is made at the first question. A key is a `phraseKey`, but that of a question word is not stemmed.
 */
export class Lexicon {
  readonly #files: LexiconFiles;
  #text = "";
  #topicsEnd = 0;
  #table: KeyTable | undefined;

  constructor(files: LexiconFiles) {
    this.#files = files;
  }

  /** The sum of the ways in which a key is `LISTED`. */
  listingsOf(key: string): number {
    return this.#keys.kindsOf(key);
  }

  /** `written` tells apart English words that share a stem, as "author" and "authorize" do. */
  lookUp(key: string, written = key): LexiconEntry | undefined {
    const lines = this.#keys.offsetsOf(key, LISTED.form).map((offset) => ({ ...this.#lineAt(offset), offset }));
    const base = uninflected(written);
    const ofWord = lines.filter(({ english }) => english.some((form) => uninflected(form) === base));
    const senses = ofWord.length > 0 ? ofWord : lines;
    const [chineseFit, englishFit] = isHanTerm(key) ? [FIT.synonym, FIT.translation] : [FIT.translation, FIT.synonym];
    const synonyms: Synonym[] = [];
    for (const { chinese, english, related } of senses) {
      for (const text of chinese) if (text !== key) synonyms.push({ text, fit: chineseFit });
      for (const text of english) {
        const own = keyOf(text);
        if (own === key) continue;
        synonyms.push({ text, fit: englishFit, isAmbiguous: this.#keys.offsetsOf(own, LISTED.form).length > 1 });
      }
      for (const text of related) synonyms.push({ text, fit: FIT.related, isRelated: true });
    }
    for (const offset of this.#keys.offsetsOf(key, LISTED.related)) {
      const { chinese, english } = this.#lineAt(offset);
      for (const text of chinese.concat(english)) synonyms.push({ text, fit: FIT.relatedFrom });
    }
    const topics = senses.filter(({ offset }) => offset < this.#topicsEnd).length;
    return synonyms.length > 0
      ? { synonyms, isListed: senses.length > 0, isSubject: topics > 0 && 2 * topics >= senses.length }
      : undefined;
  }

  get #keys(): KeyTable {
    return this.#table ??= this.#index();
  }

  #index(): KeyTable {
    const { TOPICS, GENERAL, QUESTION_WORDS, MINOR_WORDS } = this.#files;
    this.#text = [...TOPICS, ...GENERAL, ""].join("\n");
    this.#topicsEnd = TOPICS.reduce((sum, { length }) => sum + length + 1, 0);
    const table = new KeyTable();
    for (const { 0: line, index: offset } of this.#text.matchAll(LINE)) {
      const { chinese, english, related } = parseLine(line);
      for (const form of chinese) table.add(form, LISTED.form, offset);
      for (const form of english) table.add(keyOf(form), LISTED.form, offset);
      for (const term of related) table.add(keyOf(term), LISTED.related, offset);
    }
    for (const word of wordsOf(QUESTION_WORDS)) table.add(word.replaceAll(" ", ""), LISTED.questionWord, 0);
    for (const word of wordsOf(MINOR_WORDS)) table.add(keyOf(word), LISTED.minorWord, 0);
    return table;
  }

  #lineAt(offset: number): Line {
    return parseLine(this.#text.slice(offset, this.#text.indexOf("\n", offset)));
  }
}

/** A chained hash table from a key to the offsets of its lines. It keeps a key's hash in place of its text. */
class KeyTable {
  /** The last entry of each bucket. Entries are numbered from 1. */
  readonly #heads = new Uint32Array(BUCKETS);
  #previous = new Uint32Array();
  #hashes = new Uint32Array();
  /** The offset, above `KIND_BITS` for the kind. */
  #values = new Uint32Array();
  #count = 0;

  add(key: string, kind: number, offset: number): void {
    if (key.length > 2 && isHanTerm(key)) this.add(key.slice(0, 2), LISTED.opening, 0);
    const hash = hashText(key);
    const value = offset << KIND_BITS | kind;
    const head = this.#heads[hash % BUCKETS]!;
    // Two forms of one line may have the same stem.
    if (this.#hashes[head] === hash && this.#values[head] === value) return;
    const entry = this.#heads[hash % BUCKETS] = ++this.#count;
    (this.#previous = withRoom(this.#previous, entry + 1))[entry] = head;
    (this.#hashes = withRoom(this.#hashes, entry + 1))[entry] = hash;
    (this.#values = withRoom(this.#values, entry + 1))[entry] = value;
  }

  kindsOf(key: string): number {
    const hash = hashText(key);
    let kinds = 0;
    for (let entry = this.#heads[hash % BUCKETS]!; entry > 0; entry = this.#previous[entry]!) {
      if (this.#hashes[entry] === hash) kinds |= this.#values[entry]!;
    }
    return kinds & (2 ** KIND_BITS - 1);
  }

  /** In ascending order. */
  offsetsOf(key: string, kind: number): number[] {
    const hash = hashText(key);
    const offsets: number[] = [];
    for (let entry = this.#heads[hash % BUCKETS]!; entry > 0; entry = this.#previous[entry]!) {
      if (this.#hashes[entry] === hash && this.#values[entry]! & kind) offsets.push(this.#values[entry]! >> KIND_BITS);
    }
    return offsets.reverse();
  }
}

/** A line is `Chinese forms | English forms ~ related terms`. */
function parseLine(line: string): Line {
  const [chinese, rest] = line.split(" | ");
  const [english, related] = rest!.split(" ~ ");
  return { chinese: chinese!.split(" "), english: english!.split(", "), related: related?.split(", ") ?? [] };
}

function wordsOf(text: string): string[] {
  return text.match(LINE)!.map(parseLine).flatMap(({ chinese, english }) => chinese.concat(english));
}

/** `phraseKey`, by a shorter way for the usual forms. */
function keyOf(form: string): string {
  return isHanTerm(form) ? form : PLAIN_WORDS.test(form) ? form.split(" ").map(stem).join("") : phraseKey(form);
}

/** Takes off less than the stemmer: only the endings of number and tense. */
function uninflected(word: string): string {
  return word.replace(/(?:ing|ed|e?s|e)$/, "").replace(/(.)\1$/, "$1").replace(/y$/, "i");
}
