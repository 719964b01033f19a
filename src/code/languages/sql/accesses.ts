/** Finds the tables and columns that SQL statements read and write. */

import type { Access } from "../../facts/fact.ts";
import { type Column, qualified, queriesIn, type Query, type Table } from "./queries.ts";

/** Other text in quotes is a string, or a name that the program fills in. */
const COLUMN = /^[\p{L}_][\p{L}\p{N}_$.]*$/u;

export interface SqlAccess {
  /**
   * More than one if a column has no qualifier and the query joins several. In JPQL, `join o.lines` gives the path
   * "Order.lines", and `o.buyer.name` the column "buyer.name".
   */
  tables: string[];
  column?: string;
  access: Access;
  /** Where it is named in the text. */
  at: number;
}

/** `table` is that of a fragment such as `status = ? and id > ?`, which names none. */
export function accessesIn(sql: string, table?: string): SqlAccess[] {
  return queriesIn(sql, table).flatMap(resolveQuery).sort((a, b) => a.at - b.at);
}

function resolveQuery(query: Query): SqlAccess[] {
  const changed = new Set(query.tables.filter(({ alias }) => query.deleted.includes(alias)));
  const columns = query.columns.flatMap((column): SqlAccess[] => {
    const { at, isWritten } = column;
    const [candidates, name] = placeOf(query, column);
    if (isWritten && candidates[0]) changed.add(candidates[0]);
    const tables = [...new Set(candidates.map((table) => table.name))].filter(Boolean);
    return tables.length > 0 && COLUMN.test(name)
      ? [{ tables, column: name, access: isWritten ? "writes" : "reads", at }]
      : [];
  });
  const tables = query.tables.filter(({ name, at }) => name && at >= 0).map((table): SqlAccess => {
    const isWritten = changed.size > 0 ? changed.has(table) : table.isWritten;
    return { tables: [table.name], access: isWritten ? "writes" : "reads", at: table.at };
  });
  return [...tables, ...columns];
}

/** The tables that may have a column, and its name there. */
function placeOf(query: Query, { parts, clause, isWritten }: Column): [Table[], string] {
  const name = parts.at(-1)!;
  if (parts.length > 1) {
    const first = qualified(query, parts[0]!);
    const table = first ?? qualified(query, parts.at(-2)!);
    return [table ? [table] : [], first ? parts.slice(1).join(".") : name];
  }
  const lower = name.toLowerCase();
  const isEntity = query.tables.some((table) =>
    table.alias === lower && /^\p{Lu}/u.test(table.name) && clause === "select"
  );
  if (isEntity || (clause === "order" && query.labels.has(lower))) return [[], name];
  return [isWritten ? query.tables.filter((table) => table.isWritten).slice(0, 1) : query.tables, name];
}
