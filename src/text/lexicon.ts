/** The built-in lexicon: other ways to say a word, in Chinese and English. */

import { isHanTerm, phraseKey } from "./tokens.ts";
import { foldText } from "./variants.ts";
import { FIT } from "./weights.ts";

export interface Synonym {
  text: string;
  fit: number;
}

export interface LexiconEntry {
  synonyms: Synonym[];
  /** It names a subject, such as 发票, where a general word, such as 删除, could be in any question. */
  isSubject: boolean;
}

const CONCEPT = /^[^#\n].*/gm;
const OFFSETS = 2 ** 20;

let loaded: Promise<Lexicon> | undefined;

/** One for each thread, read on first use. */
export function loadLexicon(): Promise<Lexicon> {
  return loaded ??= import("./lexicon/files.ts").then((files) =>
    new Lexicon(files.TOPICS.join("\n"), files.GENERAL.join("\n"), files.QUESTION_WORDS)
  );
}

/** Every KB's worker holds one, so it keeps only the text and a sorted array, and parses a line when it is asked for. */
export class Lexicon {
  readonly #text: string;
  readonly #topicsEnd: number;
  /** For each form, the hash of its key times `OFFSETS`, plus the offset of its line. */
  readonly #index: Float64Array;
  readonly #questionWords: Set<string>;

  constructor(topics: string, general: string, questionWords: string) {
    const foldedTopics = foldText(topics);
    this.#text = `${foldedTopics}\n${foldText(general)}\n`;
    this.#topicsEnd = foldedTopics.length;
    const index: number[] = [];
    for (const { 0: line, index: offset } of this.#text.matchAll(CONCEPT)) {
      for (const form of parseConcept(line).forms) index.push(hashOf(phraseKey(form)) * OFFSETS + offset);
    }
    this.#index = Float64Array.from(new Set(index)).sort();
    this.#questionWords = new Set(questionWords.match(CONCEPT)!.map((line) => line.trim().replaceAll(" ", "")));
  }

  /** `words` are in lower case, unstemmed, and joined without spaces. */
  isQuestionWord(words: string): boolean {
    return this.#questionWords.has(words);
  }

  /** `key` is a `phraseKey`. */
  lookUp(key: string): LexiconEntry | undefined {
    const index = this.#index;
    const first = hashOf(key) * OFFSETS;
    let at = 0;
    for (let end = index.length; at < end;) {
      const middle = (at + end) >>> 1;
      if (index[middle]! < first) at = middle + 1;
      else end = middle;
    }
    let entry: LexiconEntry | undefined;
    for (; index[at]! < first + OFFSETS; at++) {
      const offset = index[at]! - first;
      const { forms, related } = parseConcept(this.#text.slice(offset, this.#text.indexOf("\n", offset)));
      const others = forms.filter((form) => phraseKey(form) !== key);
      if (others.length === forms.length) continue;
      entry ??= { synonyms: [], isSubject: true };
      entry.isSubject &&= offset < this.#topicsEnd;
      for (const text of others) {
        entry.synonyms.push({ text, fit: isHanTerm(text) === isHanTerm(key) ? FIT.synonym : FIT.translation });
      }
      for (const text of related) entry.synonyms.push({ text, fit: FIT.related });
    }
    return entry;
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
