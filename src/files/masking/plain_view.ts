/** A text as its reader sees it. Editors put tags and escapes between a name and its value, and inside both. */

import type { Dialect } from "./dialect.ts";
import { matchAt } from "./reading.ts";

export interface PlainView {
  text: string;
  /** Where a stretch of the view stands in the file. Ask in the order of the text. */
  origin(start: number, end: number): [start: number, end: number];
}

interface Edit {
  /** Where its replacement ends in the view. */
  end: number;
  isRemoval: boolean;
  /** How much longer the file is than the view, up to there. */
  shift: number;
}

const UNICODE_ESCAPE = /\\u(?<hex>[\da-f]{4})/gi;
const MARKUP = new RegExp(
  String.raw`</?(?:font|span|strong|code|mark|em|[biu])(?: [^<>\n]{0,1000})?>|\\(?<escaped>[_*#!.-])|` +
    String.raw`&#(?:x(?<hex>[\da-f]{4})|(?<decimal>\d{5}));`,
  "gi",
);
const FIRST_CJK = 0x3000;

/** Undefined where the view would be the text itself. */
export function plainView(text: string, dialect: Dialect): PlainView | undefined {
  if (dialect === "code") return;
  const edits: Edit[] = [];
  let [view, done, shift] = ["", 0, 0];
  const pattern = dialect === "text" ? MARKUP : UNICODE_ESCAPE;
  for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) {
    const { 0: whole, index, groups } = match;
    const { hex, decimal, escaped = "" } = groups!;
    const code = hex ? parseInt(hex, 16) : Number(decimal);
    if (code < FIRST_CJK) continue;
    const seen = code ? String.fromCharCode(code) : escaped;
    view += text.slice(done, index) + seen;
    done = index + whole.length;
    edits.push({ end: view.length, isRemoval: seen === "", shift: shift += whole.length - seen.length });
  }
  if (edits.length === 0) return;
  let passed = 0;
  const inFile = (at: number, isEnd: boolean): number => {
    // A tag just after a secret is no part of it.
    const isBefore = ({ end, isRemoval }: Edit): boolean => end < at || (end === at && !(isEnd && isRemoval));
    while (passed < edits.length && isBefore(edits[passed]!)) passed++;
    return at + (edits[passed - 1]?.shift ?? 0);
  };
  return { text: view + text.slice(done), origin: (start, end) => [inFile(start, false), inFile(end, true)] };
}
