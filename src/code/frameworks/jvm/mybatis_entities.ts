/** The entities of plain MyBatis, which only its result maps and statements tie to tables; and their Example classes. */

import { accessesIn } from "../../languages/sql/accesses.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isData, type SourceFile } from "../../resolving/program.ts";
import { declaredIn, ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { SqlStatements } from "../data/sql.ts";
import { snakeCase } from "../naming.ts";
import { bareName, type Column, Entities, storedFields } from "./entities.ts";
import { annotatedSql, Mappers, tagOf } from "./mybatis_mappers.ts";

/** A class that a statement inserts, or that a table's own result map fills. */
interface Candidate {
  table: string;
  /** In lower case. */
  columns: Set<string>;
  mapper?: SourceFile;
}

/** The property in a result map: its field, its column if it names one, and its line. */
interface Result {
  map: Declared;
  type: Declared;
  field: Declared;
  column: string | undefined;
  line: number;
}

export function readEntities(code: Codebase): void {
  const entities = code.resolver.shared(Entities);
  const results = resultsIn(code);
  const byField = Map.groupBy(results, ({ field }) => field);
  for (const [type, candidates] of candidatesIn(code)) {
    if (entities.get(type)) continue;
    const fields = storedFields(code.resolver, type);
    const mapped = candidates.map(({ table, columns: known, mapper }) => {
      const columns = fields.flatMap((field): Column | [] => {
        const property = field.symbol.name;
        const written = byField.get(field)?.filter(({ map }) => map.file === mapper).map(({ column }) => column) ?? [];
        const column = [...written, snakeCase(property), property].find((name) =>
          name && (known.has(name.toLowerCase()) || code.providersOf("table", `${table}.${name}`).length > 0)
        );
        return column ? { property, field, key: `${table}.${column}` } : [];
      });
      return { type, table, columns };
    });
    // One class may be inserted into several tables, such as a history's. Its own has most of its fields.
    const best = mapped.reduce((a, b) => b.columns.length > a.columns.length ? b : a);
    if (best.columns.length > 0) entities.add(code, best);
  }
  for (const { map, type, field, column, line } of results) {
    const key = entities.of(ownType(type))?.columns.find((each) => each.field === field)?.key;
    if (key && column && key.toLowerCase().endsWith(`.${column.toLowerCase()}`)) {
      code.consume("table", { key, symbol: map, line, access: "reads" });
    } else code.program.link(map, field, "uses", line);
  }
}

function resultsIn(code: Codebase): Result[] {
  const mappers = code.resolver.shared(Mappers);
  return code.program.filesIn("mybatis").flatMap(({ declared }) => declared).flatMap((map) => {
    const { uses = [] } = map.symbol;
    return uses.flatMap(({ form, name, on, line, arguments: [column] = [] }) => {
      const type = form === "write" ? mappers.findClass(uses[on as number]!.name, map.file) : undefined;
      const field = type && code.resolver.members.find(ownType(type), name, isData)[0]?.declared;
      return field ? { map, type, field, line, column: bareName(column as string | undefined) } : [];
    });
  });
}

function candidatesIn(code: Codebase): Map<Declared, Candidate[]> {
  const { members } = code.resolver;
  const mappers = code.resolver.shared(Mappers);
  const found = new Map<Declared, Candidate[]>();
  const note = (type: Declared | undefined, sql: string, mapper?: SourceFile): void => {
    const accesses = type?.symbol.kind === "class" ? accessesIn(sql) : [];
    const written = accesses.filter(({ access }) => access === "writes");
    const relevant = written.length > 0 ? written : accesses;
    const [table, other] = new Set(relevant.flatMap(({ tables }) => tables));
    if (!table || other) return;
    const candidates = found.getOrInsertComputed(type!, () => []);
    const known = candidates.find((candidate) => candidate.table === table) ?? { table, columns: new Set(), mapper };
    if (!candidates.includes(known)) candidates.push(known);
    for (const { column, tables } of accesses) {
      if (column && tables[0] === table) known.columns.add(column.toLowerCase());
    }
  };
  const parameterOf = (method: Declared | undefined): Declared | undefined => {
    const [type, other] = method ? members.parametersOf(asMember(method)) : [];
    return type && !other && !type.variable ? declaredIn(type)[0] : undefined;
  };
  const classIn = (element: Declared | undefined, attribute: RegExp): Declared | undefined => {
    const use = element?.symbol.uses?.find(({ form, arguments: given }) =>
      form === "type" && attribute.test(`${given![0]}`)
    );
    return use && mappers.findClass(use.name, element!.file);
  };
  for (const statement of mappers.statements) {
    const { file, symbol } = statement;
    const { sql } = mappers.sqlOf(statement);
    if (tagOf(statement) === "insert") {
      note(classIn(statement, /^parameter/) ?? parameterOf(mappers.methodsOf(statement)[0]), sql, file);
    } else if (/^(selectByPrimaryKey|selectByExample)$/.test(symbol.name)) {
      note(classIn(mappers.find("BaseResultMap", file), /^type$/), sql, file);
    }
  }
  for (const { symbol, sql } of annotatedSql(code)) if (/^\s*insert/i.test(sql)) note(parameterOf(symbol), sql);
  return found;
}

/** A generated criterion, such as `andStatusEqualTo`, holds its condition as text. */
export function readExamples(code: Codebase, statements: SqlStatements): void {
  const entities = code.resolver.shared(Entities);
  for (const call of code.calls(/^(and\p{Lu}.*|setOrderByClause|orderBy)$/u)) {
    const method = call.target;
    const example = call.name.startsWith("and") ? method?.owner?.owner : method?.owner;
    const [, name] = /^(.+)(Example|Criteria)$/.exec(example?.symbol.name ?? "") ?? [];
    const entity = name
      ? entities.named(name).find(({ type }) => type.file.project === example!.file.project)
      : undefined;
    const sql = entity && (call.name.startsWith("and") ? method!.symbol.strings?.[0] : call.argument(0)?.text);
    if (sql && call.scope.file !== example!.file) {
      statements.state({
        sql,
        table: entity.table,
        symbol: call.scope,
        lineAt: () => call.line,
      });
    }
  }
}
