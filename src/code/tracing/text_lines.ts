/** Finds the lines of code that hold a word, and the symbol around each. */

import type { Pace } from "../../base/pace.ts";
import { literalPattern } from "../../source/pattern.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import type { Structure } from "../structure/structure.ts";
import { NO_SYMBOL } from "./subject.ts";

export interface Searched {
  structure: Structure;
  source: SourceIndex;
  pace: Pace;
  includeTests: boolean;
}

export interface CodeLine {
  path: string;
  line: number;
  text: string;
  /** Where in `text` the word starts. */
  column: number;
  /** -1 for a file without an outline. */
  file: number;
  id: number;
}

export interface LineQuery {
  literal: string;
  exact: Pick<RegExp, typeof Symbol.search>;
  limit: number;
  isWanted?(path: string): boolean;
}

/** `*total = 0`, `**options` and `--count;` start like comments, and are code. */
const COMMENT_LINE = /^\s*(\/\/|\/\*|\*+(?![\w(*])|#(?![{[\w])|--(?![\w.[\]]+;)|<!--|\{\/\*)/;
const CODE_AFTER_COMMENT = /^\s*(?:\/\*(?:(?!\*\/).)*)?\*\/\s*[^\s/]/;
const IMPORT_LINE =
  /^\s*(import\b(?!\()|from\s+\S+\s+import\b|(global\s+)?using\s+(static\s+)?[\w.= ]+;|use\s+[\w\\]+[\w\\{}, ]*;|package\s|namespace\s|export\s+(type\s+)?[{*]|#include)/;
const TRAILING_COMMENT = /\s(\/\/|#)\s/;
const LINE_CHARS = 160;
/** A longer line is minified code or data. */
const LONGEST_CODE_LINE = 20_000;

/**
 * Visits the lines that hold `literal` in any case and match `exact`, outside comments and documents.
 * Returns false if it gave up after `limit` lines.
 */
export async function visitLines(
  { structure, source, pace, includeTests }: Searched,
  { literal, exact, limit, isWanted }: LineQuery,
  visit: (line: CodeLine) => void,
): Promise<boolean> {
  const isCode = (path: string): boolean => {
    const kind = isWanted?.(path) === false ? undefined : source.kind(path);
    return kind === "hand-written" || (kind === "test" && includeTests) ||
      (kind === "generated" && structure.fileNumber(path) >= 0);
  };
  let left = limit;
  let last = { path: "", file: -1 };
  await source.search(literalPattern(literal), isCode, pace, ({ path, line, text }) => {
    const column = text.length > LONGEST_CODE_LINE ? -1 : text.search(exact);
    if (column >= 0 && !isCommentLine(text) && !TRAILING_COMMENT.test(text.slice(0, column))) {
      if (path !== last.path) last = { path, file: structure.fileNumber(path) };
      const { file } = last;
      visit({
        path,
        line,
        text,
        column,
        file,
        id: file < 0 ? NO_SYMBOL : symbolAround(structure, file, line, text.slice(0, column + literal.length)),
      });
    }
    return --left > 0;
  });
  return left > 0;
}

/** Several symbols may be declared on one line. `before` is that line up to the place in question. */
function symbolAround(structure: Structure, file: number, line: number, before: string): number {
  let id = structure.symbolAt(file, line);
  const isDeclaredHere = (symbol: number): boolean =>
    structure.fileOf(symbol) === file && structure.lineOf(symbol) === line;
  while (id > 0 && isDeclaredHere(id) && isDeclaredHere(id - 1) && !before.includes(structure.nameOf(id))) id--;
  return id;
}

/** A line without its indentation, clipped so that `column` shows. */
export function clippedLine(text: string, column = 0): string {
  if (text.trim().length <= LINE_CHARS) return text.trim();
  const start = Math.max(0, column - LINE_CHARS / 2);
  const rest = text.slice(start).trim();
  const clipped = rest.length > LINE_CHARS ? `${rest.slice(0, LINE_CHARS)}…` : rest;
  return (text.slice(0, start).trim() ? `…${clipped}` : clipped).toWellFormed();
}

function isCommentLine(text: string): boolean {
  return COMMENT_LINE.test(text) && !CODE_AFTER_COMMENT.test(text);
}

/** A line such as `* rate` goes on with a block comment if one is open in the lines `before`, and else is code. */
export function isCommentAfter(before: () => readonly string[], text: string): boolean {
  if (!isCommentLine(text)) return false;
  if (!/^\s*\*(?!\/)/.test(text)) return true;
  const last = before().findLast((line) => line.includes("/*") || line.includes("*/")) ?? "";
  return last.lastIndexOf("/*") > last.lastIndexOf("*/");
}

export function isImportLine(text: string): boolean {
  return IMPORT_LINE.test(text);
}

export function isInString({ text, column }: CodeLine): boolean {
  return /["'`]/.test(text.slice(0, column).replace(/\\./g, "").replace(/"[^"]*"|'[^']*'|`[^`]*`/g, ""));
}
