/** The routines, views and queries in SQL files: their tables, and the code that loads a query or calls a routine. */

import { literalArguments } from "../../outline.ts";
import { closestTo, type Declared } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { joinPieces, SqlStatements } from "./sql.ts";

const FILE_NAME = /[^/\\:]{1,200}\.sql$/i;
const CALL = /^[\s{?=]{0,50}(?:call|exec|execute)\s+(?:\w+\.)?(\w+)/i;

export const sqlFiles: Framework = {
  name: "SQL files",
  isGeneric: true,
  languages: ["sql"],
  read(code) {
    const withCode = code.symbols.filter(({ symbol }) => symbol.kind === "function");
    if (withCode.length === 0) return;
    const statements = new SqlStatements(code);
    for (const symbol of withCode) {
      statements.state({ ...joinPieces([{ text: String(symbol.symbol.value), line: symbol.symbol.line }]), symbol });
    }
    const isDefined = ({ symbol }: Declared): boolean => /^create/i.test(symbol.signature);
    const queries = Map.groupBy(
      withCode.filter((each) => !isDefined(each)),
      ({ file }) => FILE_NAME.exec(file.outline.path)?.[0],
    );
    const routines = Map.groupBy(withCode.filter(isDefined), ({ symbol }) => symbol.name.toLowerCase());
    for (const from of code.program.declared) {
      const { kind, strings = [], uses = [] } = from.symbol;
      for (const text of kind === "window" ? [] : strings) {
        const named = /\.sql$/i.test(text)
          ? queries.get(FILE_NAME.exec(text)?.[0])
          : routines.get(CALL.exec(text)?.[1]?.toLowerCase() ?? "");
        const targets = closestTo(
          from.file,
          named?.filter(({ file }) => file.repository === from.file.repository) ?? [],
        );
        const use = targets.length > 0
          ? uses.find((use) => literalArguments(use).some(([, each]) => each === text))
          : undefined;
        const isOneFile = targets.every(({ file }) => file === targets[0]!.file);
        for (const to of targets) {
          code.program.link(from, to, "calls", use?.line ?? from.symbol.line, isOneFile ? "resolved" : "guessed");
        }
      }
    }
  },
};
