/** Reads SQL into queries, each with the tables and columns that it names. It goes by clauses, and accepts any dialect. */

import { dottedName, isIdentifier, type Token, tokensOf } from "./tokens.ts";

export interface Table {
  /** Empty for a subquery, a common table expression or a name that the program fills in. */
  name: string;
  alias: string;
  at: number;
  isWritten: boolean;
}

export interface Column {
  parts: string[];
  at: number;
  clause: Clause;
  isWritten: boolean;
}

export interface Query {
  parent: Query | undefined;
  tables: Table[];
  columns: Column[];
  /** The names that its select list gives, in lower case. */
  labels: Set<string>;
  /** What `delete a from …` names. */
  deleted: string[];
}

type Clause = "none" | "select" | "from" | "update" | "into" | "delete" | "columns" | "set" | "condition" | "order";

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
  group: "order",
  order: "order",
  having: "order",
  limit: "condition",
  returning: "condition",
  values: "condition",
  join: "from",
  straight_join: "from",
  set: "set",
};
/** A table may be called `order`, `member` or `user`, so only a few words are ruled out. */
const NO_TABLE =
  /^(into|ignore|table|only|lateral|low_priority|or|replace|select|update|delete|insert|set|where|fetch|left|right|inner|join)$/;
const BUILT_IN = /^(dual|information_schema|performance_schema|pg_catalog)$/i;
const UNIT = /^(second|minute|hour|day|week|month|quarter|year)$/;
const MAX_NESTING = 50;
const MAX_TABLES = 100;

/** `table` is that of a fragment, which names none. */
export function queriesIn(sql: string, table?: string): Query[] {
  const reader = new QueryReader(sql);
  reader.read(undefined, 0, table);
  return reader.queries;
}

class QueryReader {
  readonly queries: Query[] = [];
  readonly #sql: string;
  readonly #tokens: Token[];
  readonly #commonTables = new Set<string>();
  #at = 0;

  constructor(sql: string) {
    this.#sql = sql;
    this.#tokens = tokensOf(sql).filter(({ kind }) => kind !== "comment").toArray();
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
      if (token.keyword === "(" && this.#startsSubquery(clause) && nesting < MAX_NESTING) {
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

  /** A common table expression may also change data. */
  #startsSubquery(clause: Clause): boolean {
    return (clause === "none" ? /^(select|with|insert|update|delete)$/ : /^(select|with)$/).test(this.#keyword(0));
  }

  #begin(parent: Query | undefined): Query {
    const query = { parent, tables: [], columns: [], labels: new Set<string>(), deleted: [] };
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
      case "value":
        return place.clause === "into" && enter("condition");
      case "with":
        return place.clause === "from" && enter("condition");
      case "case":
      case "end":
        place.cases = Math.max(0, place.cases + (keyword === "case" ? 1 : -1));
        return true;
      default:
        return Object.hasOwn(CLAUSES, keyword) && !/^(none|columns)$/.test(place.clause) && enter(CLAUSES[keyword]!);
    }
  }

  #isTableName(token: Token): boolean {
    return token.kind === "parameter" ||
      (isIdentifier(token) && !NO_TABLE.test(token.keyword) && this.#keyword(0) !== "by");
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
    const isTable = /^[\p{L}_][\p{L}\p{N}_$]*$/u.test(name) && !isFunction && !BUILT_IN.test(parts[0]!) &&
      !this.#commonTables.has(name.toLowerCase());
    const owner = parts.length > 1 ? qualified(query, parts[0]!)?.name : undefined;
    const path = owner && /^\p{Lu}/u.test(owner) ? [owner, ...parts.slice(1)].join(".") : name;
    this.#addTable(query, isTable ? path : "", first, isWritten);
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
    if (isKeyword || after === "(" || !/^(select|columns|set|condition|order)$/.test(clause) || parts.at(-1) === "*") {
      return;
    }
    const followsValue = before !== undefined &&
      (before.kind === "symbol" ? before.keyword === ")" : !KEYWORDS.has(before.keyword) || before.keyword === "end");
    const isAlias = before?.keyword === "as" || before?.keyword === "::" || (clause === "select" && followsValue);
    if (isAlias) query.labels.add(first.text.toLowerCase());
    // MySQL takes double quotes for a string.
    const isText = this.#sql[first.start] === '"' && parts.length === 1 &&
      /^(=|<|>|like|then|else)$/.test(before?.keyword ?? "");
    const isUnit = UNIT.test(first.keyword) &&
      (tokens[next - 3]?.keyword === "interval" ||
        /^(timestamp|date)(diff|add)$/.test(tokens[next - 3]?.keyword ?? "") || before?.keyword === ")");
    if (
      isAlias || isText || isUnit || (brackets > 0 && after === "from") ||
      (first.keyword === "key" && after === "update")
    ) return;
    const isWritten = clause === "columns" || (clause === "set" && brackets === 0 && cases === 0 && after === "=");
    query.columns.push({ parts, at: first.start, clause, isWritten });
  }
}

/** The table that a qualifier means, in a query or those around it. */
export function qualified(query: Query | undefined, qualifier: string): Table | undefined {
  const lower = qualifier.toLowerCase();
  return query && (query.tables.find(({ alias, name }) => alias === lower || name.toLowerCase() === lower) ??
    qualified(query.parent, qualifier));
}
