/** Queries that are built from generated constants for tables and columns, as in jOOQ and QueryDSL. */

import type { Expression } from "../../resolving/expression.ts";
import type { SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";

export interface Metamodel {
  /** The table that an expression stands for. */
  tableOf(expression: Expression): string | undefined;
  /** "table.column" for a field or getter of such an expression. */
  columnOf(table: Expression, name: string): string | undefined;
}

const CHANGES = /^(insert|insertInto|update|delete|deleteFrom|mergeInto|truncate|newRecord|loadInto)$/;
const QUERIES =
  /^(from|selectFrom|(left|right|inner|cross|full)?(Outer)?[jJ]oin|fetch(One|Single|Optional|Count|Exists)?)$/;
/** They name the columns that they write. Of `set`, only the first argument does. */
const ASSIGNS = /^(set|setNull|columns|insertInto)$/;

export function importsFrom({ outline }: SourceFile, library: string): boolean {
  return outline.imports.some(({ from }) => from.startsWith(library));
}

export function readTypedQueries(code: Codebase, files: readonly SourceFile[], model: Metamodel): void {
  for (
    const symbol of files.filter(({ outline }) => outline.kind !== "generated").flatMap(({ declared }) => declared)
  ) {
    symbol.symbol.uses?.forEach(({ form, name, line }, index) => {
      const site = code.resolver.expression(index, symbol);
      if (form === "call" && (CHANGES.test(name) || QUERIES.test(name))) {
        for (const key of site.arguments.flatMap((argument) => model.tableOf(argument) ?? [])) {
          code.consume("table", { key, symbol, line, access: CHANGES.test(name) ? "writes" : "reads" });
        }
      }
      const key = form === "read" && site.receiver ? model.columnOf(site.receiver, name) : undefined;
      if (!key) return;
      const isWritten = site.takers.some((taker) =>
        ASSIGNS.test(taker.name) && (taker.name !== "set" || taker.argument(0)?.use === site.use)
      );
      code.consume("table", { key, symbol, line, access: isWritten ? "writes" : "reads" });
    });
  }
}
