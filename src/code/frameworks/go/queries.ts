/** Queries that are built as a chain of calls, as in GORM, xorm, GoFrame and squirrel: their tables and columns. */

import type { Access } from "../../facts/fact.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow, placeOf } from "../../resolving/flow.ts";
import { isData } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import { SqlStatements } from "../data/sql.ts";
import { isFrom } from "./calls.ts";
import type { Entity } from "./entities.ts";

const CONDITION = /^(Where\w*|Or|And|Not|Having|In|NotIn|First|Last|Take|Find|Delete|FirstOr\w+|One|All)$/;
const NAMES_COLUMNS = /^(Select|Cols|Fields|Distinct|Order\w*|Group(By)?|Pluck|Asc|Desc|Sum|Avg|Min|Max|Value|Array)$/;
const SETS =
  /^(Update(s|Columns?)?|Create|Save|Insert\w*|Replace|Data|Assign|Attrs|Incr(ement)?|Decr(ement)?|Set(Map|Expr)?)$/;
const MAX_CALLS = 400;

/** The calls that lead up to `last`, and what the chain starts from. It stays in the function unless `isWide`. */
export function chainOf(last: Expression, continues: (call: Expression) => boolean, isWide = false): Expression[] {
  const flow = last.resolver.shared(Flow);
  const leaves = ({ value, target, caller }: Expression): boolean =>
    (has(value, "parameter") && !caller) || (target !== undefined && isData(target));
  const isChoice = ({ value }: Expression): boolean => has(value, "anyOf");
  const keyOf = (part: Expression): unknown => isChoice(part) ? part.value : placeOf(part);
  // Each branch is taken once, however many later calls lead back to it.
  const parts = new Map([[keyOf(last), last]]);
  for (const part of parts.values()) {
    if (parts.size > MAX_CALLS) break;
    const { value, receiver } = part;
    const earlier = has(value, "anyOf")
      ? value.anyOf.map((each) => part.sibling(each))
      : receiver && (part === last || continues(part))
      ? [receiver]
      : [];
    for (
      const source of earlier.flatMap((each) =>
        flow.sourcesOf(each, (found) => isChoice(found) || (!isWide && leaves(found)))
      )
    ) {
      parts.getOrInsert(keyOf(source), source);
    }
  }
  return [...parts.values()].filter((part) => !isChoice(part));
}

export class Queries {
  readonly #code: Codebase;
  readonly #sql: SqlStatements;

  /** Make one after the entities are provided. */
  constructor(code: Codebase) {
    this.#code = code;
    this.#sql = new SqlStatements(code);
  }

  state(site: Expression, key: string, access: Access, line = site.line): void {
    this.#code.consume("table", { key, access, symbol: site.scope, line });
  }

  /** The columns that the calls of a query name. `from` is the table as written, with any alias. */
  stateColumns(chain: readonly Expression[], entity: Entity, access: Access, from = entity.table): void {
    const joins = chain.flatMap(joinOf);
    const select = (call: Expression, sql: string): void =>
      this.#sql.state({ sql, symbol: call.scope, lineAt: () => call.line, table: entity.table });
    for (
      const call of chain.filter(({ use, receiver }) => use?.form === "call" && receiver?.type.library !== "context")
    ) {
      const { name } = call;
      const given = call.arguments.filter(({ type }) => type.library !== "context");
      const tables = `${from} ${joins.map((join) => join.split(/\son\s/i)[0]).join(" ")}`;
      const isPlain = joins.length === 0 && from === entity.table;
      if (SETS.test(name) && access === "writes") this.#stateNamed(call, given.slice(0, 1), entity, "writes");
      else if (/^(Select|Cols|Fields)$/.test(name) && access === "writes") {
        this.#stateNamed(call, given, entity, "writes");
      } else if (/Joins?$/.test(name)) joinOf(call).forEach((join) => select(call, `select 1 from ${from} ${join}`));
      else if (CONDITION.test(name) || NAMES_COLUMNS.test(name)) {
        const takesRow = /^(First|Last|Take|Find|Delete)/.test(name) && given[0]?.type.name !== "String";
        const named = NAMES_COLUMNS.test(name) ? given : given.slice(Number(takesRow)).slice(0, 1);
        for (const each of named.flatMap(({ items }) => items)) {
          const text = each.text;
          if (/^(\w+|\{\})$/.test(text)) this.#stateNamed(call, [each], entity, "reads");
          else if (isPlain) select(call, text);
          else {select(
              call,
              name === "Select" ? `select ${text} from ${tables}` : `select 1 from ${tables} where ${text}`,
            );}
        }
      }
    }
  }

  /** Columns by name, as the keys of a map, or as the fields of a struct literal. */
  #stateNamed(call: Expression, given: readonly Expression[], entity: Entity, access: Access): void {
    const state = (site: Expression, name: string, line?: number): void => {
      const column = entity.columns.get(name) ?? /^[`"]?([a-z_]\w*)[`"]?(?:\s.*)?$/i.exec(name)?.[1];
      if (column) this.state(site, `${entity.table}.${column}`, access, line);
    };
    const isHere = (part: Expression): boolean => has(part.value, "parameter") || part.use?.form === "read";
    for (
      const source of given.flatMap(({ items }) => items).flatMap((each) =>
        call.resolver.shared(Flow).sourcesOf(each, isHere)
      )
    ) {
      const { use, value } = source;
      if (has(value, "entries")) {
        for (const [key, , line] of value.entries) state(source, source.sibling(key).text, line);
      } else if (use?.form !== "new") source.constant?.split(",").forEach((name) => state(call, name.trim()));
      else {
        for (const [name, , line] of use.named ?? []) {
          if (source.target ? entity.columns.has(name) : !isFrom(source, /clause$/)) state(source, name, line);
        }
        // A struct that serves as a condition changes nothing.
        if (access === "reads" && source.target) source.retarget([source.target], "references");
      }
    }
  }
}

/** The JOIN clause that a call adds, if any. */
function joinOf(call: Expression): string[] {
  if (!/Joins?$/.test(call.name)) return [];
  const texts = call.arguments.map(({ text }) => text).filter((text) => !/^(inner|left|right)( outer)?$/i.test(text));
  if (call.name === "Joins") return /\bjoin\b/i.test(texts[0] ?? "") ? [texts[0]!] : [];
  return texts.length > 1
    ? [`join ${texts.slice(0, -1).join(" ")} on ${texts.at(-1)}`]
    : texts.map((text) => `join ${text}`);
}
