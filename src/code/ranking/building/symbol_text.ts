/** Sorts the words in and around a symbol by what they say about it. */

import { literalArguments, type OutlineSymbol, type Use } from "../../outline.ts";
import type { OuterText } from "./shown_text.ts";

interface SymbolText {
  /** What its author says that it is: the comment's first line, API annotations, a constant's message and number. */
  summary: string;
  prose: string;
  /** The text of the page elements that trigger it, and the translations that it shows. */
  labels: string;
}

export const HAN = /\p{Script=Han}/u;
const CREDIT_LINE = /^[ \t]*(?:@(?:author|date|since|version|mbg\S*|create\w*)\b|created? by\b).*$/gim;
const MARKUP = /<\/?\w+>|@\w+:?/g;
const ERROR_NUMBER = /(?<![\w.])\d[\d_]{3,}\b/;
const PROSE_CHARS = 8_000;
const NO_TEXTS: readonly string[] = [];

export function textOfSymbol(symbol: OutlineSymbol, { titles, translations }: OuterText): SymbolText {
  const { kind, doc, comments = NO_TEXTS, strings = NO_TEXTS, labels = NO_TEXTS, uses } = symbol;
  const [lead, detail] = splitComment(doc);
  const summaries = lead ? [lead, ...titles] : [...titles];
  if (uses) addAnnotationTexts(uses, summaries);
  let prose = joined(detail, comments);
  if (kind === "constant") {
    for (const string of strings) if (HAN.test(string)) summaries.push(string);
    prose = joined(prose, strings.filter((string) => !HAN.test(string)));
    summaries.push(...ERROR_NUMBER.exec(symbol.signature) ?? NO_TEXTS);
  } else prose = joined(prose, strings);
  const summary = summaries.length > 1 ? [...new Set(summaries)].join("\n") : summaries[0] ?? "";
  return {
    summary: summary.slice(0, PROSE_CHARS),
    prose: prose.slice(0, PROSE_CHARS),
    labels: joined(joined("", labels), translations).slice(0, PROSE_CHARS),
  };
}

function joined(text: string, more: readonly string[]): string {
  return more.length === 0 ? text : `${text}\n${more.join("\n")}`;
}

/** A comment's first line, and the rest of it. */
function splitComment(comment: string): [string, string] {
  if (!/[\n@<]|^\s*c/i.test(comment)) return [comment.trim(), ""];
  const text = comment.replace(CREDIT_LINE, "").trim();
  const end = /^@(param|return|throws)/.test(text) ? 0 : `${text}\n`.indexOf("\n");
  return [text.slice(0, end).replace(MARKUP, " ").trim(), text.slice(end).replace(MARKUP, " ")];
}

/** Chinese in an annotation describes the symbol, unless it is an example or the description of a parameter. */
function addAnnotationTexts(uses: readonly Use[], texts: string[]): void {
  for (const use of uses) {
    if (use.form !== "annotation" || use.parameter !== undefined || !(use.arguments ?? use.named)) continue;
    if (/Param|Response/.test(use.name)) continue;
    for (const [name, text] of literalArguments(use)) if (name !== "example" && HAN.test(text)) texts.push(text);
  }
}
