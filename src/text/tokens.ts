/**
 * Cuts Chinese, English and code into search terms. There is no dictionary: a segmenter cuts the same word
 * differently in a question and in a document, while characters and pairs of characters always agree.
 */

import { stemmer } from "stemmer";
import { foldText, standardCharacter } from "./variants.ts";

/** Receives terms in reading order. Han comes as character codes, so that an indexer need not make strings. */
export interface TermSink {
  /** A Han character, and the one directly before it or 0. Kana and Hangul count as Han. */
  han(code: number, previous: number): void;
  /** The place of a word, identifier or dotted name, for `termsOfName`. */
  name(text: string, start: number, end: number): void;
}

const [OTHER, HAN, LETTER, JOINER] = [0, 1, 2, 3];
/** Anything longer is a hash or encoded data, which nobody types. */
const LONGEST_TERM = 80;
/** V8 copies a shorter substring anyway. */
const SHORTEST_SLICE = 13;
const LONGEST_CACHED = 4 * LONGEST_TERM;
const CACHED_WORDS = 50_000;

const CHARACTER_KINDS = new Uint8Array(0x10000);
for (
  const [first, last, kind] of [
    [0x30, 0x39, LETTER],
    [0x41, 0x5a, LETTER],
    [0x5f, 0x5f, LETTER],
    [0x61, 0x7a, LETTER],
    [0x2d, 0x2e, JOINER],
    [0xc0, 0x1fff, LETTER], // The other alphabets, less × and ÷.
    [0xd7, 0xd7, OTHER],
    [0xf7, 0xf7, OTHER],
    [0x3041, 0x30fa, HAN],
    [0x3400, 0x9fff, HAN],
    [0xac00, 0xd7a3, HAN],
    [0xd840, 0xd8bf, HAN], // A rare Han character is two code units, so it is found as a pair.
    [0xdc00, 0xdfff, HAN],
  ] as const
) CHARACTER_KINDS.fill(kind, first, last + 1);

