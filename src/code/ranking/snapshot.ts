import type { StringColumn } from "../structure/columns.ts";
import type { Postings } from "./postings.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** All that ranking needs at query time, as plain data. Symbols and files have the structure's numbers. */
export interface RankingSnapshot {
  vocabulary: Vocabulary;
  symbols: Postings;
  files: Postings;
  /** From a Chinese term to words of identifiers, and back. */
  translations: Postings;
  /** How many symbols use each term themselves, and how many are ranked at all. */
  spread: Uint32Array;
  rankedCount: number;
  /** How likely each symbol is to be an answer, whatever the question. */
  priors: Float32Array;
  frontEnd: Uint8Array;
  /** For each symbol, the messages that it holds or raises, one to a line. */
  messages: StringColumn;
  glossary: string[][];
  domains: { path: string; files: Uint32Array }[];
  warnings: string[];
}
