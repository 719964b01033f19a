/** The numbers that Word prints in front of list items and headings. */

import type { MarkerKind } from "@firecrawl/anydoc-wasm";

const CHINESE_FORMAT = /:numFmt \w+:val="(?:chineseCounting|japaneseCounting|taiwaneseCounting)/;
/** Private characters, put around a number that is to be written in Chinese. */
const [OPEN, CLOSE] = ["\ue002", "\ue003"];
const MARKED = new RegExp(`${OPEN}(\\d+)${CLOSE}`, "g");
const DIGITS = "零一二三四五六七八九";
const ROMAN = Object.entries(
  { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 },
);
const LARGEST_SPELT = 999;

/** anydoc would print 第十二条 as 第12条. This marks such numbers in Word's numbering part, for `withChineseNumbers`. */
export function markChineseLevels(xml: string): string {
  return xml.split(/(?=<\w+:lvl )/).map((level) => {
    if (!CHINESE_FORMAT.test(level)) return level;
    const own = Number(/:ilvl="(\d)"/.exec(level)?.[1]) + 1;
    return level.replace(`%${own}`, `${OPEN}$&${CLOSE}`);
  }).join("");
}

export function withChineseNumbers(text: string): string {
  return text.replace(MARKED, (_, digits) => Number(digits) > LARGEST_SPELT ? digits : inChinese(digits));
}

function inChinese(digits: string): string {
  const spelt = [...digits].map((digit, index) =>
    DIGITS[Number(digit)] + (digit === "0" ? "" : ["", "十", "百"][digits.length - 1 - index]!)
  );
  return spelt.join("").replace(/^一十/, "十").replace(/(?<=.)零+$/, "");
}

function inRoman(number: number): string {
  const [letters, value] = ROMAN.find(([, value]) => value <= number) ?? [];
  return letters ? letters + inRoman(number - value!) : "";
}

export function markerOf(kind: MarkerKind, number: number): string {
  if (kind === "bullet") return "-";
  if (kind === "decimal" || number < 1 || number > LARGEST_SPELT) return `${number}.`;
  const inLetters = String.fromCharCode(97 + (number - 1) % 26).repeat(Math.ceil(number / 26));
  const lower = kind.endsWith("Roman") ? inRoman(number) : inLetters;
  return `${kind.startsWith("upper") ? lower.toUpperCase() : lower}.`;
}
