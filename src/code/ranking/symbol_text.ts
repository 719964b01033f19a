/** Sorts the words in and around a symbol by what they say about it. */

import { literalArguments, type OutlineSymbol } from "../outline.ts";
import type { Route } from "../structure/columns.ts";
import type { VocabularyBuilder } from "./vocabulary.ts";

export interface SymbolText {
  name: readonly number[];
  /** What its author says that it is: the comment's first line, API annotations, a constant's message and number. */
  summary: readonly number[];
  prose: readonly number[];
  code: readonly number[];
  /** The text of the page elements that trigger it, and the translations that it shows. */
  labels: readonly number[];
}

/** What other files say for a symbol. */
interface OuterText {
  routes: readonly Route[];
  titles?: readonly string[];
  translations?: readonly string[];
}

export const HAN = /\p{Script=Han}/u;
const CREDIT_LINE = /^[ \t]*(?:@(?:author|date|since|version|mbg\S*|create\w*)\b|created? by\b).*$/gim;
const MARKUP = /<\/?\w+>|@\w+:?/g;
const ERROR_NUMBER = /(?<![\w.])\d[\d_]{3,}\b/;
const PROSE_CHARS = 8_000;
const NONE: readonly number[] = [];
const NO_TEXTS: readonly string[] = [];

export function readSymbol(
  symbol: OutlineSymbol,
  { routes, titles = NO_TEXTS, translations = NO_TEXTS }: OuterText,
  vocabulary: VocabularyBuilder,
): SymbolText {
  const [lead, detail] = splitComment(symbol.doc);
  const summaries = new Set([lead, ...annotationTexts(symbol), ...titles]);
  const prose = [detail, ...symbol.comments ?? NO_TEXTS];
  for (const string of symbol.strings ?? NO_TEXTS) {
    if (symbol.kind === "constant" && HAN.test(string)) summaries.add(string);
    else prose.push(string);
  }
  if (symbol.kind === "constant") summaries.add(ERROR_NUMBER.exec(symbol.signature)?.[0] ?? "");
  const code: number[] = [];
  const names = new Set(symbol.uses?.filter(({ form }) => form !== "type").map(({ name }) => name));
  for (const { path } of routes) names.add(path);
  for (const supertype of symbol.supertypes ?? NO_TEXTS) names.add(supertype);
  for (const name of names) for (const term of vocabulary.readName(name)) code.push(term);
  const read = (texts: Iterable<string>): readonly number[] => {
    const text = [...texts].join("\n").slice(0, PROSE_CHARS);
    return text.trim() ? vocabulary.read(text) : NONE;
  };
  return {
    name: vocabulary.readDeclaredName(symbol.name),
    summary: read(summaries),
    prose: read(prose),
    code,
    labels: read([...symbol.labels ?? NO_TEXTS, ...translations]),
  };
}

/** A comment's first line, and the rest of it. */
function splitComment(comment: string): [string, string] {
  if (!comment) return ["", ""];
  const text = comment.replace(CREDIT_LINE, "").trim();
  const end = /^@(param|return|throws)/.test(text) ? 0 : `${text}\n`.indexOf("\n");
  return [text.slice(0, end).replace(MARKUP, " ").trim(), text.slice(end).replace(MARKUP, " ")];
}

/** Chinese in an annotation describes the symbol, unless it is an example or the description of a parameter. */
function annotationTexts({ uses = [] }: OutlineSymbol): string[] {
  return uses
    .filter(({ form, name, parameter }) =>
      form === "annotation" && parameter === undefined && !/Param|Response/.test(name)
    )
    .flatMap(literalArguments)
    .flatMap(([name, text]) => name !== "example" && HAN.test(text) ? text : []);
}
