/** The built-in lexicon: other ways to say a word, in Chinese and English. */

import { firstAtLeast } from "./sorted.ts";
import { isHanTerm, memoized, phraseKey } from "./tokens.ts";
import { foldText } from "./variants.ts";
import { FIT } from "./weights.ts";

export interface Synonym {
  text: string;
  fit: number;
  /** An English word with other meanings, or with the stem of another word, as "installment" has. */
  isAmbiguous?: boolean;
}

export interface LexiconEntry {
  synonyms: Synonym[];
  /** False for a word that only stands after a `~`. */
  isListed: boolean;
  /** It names a subject, such as 发票, where a general word, such as 删除, could be in any question. */
  isSubject: boolean;
}

type LexiconFiles = typeof import("./lexicon/files.ts");

const CONCEPT = /^[^#\n].*/gm;
const CACHED_ENTRIES = 256;
const OFFSETS = 2 ** 20;
/** These start the keys of a verb's first character, and of a related term. */
const [SHORTENED, RELATED] = ["…", "~"];

let loaded: Promise<Lexicon> | undefined;

/** One for each thread, read on first use. */
export function loadLexicon(): Promise<Lexicon> {
  return loaded ??= import("./lexicon/files.ts").then((files) => new Lexicon(files));
}

/** Every KB's worker holds one, so it keeps only the text and a sorted array, and parses a line when it is asked for. */
export class Lexicon {
  readonly #text: string;
  readonly #topicsEnd: number;
  /** For each term, the hash of its key times `OFFSETS`, plus the offset of its line. */
  readonly #index: Float64Array;
  readonly #questionWords: Set<string>;
  readonly #cachedEntry = memoized((key) => this.#entry(key), CACHED_ENTRIES);

  constructor(files: LexiconFiles) {
    const [topics, general, verbs] = [files.TOPICS, files.GENERAL, [files.VERBS]].map((texts) =>
      foldText(`${texts.join("\n")}\n`)
    );
    this.#text = topics! + general + verbs;
    this.#topicsEnd = topics!.length;
    const verbsStart = this.#text.length - verbs!.length;
    const index: number[] = [];
    for (const { 0: line, index: offset } of this.#text.matchAll(CONCEPT)) {
      const { forms, related } = parseConcept(line);
      const keys = [...forms.map(phraseKey), ...related.map((term) => RELATED + phraseKey(term))];
      if (offset >= verbsStart && forms[0]!.length <= 2) keys.push(SHORTENED + forms[0]![0]);
      for (const key of new Set(keys)) index.push(hashOf(key) * OFFSETS + offset);
    }
    this.#index = new Float64Array(index).sort();
    this.#questionWords = new Set(files.QUESTION_WORDS.match(CONCEPT)!.map((line) => line.trim().replaceAll(" ", "")));
  }

  /** `words` are in lower case, unstemmed, and joined without spaces. */
  isQuestionWord(words: string): boolean {
    return this.#questionWords.has(words);
  }

  /** `key` is a `phraseKey`. */
  has(key: string): boolean {
    return this.#linesWith(key).length + this.#linesWith(RELATED + key).length > 0;
  }

  lookUp(key: string): LexiconEntry | undefined {
    return this.has(key) ? this.#cachedEntry(key) : undefined;
  }

  #entry(key: string): LexiconEntry | undefined {
    const synonyms: Synonym[] = [];
    let [senses, topics] = [0, 0];
    for (const offset of this.#linesWith(key)) {
      const { forms, related } = this.#conceptAt(offset);
      const others = forms.map((text) => ({ text, own: phraseKey(text) })).filter(({ own }) => own !== key);
      // Two keys may share a hash.
      if (others.length === forms.length) continue;
      senses++;
      if (offset < this.#topicsEnd) topics++;
      for (const { text, own } of others) {
        const fit = isHanTerm(text) === isHanTerm(key) ? FIT.synonym : FIT.translation;
        synonyms.push({ text, fit, isAmbiguous: !isHanTerm(text) && this.#linesWith(own).length > 1 });
      }
      for (const text of related) synonyms.push({ text, fit: FIT.related });
    }
    for (const offset of this.#linesWith(RELATED + key)) {
      for (const text of this.#conceptAt(offset).forms) synonyms.push({ text, fit: FIT.relatedFrom });
    }
    return synonyms.length > 0
      ? { synonyms, isListed: senses > 0, isSubject: topics > 0 && 2 * topics >= senses }
      : undefined;
  }

  /** Speech shortens a verb to its first character. Gives all the forms of those verbs. */
  verbsShortenedTo(character: string): string[] {
    return this.#linesWith(SHORTENED + character).flatMap((offset) => this.#conceptAt(offset).forms);
  }

  #linesWith(key: string): number[] {
    const index = this.#index;
    const first = hashOf(key) * OFFSETS;
    const offsets: number[] = [];
    for (let at = firstAtLeast(index, first); index[at]! < first + OFFSETS; at++) offsets.push(index[at]! - first);
    return offsets;
  }

  #conceptAt(offset: number): ReturnType<typeof parseConcept> {
    return parseConcept(this.#text.slice(offset, this.#text.indexOf("\n", offset)));
  }
}

/** A line is `Chinese forms | English forms ~ related terms`. */
function parseConcept(line: string): { forms: string[]; related: string[] } {
  const [chinese = "", english = "", related = ""] = line.split(/[|~]/);
  const listed = (text: string, separator: string): string[] =>
    text.split(separator).map((form) => form.trim()).filter(Boolean);
  return { forms: [...listed(chinese, " "), ...listed(english, ",")], related: listed(related, ",") };
}

/** FNV-1a. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
