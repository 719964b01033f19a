/** The tables and columns of Python's models, by the naming rules of Django, Tortoise, SQLAlchemy and SQLModel. */

import { CLASS_KEYWORDS } from "../../languages/python/marks.ts";
import { ALCHEMY, Models, TO_MANY, TO_ONE, TORTOISE_MODEL } from "../../languages/python/models.ts";
import { attributeOf, inherits, metaOf } from "../../languages/python/names.ts";
import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, folderOf, isData, isTest, membersIn } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { snakeCase } from "../naming.ts";
import { libraryCallsOf } from "./calls.ts";

export interface Entity {
  table: string;
  model: Declared;
  /** "table.column", by the name of the field. A field that a model inherits may be in its base's table. */
  columns: Map<string, string>;
  /** The tables between it and other models, by the name of the many-to-many field. */
  between: Map<string, string>;
}

const COLUMN = /^(Column|mapped_column|deferred)$/;

/** Provides them all as it is made. */
export class Entities {
  readonly #code: Codebase;
  readonly #models: Models;
  readonly #all = new Map<Declared, Entity | undefined>();

  constructor(code: Codebase) {
    this.#code = code;
    this.#models = code.resolver.shared(Models);
    for (const model of code.symbols) {
      if (model.symbol.kind === "class" && model.symbol.supertypes && !isTest(model)) this.#read(model);
    }
    for (const table of libraryCallsOf(code, ALCHEMY, /^Table$/)) this.#readTable(table);
  }

