/** Spells Chinese words as names in pinyin do: 客户 as kehu, ke_hu or kh. */

import pinyin from "tiny-pinyin";
import type { QuestionWord } from "../../text/question_reader.ts";
import type { Wording } from "../../text/wordings.ts";
import { stem } from "../../text/tokens.ts";
import { PINYIN } from "./weights.ts";

/** Which spellings a KB's names are known to use. */
export interface PinyinUse {
  syllables: boolean;
  initials: boolean;
}

const HAN_WORD = /^[\u4e00-\u9fa5]{2,8}$/;
const syllables = new Map<string, string>();

export function syllablesOf(word: string): string[] {
  return Array.from(word, (one) => syllables.getOrInsertComputed(one, () => pinyin.convertToPinyin(one, "", true)));
}

export function initialsOf(word: string): string {
  return syllablesOf(word).map((syllable) => syllable[0]).join("");
}

/** Adds to each Chinese word its spellings, alone and together with the word before or after it. */
export function withPinyin(words: readonly QuestionWord[], use: PinyinUse): readonly QuestionWord[] {
  const spellers = [
    ...use.syllables ? [(text: string): string => syllablesOf(text).join("")] : [],
    ...use.initials ? [initialsOf] : [],
  ];
  const textAt = (at: number): string =>
    words[at]?.role !== "extra" && HAN_WORD.test(words[at]?.text ?? "") ? words[at]!.text : "";
  return spellers.length === 0 ? words : words.map((word, at) => {
    if (!textAt(at)) return word;
    const texts = new Set([word.text, textAt(at - 1) + word.text, word.text + textAt(at + 1)]);
    const spelt = spellers.flatMap((spell) => [...texts].map(spell)).map((name): Wording => (
      name.length > 2
        ? { terms: [stem(name)], fit: PINYIN.fit, sense: "same" }
        : { terms: [name], fit: PINYIN.twoLetters, sense: "ambiguous" }
    ));
    if (use.syllables) {
      spelt.push({ terms: [...new Set(syllablesOf(word.text).map(stem))], fit: PINYIN.fit, sense: "same" });
    }
    return { ...word, wordings: [...word.wordings, ...spelt] };
  });
}
