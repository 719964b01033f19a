import { firstAtLeast } from "../../text/sorted.ts";
import type { StringColumn } from "../structure/columns.ts";
import type { InvertedIndex } from "./inverted_index.ts";
import type { PinyinUse } from "./pinyin.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** All that ranking needs at query time, as plain data. Symbols and files have the structure's numbers. */
export interface RankingSnapshot {
  vocabulary: Vocabulary;
  /** The symbol that each item of `symbols` stands for, in ascending order. */
  symbolIds: Uint32Array;
  symbols: InvertedIndex;
  files: InvertedIndex;
  /** From a Chinese term to words of identifiers, and back. */
  translations: InvertedIndex;
  /** How many symbols use each term themselves, and how many are ranked at all. */
  documentFrequencies: Uint32Array;
  rankedCount: number;
  /** How likely each symbol is to be an answer, whatever the question. */
  priors: Float32Array;
  frontEnd: Uint8Array;
  /** The enums, classes of constants, and fields whose comment lists their values. */
  valueLists: Uint32Array;
  /** For each symbol, the messages that it holds or raises, one to a line. */
  messages: StringColumn;
  pinyin: PinyinUse;
  glossary: string[][];
  domains: { path: string; files: Uint32Array }[];
  warnings: string[];
}

/** The item that stands for a symbol in `symbols`, or -1 for one that is not ranked. */
export function itemOfSymbol({ symbolIds }: RankingSnapshot, id: number): number {
  const item = firstAtLeast(symbolIds, id);
  return symbolIds[item] === id ? item : -1;
}
