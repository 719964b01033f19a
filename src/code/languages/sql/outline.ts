/** SQL scripts: tables and columns with their comments, and views, routines and queries with their code. */

import type { Entry, Outline, OutlineSymbol } from "../../outline.ts";
import { addText, moduleName, oneLine, type SourceText, type Span } from "../../parsing/source_text.ts";
import { outlineWindows } from "../../parsing/windows.ts";
import { menuEntries } from "./menu_rows.ts";
import { isDefinition, type Statement, statementsOf } from "./statements.ts";
import { dottedName, isIdentifier, type Token, tokensOf } from "./tokens.ts";

const CONSTRAINT = /^(primary|unique|index|constraint|foreign|check|fulltext|spatial|like)$/;
const WITH_CODE = /^(view|procedure|proc|function|trigger|package|event)$/;
/** A file of queries that code loads has few. A longer one changes data. */
const MAX_QUERIES = 200;
const INSERT_CHARS = 5_000;
const BEFORE_NAME = /^(if|not|exists|only|body|column)$/;

export function outlineSql(source: SourceText, path = ""): Outline {
  const reader = new SchemaReader(source);
  const entries: Entry[] = [];
  let queries: Statement[] | undefined = [];
  for (const statement of statementsOf(source.text)) {
    reader.read(statement);
    for (const entry of menuEntries(source, statement)) entries.push(entry);
    if (queries && queries.length < MAX_QUERIES && isQuery(source, statement)) queries.push(statement);
    else queries = undefined;
  }
  for (const query of queries ?? []) reader.query(query, moduleName(path));
  const { symbols } = reader.symbols.length > 0 ? reader : outlineWindows(source);
  return { namespace: "", imports: [], symbols, ...entries.length > 0 && { entries } };
}

/** An insert of fixed values is a row of a dump. */
function isQuery(source: SourceText, { tokens }: Statement): boolean {
  const { keyword } = tokens[0]!;
  if (keyword !== "insert") return /^(select|with|update|delete|merge)$/.test(keyword);
  return tokensOf(source.of(spanOf(tokens)).slice(0, INSERT_CHARS)).some(({ kind, keyword }) =>
    kind === "parameter" || keyword === "select"
  );
}

class SchemaReader {
  readonly symbols: OutlineSymbol[] = [];
  readonly #source: SourceText;
  /** By "table" and "table.column", in lower case. */
  readonly #byName = new Map<string, OutlineSymbol>();

  constructor(source: SourceText) {
    this.#source = source;
  }

  read(statement: Statement): void {
    if (!isDefinition(statement)) return;
    const code = statement.tokens.filter(({ kind }) => kind !== "comment");
    const [first, second] = [code[0]?.keyword, code[1]?.keyword];
    if (statement.creates === "table" || (first === "alter" && second === "table")) this.#table(statement, code);
    else if (WITH_CODE.test(statement.creates)) this.#routine(statement, nameAfter(code, statement.creates).name);
    else if (first === "comment" && second === "on") {
      const parts = dottedName(code, 3).parts.slice(code[2]?.keyword === "column" ? -2 : -1);
      const symbol = this.#byName.get(parts.join(".").toLowerCase());
      if (symbol && code.at(-1)!.kind === "string") symbol.doc = commentOf(code.at(-1)!);
    }
  }

  /** It goes by the comment that sqlc and its like read, or else by its file. */
  query(statement: Statement, fileName: string): void {
    const name = statement.comments.map(({ text }) => /^:?name:? +([\w-]+)/.exec(text)?.[1]).findLast(Boolean);
    this.#routine(statement, name ?? fileName);
  }

