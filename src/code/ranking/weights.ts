/** Every number that decides the order of code results. docs/relevance.md names the systems that they were tuned on. */

import type { FileKind } from "../../source/file_kind.ts";
import type { SymbolKind } from "../outline.ts";

/** What one occurrence of a term counts, by where it stands. */
export const FIELD = {
  name: 2,
  summary: 2,
  /** The rest of the doc comment, comments inside, strings and labels. */
  prose: 1,
  /** The names that the code calls and reads. */
  code: 0.5,
  /** A class's fields, a table's columns. */
  members: 0.5,
  owner: 0.6,
  folder: 0.3,
  domain: 0.6,
  domainDocuments: 1,
};

/** What a term counts when it is carried along a link. */
export const CARRIED = {
  fromInterface: 2,
  fromInterfaceDetail: 0.5,
  fromCaller: 1.5,
  fromCallee: 0.4,
  fromConstant: 1,
  fromButton: 0.7,
  fromPage: 0.3,
  fromTable: 0.5,
};

export const FAN_IN = {
  /** Code with more callers is a utility, which none of them describes. */
  callers: 6,
  /** So is code with more links of any kind, whose callers need not be listed to know it. */
  links: 60,
  /** A callee with more links than this takes no share of its caller's summary. */
  callee: 18,
};

export const MESSAGE = {
  /** A match of this many characters is no accident. */
  convincingChars: 6,
  /** Values may be long, so the fixed text of a template with gaps counts this many times. */
  withGaps: 2,
  /** From this fit up, the question is that message. */
  recognised: 0.6,
};

export const SATURATION = {
  /** The count at which a term gives half of its full score: BM25's k1. */
  half: 1.4,
  /** BM25's b, and the usual number of terms, for a summary and for a body. */
  lengthEffect: 0.5,
  summaryTerms: 16,
  bodyTerms: 80,
  fileHalf: 3,
  fileTerms: 1_000,
  /** The most terms that the documents of a domain lend to its files. */
  topicTerms: 600,
};

export const KIND_PRIOR: Record<SymbolKind, number> = {
  method: 1,
  function: 1,
  window: 0.7,
  class: 0.8,
  component: 0.8,
  statement: 0.85,
  constructor: 0.7,
  module: 0.6,
  variable: 0.7,
  interface: 0.7,
  enum: 0.7,
  constant: 0.65,
  table: 0.6,
  field: 0,
  accessor: 0,
  column: 0,
};

export const FILE_PRIOR: Record<FileKind, number> = {
  "hand-written": 1,
  document: 0.6,
  test: 0.5,
  generated: 0.45,
  vendored: 0.3,
};

export const PRIOR = {
  /** A method without a body, whose implementation has the same words. */
  declaration: 0.7,
  dataClass: 0.75,
  /** Settings, data and markup, as opposed to a program in a language without a parser. */
  notCode: 0.65,
  /** A translation file, whose wording also stands with the code that shows it. */
  translations: 0.4,
  /** A field or column whose comment lists its values. Other fields only describe their class. */
  fieldWithValues: 0.4,
  /** Code that does nothing keeps this share; it reaches the whole at these many lines, and calls and reads. */
  noLogic: 0.65,
  fullLogicLines: 40,
  fullLogicUses: 30,
  /** Such as toString, which names every field. */
  boilerplate: 0.3,
  /** Pages repeat the words of every rule behind them, so they count this much unless the question asks for them. */
  frontEnd: 0.6,
};

export const QUERY = {
  /** A word that the code hardly uses is more often chatter than the subject, so idf counts only up to here. */
  maxIdf: 5,
  /** Code with this many Han characters to a symbol is commented in Chinese. */
  chineseCharacters: 1,
  /** What an English wording counts that has other meanings too. */
  ambiguous: 0.8,
  /** A loose wording that counts less than this is not looked for. */
  leastCredit: 0.2,
  /** A looser wording helps a score, but would mislead as a highlight. */
  spellingFit: 0.3,
};

export const RESULT = {
  /** The share of a score that comes from the whole file. */
  fileShare: 0.3,
  /** What a symbol gains from the best candidate that it calls or is called by. */
  fromLinkedMatch: 0.1,
  /** The gain when the question is, in whole, a message that the symbol raises, or that a constant holds. */
  message: 1.5,
  messageConstant: 0.5,
  /** A constant that holds a number is multiplied by this when the question asks for an amount. */
  askedAmount: 1.8,
  /** The prior of an enum or a commented field when the question asks for values or their meaning. */
  askedValues: 1.8,
  /** What it gains if its comment has the very words of the question. */
  valuesInOwnWords: 0.4,
  /** Each further symbol of one file is multiplied by this again. */
  sameFile: 0.85,
  /** Results under this share of the best score are left out. */
  cutOff: 0.25,
};

/** When code is strong evidence. */
export const STRONG = {
  /** How many of the best hits are rated. */
  hits: 5,
  /** A symbol that has a word this strongly has it in full. */
  fullStrength: 0.5,
  /** What a word counts when it is only elsewhere in the file, in an ambiguous wording, or, times its fit, in another. */
  inFile: 0.4,
  ambiguous: 0.5,
  loose: 0.9,
  /** What a test, generated code, settings or data count. */
  outsideProgram: 0.6,
  /** A subject that none of the hits has takes this much of its share from the coverage. */
  unmatchedSubject: 0.5,
  /** The least that must be left. Code is written in English, so English words match by accident more often. */
  inChinese: 0.35,
  inEnglish: 0.5,
  /** Or the coverage is at least `besideKeywords`, and with `keywords` times theirs it comes to `confirmed`. */
  besideKeywords: 0.2,
  keywords: 2,
  confirmed: 1.35,
};

export const PINYIN = {
  /** A KB names things in pinyin if this many of its commented fields show it, and this share of them. */
  leastNames: 3,
  leastShare: 0.01,
  fit: 0.8,
  twoLetters: 0.5,
};

export const LEARNING = {
  rounds: 4,
  /** Added to a term's count, so that one chance co-occurrence makes no strong association. */
  smoothing: 1,
  minStrength: 0.12,
  perTerm: 3,
  /** The strength at which a translation fits half as well as a certain one. */
  half: 0.2,
};
