/** States what a piece of SQL reads and writes, for every framework that holds some. */

import type { Fact } from "../../facts/fact.ts";
import { accessesIn } from "../../languages/sql/accesses.ts";
import { addTo, type Declared, isType } from "../../resolving/program.ts";
import type { Certainty } from "../../structure/columns.ts";
import type { Codebase } from "../codebase.ts";

export interface SqlSource {
  sql: string;
  /** The symbol that holds or runs it. */
  symbol: Declared;
  /** The line of a position in `sql`. */
  lineAt(at: number): number;
  certainty?: Certainty;
  /** For a fragment such as `status = ?`: its table. */
  table?: string;
}

/** Make one after the entities are provided: it tells by them, and by DDL, which table has a column. */
export class SqlStatements {
  readonly #code: Codebase;
  /** By the name of the class, which queries in JPQL and HQL use. */
  readonly #entities = new Map<string, Fact[]>();
  /** By "table.field". */
  readonly #columnsByField = new Map<string, string>();
  readonly #tablesWithColumns = new Set<string>();

  constructor(code: Codebase) {
    this.#code = code;
    for (const fact of code.facts("table", "provides")) {
      const [table, column] = fact.key.toLowerCase().split(".");
      if (isType(fact.symbol)) addTo(this.#entities, fact.symbol.symbol.name, fact);
      if (column) this.#tablesWithColumns.add(table!);
      if (column) this.#columnsByField.set(`${table}.${fact.symbol.symbol.name}`, column);
    }
  }

  isKnown(table: string): boolean {
    return this.#code.providersOf("table", table).length > 0 || this.#entities.has(table);
  }

  state({ sql, symbol, lineAt, certainty, table }: SqlSource): void {
    for (const { tables, column, access, at } of accessesIn(sql, table)) {
      const names = tables.map((name) => this.#entities.get(name)?.[0]?.key ?? name);
      const claim = { symbol, line: lineAt(at), access, certainty };
      if (column === undefined) {
        this.#code.consume("table", { ...claim, key: names[0]! });
        continue;
      }
      const keys = names.map((name) =>
        `${name}.${this.#columnsByField.get(`${name.toLowerCase()}.${column}`) ?? column}`
      );
      const known = keys.filter((key) => this.#code.providersOf("table", key).length > 0);
      const possible = keys.length === 1
        ? keys
        : keys.filter((_, at) => !this.#tablesWithColumns.has(names[at]!.toLowerCase()));
      const chosen = known.length > 0 ? known : possible;
      for (const key of chosen) {
        this.#code.consume("table", { ...claim, key, ...chosen.length > 1 && { certainty: "guessed" } });
      }
    }
  }
}
