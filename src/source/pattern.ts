/** What a search looks for, in one line and ignoring case. */

import type { Pace } from "../base/pace.ts";
import { Needle } from "./needle.ts";
import type { Requirement } from "./trigrams.ts";

export interface Pattern {
  required: Requirement;
  /** Something that every matching line holds. */
  needle: Needle | undefined;
  /** A line matches if it holds the needle. */
  isNeedle?: boolean;
  /** Lines so long that a match over much of one would have been missed. It counts up as they are met. */
  longLines?: number;
  /** Where a match starts, or -1. It is a promise only if it had to rest. */
  find(line: string, pace: Pace): number | Promise<number>;
}

export function literalPattern(text: string): Pattern {
  const lower = text.toLowerCase();
  const needle = new Needle(text);
  const isNeedle = needle.isWhole && !text.includes("\n");
  return { required: text, needle, isNeedle, find: (line) => line.toLowerCase().indexOf(lower) };
}

/** A literal in any of its spellings. */
export function anyLiteralPattern(texts: readonly string[]): Pattern {
  const patterns = texts.map((text) => text.toLowerCase());
  return {
    required: { any: [...texts] },
    needle: undefined,
    find: (line) => Math.max(...patterns.map((text) => line.toLowerCase().indexOf(text))),
  };
}
