/** Finds the tables and columns that SQL statements read and write. It goes by clauses, and accepts any dialect. */

import type { Access } from "../../facts/fact.ts";
import { dottedName, isIdentifier, type Token, tokensOf } from "./tokens.ts";

export interface SqlAccess {
  /** More than one if a column has no qualifier and the query joins several. */
  tables: string[];
  column?: string;
  access: Access;
  /** Where it is named in the text. */
  at: number;
}

interface Table {
  /** Empty for a subquery, a common table expression or a name that the program fills in. */
  name: string;
  alias: string;
  at: number;
  isWritten: boolean;
}

interface Query {
  parent: Query | undefined;
  tables: Table[];
  columns: { qualifier: string; name: string; at: number; isWritten: boolean }[];
  /** What `delete a from …` names. */
  deleted: string[];
}

type Clause = "none" | "select" | "from" | "update" | "into" | "delete" | "columns" | "set" | "condition";

/** Where the reader is, at one depth of subqueries. */
interface Place {
  query: Query;
  clause: Clause;
  /** How many brackets and CASE expressions are open. */
  brackets: number;
  cases: number;
  expectsTable: boolean;
}

const KEYWORDS = new Set(
  ("select from where and or not in is null like ilike between exists case when then else end as on using join inner " +
    "left right full outer cross natural straight_join lateral group order by having limit offset fetch first next rows " +
    "only top distinct all any some union intersect except minus asc desc nulls last insert into values value update set " +
    "delete replace merge matched truncate table with recursive returning for duplicate conflict do nothing ignore " +
    "true false interval over partition separator escape regexp binary collate div mod force use index dual sysdate " +
    "rownum current_date current_time current_timestamp default begin declare if loop while return new member of empty")
    .split(" "),
);
/** Keywords that are common column names too. */
const ALSO_COLUMNS = /^(value|first|last|next|top|member|index)$/;
const CLAUSES: Record<string, Clause> = {
  where: "condition",
  on: "condition",
  group: "condition",
  order: "condition",
  having: "condition",
  limit: "condition",
  returning: "condition",
  values: "condition",
  join: "from",
  straight_join: "from",
  set: "set",
};
const MAX_NESTING = 50;
const MAX_TABLES = 100;

/** `table` is that of a fragment such as `status = ? and id > ?`, which names none. */
export function accessesIn(sql: string, table?: string): SqlAccess[] {
  const reader = new QueryReader([...tokensOf(sql)].filter(({ kind }) => kind !== "comment"));
  reader.read(undefined, 0, table);
  return reader.queries.flatMap(resolveQuery).sort((a, b) => a.at - b.at);
}

class QueryReader {
  readonly queries: Query[] = [];
  readonly #tokens: Token[];
  readonly #commonTables = new Set<string>();
  #at = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  /** Reads to the end, or in a subquery to its closing bracket. */
  read(parent: Query | undefined, nesting: number, table?: string): void {
    const place: Place = {
      query: this.#begin(parent),
      clause: table ? "condition" : "none",
      brackets: 0,
      cases: 0,
      expectsTable: false,
    };
    if (table) place.query.tables.push({ name: table, alias: "", at: -1, isWritten: false });
    while (this.#at < this.#tokens.length) {
      const token = this.#tokens[this.#at++]!;
      const { query, clause, expectsTable } = place;
      if (token.keyword === ")" && place.brackets === 0 && parent) return;
      if (token.keyword === "(" && /^(select|with)$/.test(this.#keyword(0)) && nesting < MAX_NESTING) {
        this.read(query, nesting + 1);
        if (expectsTable) this.#addTable(query, "", token, false);
        place.expectsTable = false;
      } else if (token.kind === "symbol") this.#symbol(place, token.keyword);
      else if (expectsTable && this.#isTableName(token)) {
        this.#table(query, token, clause !== "from" || (query.deleted[0] === "" && query.tables.length === 0));
        place.expectsTable = false;
      } else if (!this.#opensClause(place, token.keyword) && isIdentifier(token)) this.#name(place, token);
    }
  }

  #begin(parent: Query | undefined): Query {
    const query = { parent, tables: [], columns: [], deleted: [] };
    this.queries.push(query);
    return query;
  }

  /** The keyword after (0) or before (-2) the token that has just been taken. */
  #keyword(offset: number): string {
    return this.#tokens[this.#at + offset]?.keyword ?? "";
  }

