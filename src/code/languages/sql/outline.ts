/** SQL: tables and columns with their comments, inline as in MySQL or by COMMENT ON as in PostgreSQL and Oracle. */

import type { Outline, OutlineSymbol } from "../../outline.ts";
import { oneLine, type SourceText, type Span } from "../../parsing/source_text.ts";
import { outlineWindows } from "../../parsing/windows.ts";

const NAME = String.raw`[\p{L}\p{N}_$.\x60"\[\]]+`;
const STRING = String.raw`'((?:[^'\\]|\\[^]|'')*)'`;
const CREATE_TABLE = new RegExp(String.raw`^[ \t]*create\s+table\s+(?:if\s+not\s+exists\s+)?(${NAME})\s*\(`, "gimu");
const COMMENT_ON = new RegExp(String.raw`^[ \t]*comment\s+on\s+(table|column)\s+(${NAME})\s+is\s+${STRING}`, "gimu");
const INLINE_COMMENT = new RegExp(String.raw`\bcomment\s*=?\s*${STRING}`, "i");
const COLUMN = new RegExp(String.raw`^((?:\s|--.*\n|/\*[^]*?\*/)*)(${NAME})`, "u");
const TOKEN = new RegExp(String.raw`${STRING}|--.*|/\*[^]*?\*/|[(),;]`, "g");
const CONSTRAINT = /^(primary|unique|key|index|constraint|foreign|check|fulltext|spatial|like)$/i;
const OPTIONS = new RegExp(String.raw`(?:${STRING}|[^;'\n]|\n(?!\s*(?:\n|create\b|comment\s+on\b))){0,2000}`, "iy");

export function outlineSql(source: SourceText): Outline {
  const symbols: OutlineSymbol[] = [];
  const byName = new Map<string, OutlineSymbol>();
  let readTo = 0;
  for (const { 0: opening, 1: written, index } of source.text.matchAll(CREATE_TABLE)) {
    if (index < readTo) continue;
    const definitions = splitDefinitions(source.text, index + opening.length);
    OPTIONS.lastIndex = readTo = definitions.at(-1)!.end;
    const options = OPTIONS.exec(source.text)?.[0].trimEnd() ?? "";
    const parent = symbols.length;
    const table = source.symbol("table", nameParts(written!).at(-1)!, -1, {
      start: index,
      end: readTo + options.length,
    });
    table.signature = `CREATE TABLE ${table.name}`;
    table.doc = inlineComment(options);
    symbols.push(table);
    byName.set(table.name.toLowerCase(), table);
    for (const span of definitions) {
      const column = readColumn(source, span, parent);
      if (!column) continue;
      symbols.push(column);
      byName.set(`${table.name}.${column.name}`.toLowerCase(), column);
    }
  }
  for (const [, what, name, comment] of source.text.matchAll(COMMENT_ON)) {
    const parts = nameParts(name!).slice(what!.toLowerCase() === "table" ? -1 : -2);
    const symbol = byName.get(parts.join(".").toLowerCase());
    if (symbol) symbol.doc = unescaped(comment!);
  }
  return symbols.length > 0 ? { namespace: "", imports: [], symbols } : outlineWindows(source);
}

/** The items between a table's brackets. */
function splitDefinitions(text: string, start: number): Span[] {
  const spans: Span[] = [];
  let depth = 1;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
    depth += token[0] === "(" ? 1 : token[0] === ")" ? -1 : 0;
    if (depth === 0 || token[0] === ";") return [...spans, { start, end: token.index }];
    if (depth > 1 || token[0] !== ",") continue;
    spans.push({ start, end: token.index });
    start = token.index + 1;
  }
  return [...spans, { start, end: text.length }];
}

function readColumn(source: SourceText, span: Span, parent: number): OutlineSymbol | undefined {
  const [, lead, name] = COLUMN.exec(source.of(span)) ?? [];
  if (!name || CONSTRAINT.test(name)) return undefined;
  const start = span.start + lead!.length;
  const definition = source.text.slice(start, span.end).trimEnd();
  const column = source.symbol("column", nameParts(name).at(-1)!, parent, { start, end: start + definition.length });
  column.doc = inlineComment(definition);
  column.signature = oneLine(definition.replace(INLINE_COMMENT, "").replace(/(character set|collate) \w+|[`"]/gi, ""));
  return column;
}

function inlineComment(text: string): string {
  return unescaped(INLINE_COMMENT.exec(text)?.[1] ?? "");
}

function unescaped(literal: string): string {
  return literal.replace(/''|\\'/g, "'").replace(/(\\[rn])+/g, " ").trim();
}

function nameParts(written: string): string[] {
  return written.replace(/[`"[\]]/g, "").split(".");
}
