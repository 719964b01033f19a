/** The columns that MyBatis-Plus's wrappers name, by getter or in text, and the tables that they join. */

import type { Access } from "../../facts/fact.ts";
import { has, type Use } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared } from "../../resolving/program.ts";
import type { Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { SqlStatements } from "../data/sql.ts";
import { columnOf, Entities, type Entity, propertyName, referenceIn } from "./entities.ts";
import { annotatedSql, Mappers } from "./mybatis_mappers.ts";
import { type EntityCall, isWrapper, libraryBase, WRAPPER } from "./stores.ts";

const CONDITION =
  /^(eq|ne|gt|ge|lt|le|(not)?([lL]ike(Left|Right)?|[bB]etween|[iI]n(Sql)?)|is(Not)?Null|orderBy(Asc|Desc)?|groupBy|select)(If\w+)?$/;
const SETTER = /^set(IncrBy|DecrBy|If\w+)?$/;
const RAW_SQL = /^(setSql|apply|having|last)$/;
const JOIN = /^((left|right|inner|full)Join|join)$/;
/** The joining wrappers' further ways to name a column. */
const OTHER_USE = /^(select(As|Sum|Count|Max|Min|Avg|Len|Func)|(left|right|inner|full)Join|on|(eq|gt|ge|lt|le)Sql)$/;
const GROUPING = /^(and|or|not|nested|lambda|func)$/;
const MAX_CHAIN = 200;
const LISTS_COLUMNS = /^(select|orderBy|groupBy)/;
const MAKES_WRAPPER = /^(query|update|lambdaQuery|lambdaUpdate)$/;

/** `stores` are the calls that run wrappers. */
export function readWrappers(code: Codebase, stores: readonly EntityCall[]): void {
  const entities = code.resolver.shared(Entities);
  const calls = [CONDITION, SETTER, RAW_SQL, OTHER_USE].flatMap((names) => code.calls(names));
  const named = [...calls, ...stores.map(({ call }) => call)].flatMap((call) => readGetters(code, entities, call));
  for (const { scope: symbol, line, arguments: [joined] } of code.calls(JOIN)) {
    const entity = joined?.type.name === "Class" ? entities.get(joined.namedType.declared) : undefined;
    if (entity) code.consume("table", { key: entity.table, symbol, line, access: "reads" });
  }
  const texts = new WrapperTexts(code, stores, named);
  for (const call of calls) texts.read(call);
  // A project's base mapper may take a column's name, as in `selectOne("no", no)`.
  for (const { call, entity } of stores) {
    const key = call.argument(0)?.value;
    if (
      typeof key === "string" && /^select(One|List|Count)$/.test(call.name) &&
      code.providersOf("table", `${entity.table}.${key}`).length > 0
    ) {
      code.consume("table", { key: `${entity.table}.${key}`, symbol: call.scope, line: call.line, access: "reads" });
    }
  }
  // A field is retargeted last, since that drops what is known of its function.
  for (const { reference, field, access } of named) if (access === "writes") reference.retarget([field], "writes");
}

interface NamedColumn extends EntityCall {
  reference: Expression;
  field: Declared;
  access: Access;
}

function readGetters(code: Codebase, entities: Entities, call: Expression): NamedColumn[] {
  return call.arguments.flatMap((argument) => {
    const reference = referenceIn(argument);
    const entity = reference?.receiver && entities.of(reference.receiver.type);
    const column = entity && (columnOf(entity, propertyName(reference.name)) ?? columnOf(entity, reference.name));
    if (!column) return [];
    const access = SETTER.test(call.name) ? "writes" : "reads";
    code.consume("table", { key: column.key, symbol: call.scope, line: reference.line, access });
    return { call, entity, reference, field: column.field, access };
  });
}

/** Reads the column names and SQL that a wrapper is given as text, in the statement that the wrapper ends up in. */
class WrapperTexts {
  readonly #code: Codebase;
  readonly #entities: Entities;
  readonly #statements: SqlStatements;
  /** By the use that makes a wrapper: the entities that it is used with, and the hand-written SQL that it ends. */
  readonly #subjects = new Map<Use | undefined, (Entity | string)[]>();

  constructor(code: Codebase, stores: readonly EntityCall[], named: readonly EntityCall[]) {
    this.#code = code;
    this.#entities = code.resolver.shared(Entities);
    this.#statements = new SqlStatements(code);
    for (const [method, sql] of sqlWithWrappers(code)) {
      for (const call of code.resolver.uses.callsOf(method)) this.#noteArguments(call, sql);
    }
    for (const { call, entity } of stores) {
      if (MAKES_WRAPPER.test(call.name) || call.use?.form === "new") this.#note(call, entity);
      this.#noteArguments(call, entity);
    }
    for (const { call, entity } of named) if (!this.#subjects.has(originOf(call).use)) this.#note(call, entity);
  }

  read(call: Expression): void {
    const given = call.arguments;
    if (!call.receiver || given.length === 0 || JOIN.test(call.name) || given.some(referenceIn)) return;
    const texts = given.filter((argument) => has(argument.direct.value, "parts") || argument.type.name === "String");
    // The first argument may be a condition, and the name is then the second.
    const names = LISTS_COLUMNS.test(call.name) ? texts : texts.slice(0, 1).filter((text) => given.indexOf(text) < 2);
    const fragment = names.map(({ text }) => text).join(", ");
    if (!/\p{L}/u.test(fragment)) return;
    const subjects = this.#subjectsOf(call);
    // Code that several queries share has conditions that only some of them use.
    const onlyKnown = subjects.length > 1;
    for (const subject of subjects) {
      const [head, tail] = frameOf(call.name, subject);
      const sql = head + fragment + tail;
      const end = head.length + fragment.length;
      this.#statements.state({ sql, start: head.length, end, onlyKnown, symbol: call.scope, lineAt: () => call.line });
    }
  }

  #subjectsOf(call: Expression): readonly (Entity | string)[] {
    const origin = originOf(call);
    const known = this.#subjects.get(origin.use);
    if (known) return known;
    const entityOf = (type: Type): Entity | undefined => {
      const [argument] = (libraryBase(this.#code, type, WRAPPER) ?? type).arguments;
      return argument && WRAPPER.test(type.name) ? this.#entities.of(argument) : undefined;
    };
    const declared = [...call.receivers, origin].map(({ type }) => entityOf(type)).find(Boolean);
    const given = origin.receiver?.name === "Wrappers"
      ? origin.typeArguments[0] ?? origin.argument(0)?.namedType
      : undefined;
    const entity = declared ?? (given && this.#entities.of(given));
    return entity ? [entity] : [];
  }

  #noteArguments(call: Expression, subject: Entity | string): void {
    for (const wrapper of call.arguments.filter(isWrapper)) this.#note(wrapper, subject);
  }

  /** A function that returns the wrapper adds its conditions for each of its callers' subjects. */
  #note(wrapper: Expression, subject: Entity | string): void {
    for (let origin: Expression | undefined = originOf(wrapper); origin?.use;) {
      if (this.#subjects.get(origin.use)?.includes(subject)) return;
      addTo(this.#subjects, origin.use, subject);
      const maker: Declared | undefined = origin.use.form === "call" ? origin.target : undefined;
      origin = maker && originOf(this.#code.valueOf(maker));
    }
  }
}

/** Where the wrapper of a chain comes from in its function, also from inside a nested condition's lambda. */
function originOf(wrapper: Expression): Expression {
  let current = wrapper.direct;
  for (let steps = 0; steps < MAX_CHAIN; steps++) {
    const { value, receiver, name } = current;
    const isChained = [CONDITION, SETTER, RAW_SQL, OTHER_USE, GROUPING].some((names) => names.test(name));
    const next = has(value, "lambdaOf") ? current.sibling(value.lambdaOf) : isChained ? receiver : undefined;
    if (!next) break;
    current = next.direct;
  }
  return current;
}

/** The SQL before and after a wrapper's text. */
function frameOf(method: string, subject: Entity | string): [string, string] {
  if (typeof subject === "string") return [`${subject.slice(0, subject.lastIndexOf("${ew."))} where `, ""];
  if (method === "select") return ["select ", ` from ${subject.table}`];
  if (/^set/.test(method)) return [`update ${subject.table} set `, method === "setSql" ? "" : " = ?"];
  return [`select 1 from ${subject.table} ${/^(orderBy|groupBy|having)/.test(method) ? "order by" : "where"} `, ""];
}

/** The mappers' methods whose SQL takes a wrapper's conditions. */
function sqlWithWrappers(code: Codebase): [Declared, string][] {
  const mappers = code.resolver.shared(Mappers);
  return [
    ...annotatedSql(code).map(({ symbol, sql }): [Declared, string] => [symbol, sql]),
    ...mappers.statements.flatMap((statement) =>
      mappers.methodsOf(statement).map((method): [Declared, string] => [method, mappers.sqlOf(statement).sql])
    ),
  ].filter(([, sql]) => sql.includes("${ew."));
}
