/** The tables and columns that DDL defines. */

import type { Framework } from "../framework.ts";

export const sqlSchema: Framework = {
  name: "SQL",
  isGeneric: true,
  languages: ["sql"],
  read(code) {
    for (const symbol of code.symbols) {
      const { kind, name } = symbol.symbol;
      if (kind === "table") code.provide("table", { key: name, symbol });
      if (kind === "column") code.provide("table", { key: `${symbol.parent!.symbol.name}.${name}`, symbol });
    }
  },
};