  /** Those of the classes. */
  get names(): string[] {
    return [...new Set(this.#all.values().flatMap((entity) => entity ? [entity.model.symbol.name] : []))];
  }

  /** Also through an alias, and for a subclass that has no table of its own. */
  of(type: Type | undefined): Entity | undefined {
    return type?.declared &&
      this.#code.resolver.types.lineage(type).map(({ declared }) => declared && this.#all.get(declared)).find(Boolean);
  }

  /** The entity of a model, an instance, or a variable that holds a `Table`. */
  named(given: Expression | undefined): Entity | undefined {
    return this.of(given?.type) ?? (given?.target && this.#all.get(given.target));
  }

  #read(model: Declared): Entity | undefined {
    if (this.#all.has(model)) return this.#all.get(model);
    this.#all.set(model, undefined);
    const type = ownType(model);
    const isManaged = this.#models.isManaged(type);
    const table = isManaged ? this.#managedTable(model) : this.#mappedTable(model);
    if (!table) return undefined;
    const entity: Entity = { table, model, columns: new Map(), between: new Map() };
    this.#all.set(model, entity);
    model.summary ??= metaOf(this.#code.resolver, model, "verbose_name", true)?.constant;
    this.#code.provide("table", { key: table, symbol: model });
    for (const { declared } of this.#code.resolver.types.lineage(type)) {
      const base = declared && declared !== model ? this.#read(declared) : undefined;
      for (const [name, column] of base?.columns ?? []) entity.columns.getOrInsert(name, column);
      for (const field of declared && !base ? membersIn(declared).filter(isData) : []) {
        const { name } = field.symbol;
        const column = entity.columns.has(name)
          ? undefined
          : isManaged
          ? this.#managedColumn(entity, field)
          : this.#mappedColumn(model, field);
        if (!column) continue;
        entity.columns.set(name, `${table}.${column}`);
        this.#code.provide("table", { key: `${table}.${column}`, symbol: field });
      }
    }
    return entity;
  }

  #managedTable(model: Declared): string | undefined {
    const { resolver, program } = this.#code;
    const option = (name: string): string | undefined => metaOf(resolver, model, name, true)?.text;
    if (option("abstract") === "True" || option("proxy") === "True") return undefined;
    const name = model.symbol.name.toLowerCase();
    if (inherits(resolver, model, TORTOISE_MODEL)) return option("table") ?? name;
    const folder = folderOf(model.file.outline.path).replace(/\/models(\/.*)?$/, "");
    const configured = program.fileAt(`${folder}/apps.py`)?.declared.find(({ symbol }) => symbol.name === "label");
    const label = option("app_label") ?? (configured ? this.#code.valueOf(configured).text : folder.split("/").at(-1));
    return (option("db_table") ?? `${label}_${name}`).replace(/"|\{\}/g, "").split(".").at(-1);
  }

  #managedColumn(entity: Entity, field: Declared): string | undefined {
    const declaration = this.#code.valueOf(field);
    const { name } = field.symbol;
    if (field.symbol.signature.startsWith("def ") || !/Field$|(?<!Generic)ForeignKey$/.test(declaration.name)) {
      return undefined;
    }
    if (!TO_MANY.test(declaration.name)) {
      return declaration.argument(-1, "db_column", "source_field")?.constant ??
        (TO_ONE.test(declaration.name) ? `${name}_id` : name);
    }
    const through = declaration.argument(-1, "through");
    const own = through && (through.type.declared ?? this.#models.named(through.text, field).declared);
    const table = own
      ? this.#read(own)?.table
      : (through ?? declaration.argument(-1, "db_table"))?.constant ?? `${entity.table}_${name}`;
    if (table) entity.between.set(name, table);
    if (table && !own) this.#code.provide("table", { key: table, symbol: field });
  }

  #mappedTable(model: Declared): string | undefined {
    const { resolver } = this.#code;
    const type = ownType(model);
    if (model.members?.has("__abstract__") || !this.#models.isMapped(type)) return undefined;
    const naming = attributeOf(resolver, type, "__tablename__");
    const isOwn = naming?.scope.owner === model;
    if (isOwn && naming.constant) return naming.constant;
    const name = model.symbol.name;
    if (inherits(resolver, model, /^sqlmodel/)) {
      const keywords = this.#code.annotationsOf(model).find((each) => each.name === CLASS_KEYWORDS);
      return keywords?.entry("table")?.text === "True" ? name.toLowerCase() : undefined;
    }
    // A base may name each table after its class, as Flask-SQLAlchemy's does.
    const isDerived = naming
      ? !isOwn && !naming.constant
      : inherits(resolver, model, /^flask_sqlalchemy/) && !this.of(resolver.types.lineage(type)[1]);
    if (!isDerived || !membersIn(model).some((field) => isData(field) && this.#mappedColumn(model, field))) {
      return undefined;
    }
    return naming?.name === "lower" && naming.receiver?.name === "__name__" ? name.toLowerCase() : snakeCase(name);
  }

  #mappedColumn(model: Declared, field: Declared): string | undefined {
    const { name, type = "", signature } = field.symbol;
    const declaration = this.#code.valueOf(field);
    const column = COLUMN.test(declaration.name) ? declaration : declaration.argument(-1, "sa_column");
    if (column) return [column.argument(0, "name")?.direct.value, name].find((each) => typeof each === "string");
    if (
      /^relationship$/i.test(declaration.name) || hasModifier(field.symbol, "assigned") ||
      /^(_|def |model_config)/.test(signature)
    ) return undefined;
    return /^Mapped\b/.test(type) ||
        (type && !type.startsWith("ClassVar") && inherits(this.#code.resolver, model, /^sqlmodel/))
      ? name
      : undefined;
  }

  #readTable(call: Expression): void {
    const { scope: symbol } = call;
    const table = call.argument(0)?.constant;
    if (!table || !isData(symbol)) return;
    const entity: Entity = { table, model: symbol, columns: new Map(), between: new Map() };
    this.#all.set(symbol.symbol.name === "__table__" ? symbol.owner! : symbol, entity);
    this.#code.provide("table", { key: table, symbol });
    for (const column of call.arguments.filter(({ name }) => name === "Column")) {
      const name = column.argument(0)?.text;
      entity.columns.set(name ?? "", `${table}.${name}`);
      if (name) this.#code.provide("table", { key: `${table}.${name}`, symbol, line: column.line });
    }
  }
}
