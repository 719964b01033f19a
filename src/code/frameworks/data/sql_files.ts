/** The routines, views and queries in SQL files: their tables, and the code that loads a query or calls a routine. */

import { literalArguments } from "../../outline.ts";
import { symbolFilter } from "../../resolving/symbol_filter.ts";
import { closestTo, type Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { joinPieces, SqlStatements } from "./sql.ts";

const FILE_NAME = /[^/\\:]{1,200}\.sql$/i;
const CALL = /^[\s{?=]{0,50}(?:call|exec|execute)\s+(?:\w+\.)?(\w+)/i;

const mayCallSql = symbolFilter(({ kind, strings }) =>
  kind !== "window" && (strings?.some((text) => /\.sql$/i.test(text) || CALL.test(text)) ?? false)
);

function withCode({ program }: Codebase): Declared[] {
  return program.symbolsIn("sql").filter(({ kind }) => kind === "function");
}

export const sqlFiles: Framework = {
  name: "SQL files",
  isGeneric: true,
  languages: ["sql"],
  read(code) {
    const statements = new SqlStatements(code);
    for (const symbol of withCode(code)) {
      statements.state({ ...joinPieces([{ text: String(symbol.symbol.value), line: symbol.symbol.line }]), symbol });
    }
  },
};

export function sqlFileCalls(languages: readonly string[]): Framework {
  return { name: "SQL files", isGeneric: true, languages, read: linkCalls };
}

function linkCalls(code: Codebase): void {
  const all = withCode(code);
  if (all.length === 0) return;
  const isDefined = ({ symbol }: Declared): boolean => /^create/i.test(symbol.signature);
  const queries = Map.groupBy(
    all.filter((each) => !isDefined(each)),
    ({ file }) => FILE_NAME.exec(file.outline.path)?.[0],
  );
  const routines = Map.groupBy(all.filter(isDefined), ({ symbol }) => symbol.name.toLowerCase());
  for (const from of mayCallSql(code.files)) {
    const { strings = [], uses } = from.symbol;
    for (const text of strings) {
      const named = /\.sql$/i.test(text)
        ? queries.get(FILE_NAME.exec(text)?.[0])
        : routines.get(CALL.exec(text)?.[1]?.toLowerCase() ?? "");
      if (!named) continue;
      const targets = closestTo(from.file, named.filter(({ file }) => file.repository === from.file.repository));
      const use = uses?.find((use) => literalArguments(use).some(([, each]) => each === text));
      const isOneFile = targets.every(({ file }) => file === targets[0]!.file);
      for (const to of targets) {
        code.program.link(from, to, "calls", use?.line ?? from.symbol.line, isOneFile ? "resolved" : "guessed");
      }
    }
  }
}
