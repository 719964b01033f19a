/** The tables and columns of the classes that EF Core, SqlSugar, FreeSql and Dapper.Contrib map. */

import { SEQUENCE } from "../../languages/csharp/fit.ts";
import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isTest, membersIn } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import { snakeCase } from "../naming.ts";
import { attributesOf, lineageOf } from "./dotnet.ts";

export interface Entity {
  table: string;
  /** By property. */
  columns: Map<Declared, string>;
}

/** Finds the entities, and provides their tables and columns. */
export function provideEntities(code: Codebase): Map<Declared, Entity> {
  const inSnakeCase = new Set(code.calls("UseSnakeCaseNamingConvention").map(({ scope }) => scope.file.repository));
  // A naming convention may be set where the source does not show it, and then the DDL does.
  const conventional = (name: string, { file }: Declared, table = ""): string => {
    const isSnakeCase = inSnakeCase.has(file.repository);
    const isDefined = (key: string): boolean => code.providersOf("table", table + key).length > 0;
    return isSnakeCase || (!isDefined(name) && isDefined(snakeCase(name))) ? snakeCase(name) : name;
  };
  const tables = tableNames(code, conventional);
  const configured = configuredColumns(code);
  const entities = new Map<Declared, Entity>();
  for (const [type, table] of tables) {
    const columns = new Map<Declared, string>();
    code.provide("table", { key: table, symbol: type });
    for (
      const property of lineageOf(code, type).flatMap(({ declared }) =>
        declared?.symbol.kind === "class" ? membersIn(declared) : []
      )
    ) {
      const own = configured.get(type)?.get(property);
      if (own === null || (own === undefined && !isColumn(code, property, tables))) continue;
      const [attribute] = attributesOf(code, property, /^(Sugar)?Column$/);
      const name = own ?? attribute?.argument(0, "ColumnName", "Name", "name")?.constant ??
        conventional(property.symbol.name, type, `${table}.`);
      if (!property.symbol.doc) property.summary ??= attribute?.argument(-1, "ColumnDescription")?.constant;
      columns.set(property, name);
      code.provide("table", { key: `${table}.${name}`, symbol: property });
    }
    entities.set(type, { table, columns });
  }
  return entities;
}

/** From the weakest source of a name to the strongest. */
function tableNames(code: Codebase, conventional: (name: string, near: Declared) => string): Map<Declared, string> {
  const tables = new Map<Declared, string>();
  const name = (type: Declared | undefined, table?: string): void => {
    if (type?.symbol.kind !== "class" || isTest(type) || hasModifier(type.symbol, "abstract")) return;
    tables.set(type, table?.replace(/^.*\.|[`"[\]]/g, "") ?? tables.get(type) ?? conventional(type.symbol.name, type));
  };
  for (const call of code.calls("Entity", "Queryable", "Insertable", "Updateable", "Deleteable")) {
    for (const { declared, variable } of call.typeArguments) if (!variable) name(declared);
  }
  for (const { scope: { owner } } of code.annotations("SugarColumn")) {
    if (!/Base|^Root/.test(owner?.symbol.name ?? "")) name(owner);
  }
  for (const symbol of code.symbols) {
    const { type, kind, supertypes = [] } = symbol.symbol;
    const set = kind === "field" && type?.includes("DbSet<")
      ? code.resolver.members.declaredType(symbol).arguments[0]
      : undefined;
    if (set && !set.variable && hasModifier(symbol.symbol, "public")) {
      name(set.declared, conventional(symbol.symbol.name, symbol));
    }
    for (
      const written of [type ?? "", ...supertypes].filter((each) =>
        /^\w*(EntityTypeConfiguration|Repository)</.test(each)
      )
    ) {
      const [entity] = code.resolver.types.resolve(written, symbol).arguments;
      if (!entity?.variable) name(entity?.declared);
    }
  }
  for (const attribute of code.annotations("Table", "SugarTable")) {
    name(attribute.scope, attribute.argument(0, "Name", "name", "tableName", "TableName")?.constant);
    if (!attribute.scope.symbol.doc) attribute.scope.summary ??= attribute.argument(1, "TableDescription")?.constant;
  }
  for (const call of code.calls("ToTable")) name(configuredBy(call), call.argument(0, "name")?.constant);
  return tables;
}

/** The entity that a call of the fluent API is about. */
function configuredBy(call: Expression): Declared | undefined {
  const root = call.receivers.find(({ name }) => /^(Property|Ignore|ToTable)$/.test(name));
  const builder = (root?.receiver ?? call.sibling({ self: "this" })).type;
  const entity = call.resolver.types.ancestor(builder, /^EntityType(Builder|Configuration)$/)?.arguments[0];
  return entity?.variable ? undefined : entity?.declared;
}

/** By entity and property: the column's name, or null if it has none. */
function configuredColumns(code: Codebase): Map<Declared, Map<Declared, string | null>> {
  const configured = new Map<Declared, Map<Declared, string | null>>();
  for (const call of code.calls("HasColumnName", "Ignore")) {
    const entity = configuredBy(call);
    const named = call.receivers.find(({ name }) => name === "Property" || name === "Ignore")?.argument(0);
    const property = named?.body.at(-1)?.target ?? entity?.members?.get(named?.constant ?? "")?.[0];
    const column = call.name === "Ignore" ? null : call.argument(0)?.constant;
    if (entity && property && column !== undefined) {
      configured.getOrInsertComputed(entity, () => new Map()).set(property, column);
    }
  }
  return configured;
}

function isColumn(code: Codebase, property: Declared, tables: Map<Declared, string>): boolean {
  if (!hasModifier(property.symbol, "property") || hasModifier(property.symbol, "static")) return false;
  const attributes = code.annotationsOf(property);
  const isIgnored = attributes.some((attribute) =>
    /^(NotMapped|Navigate|Computed)$/.test(attribute.name) || attribute.argument(-1, "IsIgnore")?.text === "true"
  );
  const type = code.resolver.members.declaredType(property);
  const related = SEQUENCE.test(type.name) ? type.arguments[0] : type;
  return !isIgnored && !(related?.declared && tables.has(related.declared));
}