const IDENTIFIER_PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|[\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const NOT_ASCII = /[^ -~]/;
const LOWER_CASE_WORD = /^[a-z]+$/;
const SCRIPT_RUN = /\p{Script=Han}+|[^\p{Script=Han}]+/gu;
const CHINESE_QUESTION_WORDS = new RegExp(
  [
    // In "是怎么实现的" the verb only asks; the things asked about stand before it.
    "是?(?:怎么|怎样|如何|在哪[里儿]?)(?:实现|做)的?",
    "请问|为(?:什么|何)|怎么[样办]?|怎样|如何|什么样?|在?哪[里儿些个一]?",
    "多少|是不是|有没有|能不能|[吗呢啥]",
  ].join("|"),
  "g",
);
const ENGLISH_QUESTION_WORDS = new RegExp(
  `(?<![\\w.-])(?:${
    "how what when where which who whom whose why do does did is are was were be been can could should would " +
    "i we you a an the of to in on at for by with and or that this it there"
  })(?![\\w-]|\\.\\w)`.replaceAll(" ", "|"),
  "gi",
);

/** NFKC is slow, and changes no term in text that has only ASCII, common Han, and these marks. */
const MAY_FOLD = /[^\0-\x7f\u4e00-\u9fff\u2500-\u257f，。、：；！？（）【】《》「」“”‘’—→]/;

const cachedStem = memoized(stemOnce);
const cachedTerms = memoized(termsOfName);

/** `getHTTPStatus_v2` gives get, http, status, v, 2: lower case, not stemmed. */
export function splitIdentifier(identifier: string): string[] {
  if (LOWER_CASE_WORD.test(identifier)) return [identifier];
  // A pattern without Unicode classes is several times quicker.
  const parts: string[] = identifier.match(NOT_ASCII.test(identifier) ? IDENTIFIER_PART : ASCII_PART) ?? [];
  for (let at = 0; at < parts.length; at++) parts[at] = parts[at]!.toLowerCase();
  return parts;
}

/** The term under which a lower-case word is indexed. */
export function stem(word: string): string {
  return cachedStem(word);
}

export function isHanTerm(term: string): boolean {
  return CHARACTER_KINDS[term.charCodeAt(0)] === HAN;
}

/** A Han character or pair as one number, and 0 for any other term. */
export function hanKey(term: string): number {
  if (term.length === 0 || term.length > 2 || !isHanTerm(term)) return 0;
  return term.length === 1 ? term.charCodeAt(0) : term.charCodeAt(0) * 0x10000 + term.charCodeAt(1);
}

/** Walks the terms of `text`, with full-width forms and variants of Han characters folded. */
export function visitTerms(text: string, sink: TermSink): void {
  const folded = MAY_FOLD.test(text) ? text.normalize("NFKC") : text;
  let previous = 0;
  for (let index = 0; index < folded.length; index++) {
    const code = standardCharacter(folded.charCodeAt(index));
    const kind = CHARACTER_KINDS[code];
    // The second half of an emoji is no Han character.
    if (kind === HAN && (previous !== 0 || (code & 0xfc00) !== 0xdc00)) {
      sink.han(code, previous);
      previous = code;
      continue;
    }
    previous = 0;
    if (kind !== LETTER) continue;
    const end = endOfName(folded, index);
    sink.name(folded, index, end);
    index = end - 1;
  }
}

/** Every term of `text`, repeats included: Han characters and pairs, stems, and names both whole and split. */
export function tokenize(text: string): string[] {
  const terms: string[] = [];
  visitTerms(text, {
    han(code: number, previous: number): void {
      if (previous !== 0) terms.push(String.fromCharCode(previous, code));
      terms.push(String.fromCharCode(code));
    },
    name(folded: string, start: number, end: number): void {
      for (const term of cachedTerms(folded.slice(start, end))) terms.push(term);
    },
  });
  return terms;
}

/** The terms that a text has if it says `phrase`: its pairs of characters, and the stems of its names' parts. */
export function termsOfPhrase(phrase: string): string[] {
  if (LOWER_CASE_WORD.test(phrase)) return [stem(phrase)];
  return (phrase.match(SCRIPT_RUN) ?? []).flatMap((run) => {
    if (!isHanTerm(run)) return splitIdentifier(run).map(stem);
    return run.length === 1 ? run : tokenize(run).filter((term) => term.length > 1);
  });
}

/** What the spellings of a phrase share, whatever their spaces, letter case and endings. */
export function phraseKey(phrase: string): string {
  if (LOWER_CASE_WORD.test(phrase)) return stem(phrase);
  return (phrase.match(SCRIPT_RUN) ?? []).flatMap((run) => isHanTerm(run) ? run : splitIdentifier(run).map(stem)).join(
    "",
  );
}

/** A question with spaces in place of the words that only make it a question. */
function withoutQuestionWords(query: string): string {
  return foldText(query).replace(CHINESE_QUESTION_WORDS, " ").replace(ENGLISH_QUESTION_WORDS, " ");
}

/** The distinct terms of a question. Question words are dropped, unless there is nothing else. */
export function queryTerms(query: string): string[] {
  const terms = tokenize(withoutQuestionWords(query));
  return [...new Set(terms.length > 0 ? terms : tokenize(query))];
}

function stemOnce(word: string): string {
  return word.length > 2 && LOWER_CASE_WORD.test(word) ? stemmer(word) : word;
}

/** A name runs on over a dot or hyphen that has a letter or digit on both sides. */
function endOfName(text: string, start: number): number {
  let end = start + 1;
  for (let index = end; index < text.length; index++) {
    const kind = CHARACTER_KINDS[text.charCodeAt(index)];
    if (kind === LETTER) end = index + 1;
    else if (kind !== JOINER || index > end) break;
  }
  return end;
}

/** A copy to keep, because a slice would keep its whole text alive. */
export function detached(slice: string): string {
  if (slice.length < SHORTEST_SLICE) return slice;
  if (slice.length > LONGEST_CACHED) return slice.split("").join("");
  // Quicker, and gives one byte to a character even when the text has two.
  const codes = new Array<number>(slice.length);
  for (let at = 0; at < slice.length; at++) codes[at] = slice.charCodeAt(at);
  return String.fromCharCode.apply(null, codes);
}

/** Keeps up to `most` results, and then starts again. */
export function memoized<Result>(compute: (word: string) => Result, most = CACHED_WORDS): (slice: string) => Result {
  const results = new Map<string, Result>();
  return (slice) => {
    let result = results.get(slice);
    if (result !== undefined) return result;
    if (results.size >= most) results.clear();
    const word = detached(slice);
    result = compute(word);
    if (word.length <= LONGEST_CACHED) results.set(word, result);
    return result;
  };
}

/** `v2.7.5`, `ERR-1002` and `spring.redis.host` match as typed, and by their pieces. */
export function termsOfName(name: string): readonly string[] {
  if (!/[.-]/.test(name)) return name.length <= LONGEST_TERM ? termsOfIdentifier(name) : [];
  const terms = new Set<string>();
  for (const piece of name.split(/[.-]/)) for (const term of cachedTerms(piece)) terms.add(term);
  if (name.length <= LONGEST_TERM) {
    terms.add(name.toLowerCase());
    for (const version of name.match(/\d+(?:\.\d+)+/g) ?? []) terms.add(version);
  }
  return [...terms];
}

/** Joined without its underscores, `order_item` equals `orderItem`, and `1_002_003` equals `1002003`. */
function termsOfIdentifier(identifier: string): string[] {
  const parts = splitIdentifier(identifier);
  if (parts.length < 2) return parts.length === 0 ? [] : [stem(parts[0]!)];
  const whole = parts.join("");
  const terms = [whole];
  const stemmed = stemOnce(whole);
  if (stemmed !== whole) terms.push(stemmed);
  for (const part of parts) {
    const term = stem(part);
    if (!terms.includes(term)) terms.push(term);
  }
  return terms;
}
