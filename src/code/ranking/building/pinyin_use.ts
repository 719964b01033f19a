/** Finds out whether a KB names things in pinyin. */

import { splitIdentifier } from "../../../text/tokens.ts";
import type { FileOutline } from "../../outline.ts";
import { initialsOf, type PinyinUse, syllablesOf } from "../pinyin.ts";
import { PINYIN } from "../weights.ts";

const LEADING_HAN = /^[\u4e00-\u9fa5]{2,8}/;

/** A KB uses a spelling when the names of several fields and columns spell the start of their comment. */
export function findPinyinUse(outlines: readonly FileOutline[]): PinyinUse {
  const meanings = new Map<string, string>();
  for (const { symbols } of outlines) {
    for (const { kind, name, doc } of symbols) {
      if ((kind !== "field" && kind !== "column") || meanings.has(name)) continue;
      const chinese = LEADING_HAN.exec(doc)?.[0];
      if (chinese) meanings.set(name, chinese);
    }
  }
  const [bySyllables, byInitials] = [new Set<string>(), new Set<string>()];
  for (const [name, chinese] of meanings) {
    const letters = splitIdentifier(name).join("");
    // Spelling is slow, and the first letter rules out most names.
    if (letters[0] !== initialsOf(chinese[0]!)) continue;
    if (letters.length > 2 && initialsOf(chinese).startsWith(letters)) byInitials.add(letters);
    else if (letters.startsWith(syllablesOf(chinese.slice(0, 2)).join(""))) bySyllables.add(letters);
  }
  const least = Math.max(PINYIN.leastNames, meanings.size * PINYIN.leastShare);
  return { syllables: bySyllables.size >= least, initials: byInitials.size >= least };
}
