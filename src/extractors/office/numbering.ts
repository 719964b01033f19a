/** The numbers that Word prints in front of list items and headings. */

import { LARGEST_SPELT } from "../list_markers.ts";

const CHINESE_FORMAT = /:numFmt \w+:val="(?:chineseCounting|japaneseCounting|taiwaneseCounting)/;
/** Private characters, put around a number that is to be written in Chinese. */
const [OPEN, CLOSE] = ["\ue002", "\ue003"];
const MARKED = new RegExp(`${OPEN}(\\d+)${CLOSE}`, "g");
const DIGITS = "零一二三四五六七八九";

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
