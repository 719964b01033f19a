/** SQL that any language holds in a string. */

import { accessesIn } from "../../languages/sql/accesses.ts";
import { has, type OutlineSymbol, type Use } from "../../outline.ts";
import { UNKNOWN_TEXT } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { symbolFilter } from "../../resolving/symbol_filter.ts";
import { addTo, type Declared, isCallable } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { hasLiteralArgument } from "../literals.ts";
import { joinPieces, type SqlPiece, SqlStatements } from "./sql.ts";

const OPENING = /^[\s(]{0,200}(select|insert|update|delete|replace|merge|truncate|with|from)\b/i;
const SECOND_KEYWORD = /\s(from|into|set|table)\s/i;
/** "Select a file from disk" has none of these. */
const SQL_MARK = /[=*?_(]|\bwhere\b|\b(FROM|INTO|SET)\b/;
/** JPQL and HQL may leave out the select list. */
const BARE_FROM = /^\s{0,200}from\s+(\w+)/i;
const CLAUSE = /^\s{0,200}(from|where|and|or|left|right|inner|join|order|group)\b/i;
/** A statement in a log line or an error is not run. */
const PRINTS = /^(log\w*|debug\w*|info\w*|warn\w*|error\w*|trace|f?print\w*|write(line)?|\w*(Exception|Error))$/i;
const APPENDS = /^(append\w*|WriteString)$/i;

export function sqlInStrings(languages: readonly string[]): Framework {
  return { name: "SQL in strings", isGeneric: true, languages, read };
}

function read(code: Codebase): void {
  const statements = new SqlStatements(code);
  const stated = new Set(code.factsOnThisSide("table", "consumes").map(({ symbol }) => symbol));
  for (const symbol of mayHoldSql(code.files)) {
    if (hasSqlString(symbol.symbol) || !stated.has(symbol)) readStrings(code, statements, symbol);
  }
}

const mayHoldSql = symbolFilter((symbol) => hasSqlString(symbol) || (symbol.uses?.some(isAnnotatedWithSql) ?? false));

function hasSqlString({ strings }: OutlineSymbol): boolean {
  return strings?.some((text) => OPENING.test(text)) ?? false;
}

function isAnnotatedWithSql(use: Use): boolean {
  return use.form === "annotation" && hasLiteralArgument(use, OPENING);
}

function isStatement(statements: SqlStatements, sql: string): boolean {
  const entity = BARE_FROM.exec(sql)?.[1];
  if (entity) return statements.isEntity(entity);
  if (!OPENING.test(sql) || !SECOND_KEYWORD.test(sql)) return false;
  return SQL_MARK.test(sql) ||
    (!/^\s*[A-Z][a-z]/.test(sql) && namesKnownTable(statements, sql));
}

function namesKnownTable(statements: SqlStatements, sql: string): boolean {
  return accessesIn(sql).some(({ tables }) => statements.isKnown(tables[0]!));
}

function readStrings(code: Codebase, statements: SqlStatements, symbol: Declared): void {
  const { strings = [], uses = [], endLine } = symbol.symbol;
  const found = new Map<string, SqlPiece[]>();
  const note = (pieces: SqlPiece[]): void => {
    const { sql } = joinPieces(pieces);
    if (isStatement(statements, sql)) found.getOrInsert(sql, pieces);
  };
  const consider = (argument: Expression, line: number): void => {
    const { items, value } = argument;
    // Only a text that is written on the spot has its lines here.
    const lastLine = typeof value === "string" || has(value, "parts") ? endLine : line;
    const texts = items.length > 1 ? [items.map(({ text }) => text).join(" ")] : items[0]?.texts() ?? [];
    for (const text of texts) note([{ text, line, lastLine }]);
  };
  const builders = new Map<unknown, SqlPiece[]>();
  let isPrinted = false;
  uses.forEach(({ form, name, line, on, arguments: positional = [], named = [] }, index) => {
    const site = code.resolver.expression(index, symbol);
    const isBuilder = (form === "new" && /^String(Builder|Buffer)$/.test(site.name)) ||
      (APPENDS.test(name) && on !== undefined);
    if (isBuilder && positional.length > 0) {
      const root = site.receivers.at(-1)!;
      const text = site.arguments[0]!.text + (/line|ln$/i.test(name) ? " " : "");
      addTo(builders, root.use ?? JSON.stringify(root.value), { text, line, lastLine: line });
    } else if (PRINTS.test(name)) isPrinted ||= site.arguments.some(({ text }) => OPENING.test(text));
    else for (const value of [...positional, ...named.map(([, value]) => value)]) consider(site.sibling(value), line);
  });
  consider(code.valueOf(symbol), symbol.symbol.line);
  // Clauses are often collected apart, for a query and for its count.
  const built = [...builders.values()].map((pieces) =>
    pieces.filter(({ text }, at) => at > 0 || text !== UNKNOWN_TEXT)
  );
  const isQuery = ([first]: SqlPiece[]): boolean => OPENING.test(first?.text ?? "");
  const clauses = built.filter((pieces) => !isQuery(pieces) && CLAUSE.test(pieces[0]?.text ?? ""))
    .flatMap((pieces) => [{ ...pieces[0]!, text: " " }, ...pieces]);
  built.filter(isQuery).forEach((pieces, index) => note(index === 0 ? [...pieces, ...clauses] : pieces));
  for (const pieces of found.values()) statements.state({ ...joinPieces(pieces), symbol });
  if (found.size > 0 || isPrinted || !isCallable(symbol)) return;
  // It is put together in some other way, so the function's strings are read in their order.
  const sql = strings.slice(Math.max(0, strings.findIndex((text) => OPENING.test(text))))
    .filter((piece) => /\s/.test(piece) || OPENING.test(piece)).join(" ");
  if (isStatement(statements, sql) && namesKnownTable(statements, sql)) {
    statements.state({ sql, symbol, lineAt: () => symbol.symbol.line, certainty: "guessed", onlyKnown: true });
  }
}