  #table({ tokens, comments, creates }: Statement, code: Token[]): void {
    const source = this.#source;
    const { name, nameAt, next } = nameAfter(code, "table");
    const after = tokens.slice(next < code.length ? tokens.indexOf(code[next]!) : tokens.length);
    const { items, rest } = splitList(after, creates === "table");
    const columns = creates ? items : items.flatMap(addedColumn);
    if (!name || (!creates && columns.length === 0)) return;
    const parent = this.symbols.length;
    const table = source.symbol("table", name, -1, spanOf(code), nameAt);
    table.signature = `${creates ? "CREATE" : "ALTER"} TABLE ${name}`;
    table.doc = inlineComment(rest) || this.#docAbove(comments, table);
    this.#add(name, table);
    const notes = new Map(
      after.filter(({ kind }) => kind === "comment").map((note) => [source.lineAt(note.start), note.text]),
    );
    for (const item of columns) {
      const [first] = item;
      if (!isIdentifier(first) || isConstraint(item)) continue;
      const column = source.symbol("column", first.text, parent, spanOf(item));
      const commentAt = item.findLastIndex(({ keyword }, index) => index > 0 && keyword === "comment");
      const definition = source.of(spanOf(commentAt < 0 ? item : item.slice(0, commentAt)));
      column.signature = oneLine(definition.replace(/(character set|collate) \w+|[`"]/gi, ""));
      column.doc = inlineComment(item) || (notes.get(column.line) ?? "");
      this.#add(`${name}.${first.text}`, column);
    }
  }

  /** Its value is its code, from which the tables that it uses are read. */
  #routine({ tokens, comments }: Statement, name: string): void {
    const routine = this.#source.symbol("function", name, -1, spanOf(tokens));
    const text = this.#source.of(spanOf(tokens));
    routine.signature = oneLine(text.split("\n", 1)[0]!);
    routine.value = text;
    routine.doc = this.#docAbove(comments, routine);
    for (const { kind, text } of tokens) if (kind === "comment") addText(routine, "comments", text);
    addText(routine, "strings", oneLine(text, Infinity));
    this.symbols.push(routine);
  }

  /** The comments just above a statement, without the rules and headings that a dump writes. */
  #docAbove(comments: Token[], symbol: OutlineSymbol): string {
    const lines: string[] = [];
    let next = symbol.startLine;
    for (const { text, start, end } of comments.toReversed()) {
      if (this.#source.lineAt(end) < next - 1) break;
      next = this.#source.lineAt(start);
      if (/\p{L}/u.test(text) && !/^(table structure|records of|name:|!)/i.test(text)) lines.unshift(text);
    }
    if (lines.length > 0) symbol.startLine = next;
    return lines.join("\n");
  }

  #add(name: string, symbol: OutlineSymbol): void {
    this.symbols.push(symbol);
    this.#byName.set(name.toLowerCase(), symbol);
  }
}

/** MySQL's `KEY name (columns)` is an index. Other dialects allow a column named `key`. */
function isConstraint([first, ...rest]: Token[]): boolean {
  if (first?.keyword !== "key") return CONSTRAINT.test(first?.keyword ?? "");
  const open = rest.findIndex(({ keyword }) => keyword === "(");
  return open >= 0 && (open <= 1 || rest[open - 2]!.keyword === "using") && rest[open + 1]?.kind !== "number";
}

function spanOf(tokens: readonly Token[]): Span {
  return { start: tokens[0]!.start, end: tokens.at(-1)!.end };
}

function nameAfter(code: Token[], keyword: string): { name: string; nameAt: number; next: number } {
  let at = code.findIndex((token) => token.keyword === keyword) + 1;
  while (BEFORE_NAME.test(code[at]?.keyword ?? "")) at++;
  const { parts, next } = dottedName(code, at);
  return { name: parts.at(-1)!, nameAt: (code[at] ?? code[0]!).start, next };
}

/** The items between commas, without comments, and what follows the closing bracket. */
function splitList(tokens: Token[], isBracketed: boolean): { items: Token[][]; rest: Token[] } {
  if (isBracketed && tokens.find(({ kind }) => kind !== "comment")?.keyword !== "(") return { items: [], rest: [] };
  const items: Token[][] = [[]];
  let depth = isBracketed ? -1 : 0;
  for (const [index, token] of tokens.entries()) {
    if (token.kind === "comment" || (token.keyword === "(" && ++depth === 0)) continue;
    if (token.keyword === ")" && --depth < 0) return { items, rest: tokens.slice(index) };
    if (token.keyword === "," && depth === 0) items.push([]);
    else items.at(-1)!.push(token);
  }
  return { items, rest: [] };
}

/** The columns that one clause of an ALTER TABLE adds, or gives a new name. */
function addedColumn(clause: Token[]): Token[][] {
  const [verb, object] = clause.map(({ keyword }) => keyword);
  if (verb === "change") return [clause.slice(object === "column" ? 3 : 2)];
  if (verb === "rename" && object === "column") return [clause.slice(4)];
  if (verb !== "add") return [];
  const definition = clause.slice(clause.findIndex(({ keyword }, index) => index > 0 && !BEFORE_NAME.test(keyword)));
  return definition[0]?.keyword === "(" ? splitList(definition, true).items : definition.length > 1 ? [definition] : [];
}

function inlineComment(tokens: Token[]): string {
  const at = tokens.findLastIndex(({ keyword }) => keyword === "comment");
  const text = at < 0
    ? undefined
    : tokens.slice(at + 1, at + 3).find(({ kind }) => kind === "string" || kind === "name");
  return text ? commentOf(text) : "";
}

function commentOf({ text }: Token): string {
  return text.replace(/''|\\'/g, "'").replace(/(\\[rn])+/g, " ").trim();
}
