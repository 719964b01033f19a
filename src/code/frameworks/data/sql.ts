/** States what a piece of SQL reads and writes, for every framework that holds some. */

import { lowerBound } from "../../../text/sorted.ts";
import type { Access, Fact } from "../../facts/fact.ts";
import { accessesIn } from "../../languages/sql/accesses.ts";
import { SourceText } from "../../parsing/source_text.ts";
import { addTo, closestTo, type Declared, isData, isType } from "../../resolving/program.ts";
import { declaredIn, ownType } from "../../resolving/types.ts";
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
  /** What lies outside these positions only gives the context, such as a join's aliases. */
  start?: number;
  end?: number;
  /** Leaves out the columns that no entity or DDL has. */
  onlyKnown?: boolean;
}

/** A run of SQL that starts on `line`. Its line breaks count, up to `lastLine`. */
export interface SqlPiece {
  text: string;
  line: number;
  lastLine?: number;
}

export function joinPieces(pieces: readonly SqlPiece[]): Pick<SqlSource, "sql" | "lineAt"> {
  const sql = pieces.map(({ text }) => text).join("");
  const source = new SourceText(sql);
  let length = 0;
  const ends = pieces.map(({ text }) => length += text.length);
  const lineAt = (at: number): number => {
    const index = lowerBound(ends.length - 1, (index) => ends[index]! <= at);
    const { line, lastLine = Infinity } = pieces[index]!;
    return Math.min(Math.max(line, lastLine), line + source.lineAt(at) - source.lineAt(ends[index - 1] ?? 0));
  };
  return { sql, lineAt };
}

/** Where a name in a query leads: a table, and its class if the query names entities, as JPQL and HQL do. */
interface Source {
  table: string;
  type?: Declared;
}

interface Schema {
  /** By the name of the class. */
  entities: Map<string, (Source & Pick<Declared, "file">)[]>;
  /** The columns and join tables that each field provides. */
  byField: Map<Declared, Fact[]>;
  tablesWithColumns: Set<string>;
}

function schemaOf(code: Codebase): Schema {
  const schema: Schema = { entities: new Map(), byField: new Map(), tablesWithColumns: new Set() };
  let lastTable = ".";
  for (const fact of code.facts("table", "provides")) {
    const { key, normalKey, symbol } = fact;
    if (isType(symbol)) addTo(schema.entities, symbol.symbol.name, { table: key, type: symbol, file: symbol.file });
    else if (isData(symbol)) addTo(schema.byField, symbol, fact);
    // A table's columns mostly come in a row.
    if (normalKey.startsWith(lastTable) || !normalKey.includes(".")) continue;
    lastTable = normalKey.slice(0, normalKey.indexOf(".") + 1);
    schema.tablesWithColumns.add(lastTable.slice(0, -1));
  }
  return schema;
}

/** Use one after the entities are provided: it tells by them, and by DDL, which table has a column. */
export class SqlStatements {
  readonly #code: Codebase;
  #knownSchema: Schema | undefined;

  constructor(code: Codebase) {
    this.#code = code;
  }

  /** Code that has no SQL does not depend on it. */
  get #schema(): Schema {
    return this.#knownSchema ??= schemaOf(this.#code);
  }

  isKnown(table: string): boolean {
    return this.#isProvided(table) || this.isEntity(table);
  }

  isEntity(name: string): boolean {
    return this.#schema.entities.has(name);
  }

  state({ sql, symbol, lineAt, certainty, table, start = 0, end = sql.length, onlyKnown }: SqlSource): void {
    for (const { tables, column, access, at } of accessesIn(sql, table)) {
      if (at < start || at >= end) continue;
      const consume = (key: string, access: Access, isGuess = false): void =>
        this.#code.consume("table", {
          key,
          symbol,
          line: lineAt(at),
          access,
          certainty: isGuess ? "guessed" : certainty,
        });
      const places = tables.map((path) => this.#follow(path, symbol));
      if (column === undefined) {
        const [{ source, keys }] = places as [typeof places[number]];
        for (const key of keys) consume(key, "reads");
        if (source) consume(source.table, access);
        continue;
      }
      const sources = places.flatMap(({ source }) => source ?? []);
      const ofEntities = sources.map((source) => this.#walk(source, column.split(".")).keys).find((keys) =>
        keys.length > 0
      );
      ofEntities?.forEach((key, index) => consume(key, index === 0 ? access : "reads"));
      const keys = ofEntities || column.includes(".")
        ? []
        : this.#candidates(sources, column).filter((key) => !onlyKnown || this.#isProvided(key));
      for (const key of keys) consume(key, access, keys.length > 1);
    }
  }

  #isProvided(key: string): boolean {
    return this.#code.providersOf("table", key).length > 0;
  }

  /** The tables that are known to have a column, or else those of which it is not known that they lack it. */
  #candidates(sources: Source[], column: string): string[] {
    const known = sources.filter(({ table }) => this.#isProvided(`${table}.${column}`));
    const possible = sources.filter(({ table, type }) =>
      !type && (sources.length === 1 || !this.#schema.tablesWithColumns.has(table.toLowerCase()))
    );
    return (known.length > 0 ? known : possible).map(({ table }) => `${table}.${column}`);
  }

  #follow(path: string, near: Declared): { source?: Source; keys: string[] } {
    const [first, ...fields] = path.split(".") as [string, ...string[]];
    const [entity] = closestTo(near.file, this.#schema.entities.get(first) ?? []);
    return entity
      ? this.#walk(entity, fields)
      : { source: fields.length === 0 ? { table: first } : undefined, keys: [] };
  }

  /** Goes along associations and embedded fields, and collects the columns and join tables on the way. */
  #walk(start: Source, fields: readonly string[]): { source?: Source; keys: string[] } {
    const { members } = this.#code.resolver;
    const keys: string[] = [];
    let source = start;
    for (const name of fields) {
      const [field] = source.type ? members.find(ownType(source.type), name, isData) : [];
      if (!field) return { keys };
      const provided = this.#schema.byField.get(field.declared)?.map(({ key }) => key) ?? [];
      const own = provided.find((key) => key.startsWith(`${source.table}.`));
      keys.push(...own ? [own] : provided.slice(0, 3));
      const type = declaredIn(members.typeOf(field)).at(-1);
      source = (type && this.#schema.entities.get(type.symbol.name)?.find((entity) => entity.type === type)) ??
        { table: source.table, type };
    }
    return { source, keys };
  }
}
