/** jOOQ. Without its generated classes, a table and a column go by their constants' names. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isData, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { snakeCase } from "../naming.ts";
import { columnOf, Entities, propertyName } from "./entities.ts";
import { inheritedCalls, libraryBase, stateStoreCalls } from "./stores.ts";
import { importsFrom, readTypedQueries } from "./typed_queries.ts";

const CONSTANT = /^\p{Lu}[\p{Lu}\d_]*$/u;
const RECORD_OPERATIONS = {
  writes: /^(store|insert|update|delete(ById)?|merge)$/,
  reads: /^(refresh|fetch\w*|find\w+|count|exists\w*)$/,
};

export const jooq: Framework = {
  name: "jOOQ",
  languages: JVM_LANGUAGES,
  read(code) {
    const files = code.files.filter((file) => importsFrom(file, "org.jooq"));
    if (files.length === 0) return;
    const entities = code.resolver.shared(Entities);
    for (const type of code.subtypesOf(/^TableImpl$/)) readTable(code, type);
    const tableOf = (expression: Expression): string | undefined => {
      const { type, name, receiver, use, target } = expression;
      if (type.declared) return libraryBase(code, type, /^TableImpl$/) && entities.get(type.declared)?.table;
      if (name === "as" && receiver) return tableOf(receiver);
      if (name === "table") return expression.argument(0)?.constant;
      if (use?.form !== "read" || target || !CONSTANT.test(name)) return undefined;
      const { imports } = expression.scope.file.outline;
      const isTable = receiver
        ? !receiver.receiver && /^\p{Lu}.*\p{Ll}/u.test(receiver.name) &&
          (receiver.name === "Tables" || snakeCase(receiver.name) === name.toLowerCase())
        : imports.some(({ local, from }) => (local === name || local === "*") && /\.(Tables$|tables\.)/.test(from));
      return isTable ? name.toLowerCase() : undefined;
    };
    readTypedQueries(code, files, {
      tableOf,
      columnOf(table, name): string | undefined {
        const entity = entities.get(table.type.declared);
        const known = CONSTANT.test(name) ? tableOf(table) : undefined;
        return known && (entity ? columnOf(entity, name)?.key : `${known}.${name.toLowerCase()}`);
      },
    });
    stateStoreCalls(code, inheritedCalls(code, /^(UpdatableRecordImpl|TableRecordImpl|DAOImpl)$/, RECORD_OPERATIONS));
  },
};

/** A generated table, and its record, whose accessors stand for the columns. */
function readTable(code: Codebase, type: Declared): void {
  const entities = code.resolver.shared(Entities);
  const names = code.resolver.constructorsOf(type).flatMap(({ symbol }) => symbol.strings ?? []);
  const table = names[0] ?? snakeCase(type.symbol.name);
  const columns = membersIn(type).filter(isData).flatMap((field) => {
    const column = code.valueOf(field).name === "createField" ? field.symbol.strings?.[0] : undefined;
    return column ? { property: field.symbol.name, field, key: `${table}.${column}` } : [];
  });
  entities.add(code, { type, table, columns });
  const record = libraryBase(code, ownType(type), /^TableImpl$/)?.arguments[0]?.declared;
  if (!record) return;
  entities.add(code, { type: record, table, columns: [] });
  for (const accessor of membersIn(record).filter(({ symbol }) => /^[gs]et\p{Lu}/u.test(symbol.name))) {
    const { name } = accessor.symbol;
    const key = columns.find(({ property }) => property.toLowerCase() === snakeCase(propertyName(name)))?.key;
    for (const { scope: symbol, line } of key ? code.resolver.uses.callsOf(accessor) : []) {
      if (symbol.file !== record.file) {
        code.consume("table", { key: key!, symbol, line, access: name.startsWith("set") ? "writes" : "reads" });
      }
    }
  }
}