  #symbol(place: Place, symbol: string): void {
    const { clause } = place;
    if (symbol === "(") {
      place.brackets++;
      if (clause === "into" && !place.expectsTable) place.clause = "columns";
    } else if (symbol === ")") {
      place.brackets = Math.max(0, place.brackets - 1);
      if (clause === "columns") place.clause = "condition";
    } else if (symbol === ",") place.expectsTable = place.brackets === 0 && (clause === "from" || clause === "update");
    else if (symbol === ";") {
      Object.assign(place, {
        query: this.#begin(place.query.parent),
        clause: "none",
        brackets: 0,
        cases: 0,
        expectsTable: false,
      });
    }
  }

  #opensClause(place: Place, keyword: string): boolean {
    const [before, after] = [this.#keyword(-2), this.#keyword(0)];
    const enter = (clause: Clause, isNewQuery = false): true => {
      if (isNewQuery) place.query = this.#begin(place.query.parent);
      place.clause = clause;
      place.expectsTable = clause === "from" || clause === "update" || (clause === "into" && before !== "then");
      return true;
    };
    switch (keyword) {
      case "select":
        return enter("select", place.clause !== "none");
      case "from":
        // Not that of `extract(year from t)` or `is distinct from`.
        return place.brackets === 0 && (before !== "distinct" || place.clause === "select") && enter("from");
      case "using":
        return enter(after === "(" && this.#keyword(1) !== "select" ? "condition" : "from");
      case "update":
        if (before === "key" || before === "do" || after === "set") return enter("set");
        return before !== "for" && before !== "on" && enter("update", true);
      case "insert":
      case "replace":
      case "merge":
      case "truncate":
        return before === "then" ? enter("into") : after !== "(" && enter("into", true);
      case "delete":
        if (before === "then" || before === "on") return true;
        enter("delete", true);
        if (after === "from") place.query.deleted.push("");
        return true;
      case "case":
      case "end":
        place.cases = Math.max(0, place.cases + (keyword === "case" ? 1 : -1));
        return true;
      default:
        return Object.hasOwn(CLAUSES, keyword) && !/^(none|columns)$/.test(place.clause) && enter(CLAUSES[keyword]!);
    }
  }

  /** A table may be called `order`, `member` or `user`, so only a few words are ruled out. */
  #isTableName(token: Token): boolean {
    return token.kind === "parameter" ||
      (isIdentifier(token) &&
        !/^(into|ignore|table|only|lateral|low_priority|or|replace|select|set|where)$/.test(token.keyword));
  }

  #table(query: Query, first: Token, isWritten: boolean): void {
    const tokens = this.#tokens;
    const { parts, next } = dottedName(tokens, this.#at - 1);
    this.#at = next;
    let name = parts.at(-1)!;
    // In `${prefix}order` and `order_${month}`, the program fills in a part of the name.
    for (
      ;
      tokens[this.#at]?.start === tokens[this.#at - 1]!.end && /^(parameter|word)$/.test(tokens[this.#at]!.kind);
      this.#at++
    ) {
      name += tokens[this.#at]!.text;
    }
    const isFunction = !isWritten && tokens[this.#at]?.keyword === "(";
    const isTable = /^[\p{L}_][\p{L}\p{N}_$]*$/u.test(name) && !isFunction && !/^dual$/i.test(name) &&
      !this.#commonTables.has(name.toLowerCase());
    this.#addTable(query, isTable ? name : "", first, isWritten);
  }

  #addTable(query: Query, name: string, first: Token, isWritten: boolean): void {
    if (this.#tokens[this.#at]?.keyword === "as") this.#at++;
    const next = this.#tokens[this.#at];
    const hasAlias = isIdentifier(next) && !KEYWORDS.has(next.keyword);
    if (hasAlias) this.#at++;
    const alias = (hasAlias ? next.text : name).toLowerCase();
    if (query.tables.length < MAX_TABLES) query.tables.push({ name, alias, at: first.start, isWritten });
  }

  #name({ query, clause, brackets, cases }: Place, first: Token): void {
    const tokens = this.#tokens;
    const before = tokens[this.#at - 2];
    const { parts, next } = dottedName(tokens, this.#at - 1);
    const after = tokens[next]?.keyword;
    this.#at = next;
    if (clause === "none" && (after === "as" || after === "(")) this.#commonTables.add(first.text.toLowerCase());
    const isKeyword = parts.length === 1 && KEYWORDS.has(first.keyword) &&
      !(ALSO_COLUMNS.test(first.keyword) && /^(,|=|\)|from)$/.test(after ?? ""));
    if (clause === "delete" && !isKeyword) query.deleted.push(first.text.toLowerCase());
    if (isKeyword || after === "(" || !/^(select|columns|set|condition)$/.test(clause) || parts.at(-1) === "*") return;
    const followsValue = before !== undefined &&
      (before.kind === "symbol" ? before.keyword === ")" : !KEYWORDS.has(before.keyword) || before.keyword === "end");
    const isAlias = before?.keyword === "as" || before?.keyword === "::" || (clause === "select" && followsValue);
    if (isAlias || (brackets > 0 && after === "from") || (first.keyword === "key" && after === "update")) return;
    const isWritten = clause === "columns" || (clause === "set" && brackets === 0 && cases === 0 && after === "=");
    query.columns.push({
      qualifier: parts.at(-2)?.toLowerCase() ?? "",
      name: parts.at(-1)!,
      at: first.start,
      isWritten,
    });
  }
}

function resolveQuery(query: Query): SqlAccess[] {
  const changed = new Set(query.tables.filter(({ alias }) => query.deleted.includes(alias)));
  const columns = query.columns.flatMap(({ qualifier, name, at, isWritten }): SqlAccess[] => {
    const written = query.tables.filter((table) => table.isWritten);
    const candidates = qualifier ? qualified(query, qualifier) : isWritten ? written.slice(0, 1) : query.tables;
    if (isWritten && candidates[0]) changed.add(candidates[0]);
    const tables = [...new Set(candidates.map((table) => table.name))].filter(Boolean);
    return tables.length > 0 ? [{ tables, column: name, access: isWritten ? "writes" : "reads", at }] : [];
  });
  const tables = query.tables.filter(({ name, at }) => name && at >= 0).map((table): SqlAccess => {
    const isWritten = changed.size > 0 ? changed.has(table) : table.isWritten;
    return { tables: [table.name], access: isWritten ? "writes" : "reads", at: table.at };
  });
  return [...tables, ...columns];
}

function qualified(query: Query | undefined, qualifier: string): Table[] {
  if (!query) return [];
  const table = query.tables.find(({ alias, name }) => alias === qualifier || name.toLowerCase() === qualifier);
  return table ? [table] : qualified(query.parent, qualifier);
}
