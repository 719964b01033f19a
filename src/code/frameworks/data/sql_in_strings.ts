/** SQL that any language holds in a string, and that of stored routines and views. */

import { accessesIn } from "../../languages/sql/accesses.ts";
import { LANGUAGES } from "../../languages/table.ts";
import { literalArguments } from "../../outline.ts";
import { SourceText } from "../../parsing/source_text.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { SqlStatements } from "./sql.ts";

const OPENING = /^[\s(]{0,200}(select|insert|update|delete|replace|merge|truncate|with)\b/i;
const SECOND_KEYWORD = /\s(from|into|set|table)\s/i;
/** "Select a file from disk" has none of these. */
const SQL_MARK = /[=*?_(]|\bwhere\b|\b(FROM|INTO|SET)\b/;
/** A statement in a log line or an error is not run. */
const PRINTS = /^(log\w*|debug\w*|info\w*|warn\w*|error\w*|trace|f?print\w*|write(line)?|\w*(Exception|Error))$/i;

export const sqlInStrings: Framework = {
  name: "SQL in strings",
  languages: ["sql", ...LANGUAGES.filter(({ scoping }) => scoping).map(({ name }) => name)],
  read(code) {
    const statements = new SqlStatements(code);
    for (const symbol of code.symbols) {
      const { value, line } = symbol.symbol;
      if (symbol.file.outline.language !== "sql") readStrings(code, statements, symbol);
      else if (typeof value === "string") {
        const source = new SourceText(value);
        statements.state({ sql: value, symbol, lineAt: (at) => line + source.lineAt(at) - 1 });
      }
    }
  },
};

function readStrings(code: Codebase, statements: SqlStatements, symbol: Declared): void {
  const { strings = [], uses = [] } = symbol.symbol;
  const isAnnotated = uses.some((use) =>
    use.form === "annotation" && literalArguments(use).some(([, text]) => OPENING.test(text))
  );
  if (!isAnnotated && !strings.some((text) => OPENING.test(text))) return;
  const isStatement = (sql: string): boolean =>
    OPENING.test(sql) && SECOND_KEYWORD.test(sql) &&
    (SQL_MARK.test(sql) ||
      (!/^\s*[A-Z][a-z]/.test(sql) && accessesIn(sql).some(({ tables }) => statements.isKnown(tables[0]!))));
  const found = new Map<string, number>();
  const consider = (argument: Expression, line: number): void => {
    const { items } = argument;
    for (const sql of items.length > 1 ? [items.map(({ text }) => text).join(" ")] : items[0]?.texts() ?? []) {
      if (isStatement(sql)) found.getOrInsert(sql, line);
    }
  };
  let isPrinted = false;
  uses.forEach(({ name, line, arguments: positional = [], named = [] }, index) => {
    const site = code.resolver.expression(index, symbol);
    if (PRINTS.test(name)) isPrinted ||= site.arguments.some(({ text }) => OPENING.test(text));
    else for (const value of [...positional, ...named.map(([, value]) => value)]) consider(site.sibling(value), line);
  });
  consider(code.valueOf(symbol), symbol.symbol.line);
  for (const [sql, line] of found) statements.state({ sql, symbol, lineAt: () => line });
  // A statement that is appended piece by piece is read as the function's strings in their order.
  const pieces = strings.slice(Math.max(0, strings.findIndex((text) => OPENING.test(text))));
  const isPieced = uses.some(({ name }) => /^(append\w*|WriteString)$/i.test(name)) || (found.size === 0 && !isPrinted);
  if (!isPieced || !isStatement(pieces.join(" "))) return;
  const line = uses.find(({ arguments: given }) => given?.includes(pieces[0]!))?.line ?? symbol.symbol.line;
  const sql = pieces.filter((piece) => /\s/.test(piece) || OPENING.test(piece)).join(" ");
  statements.state({ sql, symbol, lineAt: () => line, certainty: found.size > 0 ? "resolved" : "guessed" });
}
