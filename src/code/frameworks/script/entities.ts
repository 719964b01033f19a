/** The tables and columns that the models of TypeORM, Sequelize, Mongoose and Prisma stand for. */

import { type Entry, writtenEntries } from "../../languages/script/values.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { lowerFirst, plural, snakeCase } from "../naming.ts";
import { imports } from "./marks.ts";

export interface Entity {
  table: string;
  /** By the name of the field. */
  columns: Map<string, string>;
}

const COLUMN = /^(\w*Column|Prop|PrimaryKey)$/;

export class Entities {
  readonly #code: Codebase;
  /** By the class or the variable that holds a model. */
  readonly #bySymbol = new Map<Declared, Entity>();
  /** By repository and the model's name with a small first letter, as in `prisma.orderItem` and `db.OrderItem`. */
  readonly #byName = new Map<string, Entity>();

  constructor(code: Codebase) {
    this.#code = code;
    this.#readDecorated();
    this.#readSequelize();
    this.#readMongoose();
    this.#readPrisma();
  }

  get isEmpty(): boolean {
    return this.#byName.size === 0;
  }

  of(declared: Declared | undefined): Entity | undefined {
    return declared && this.#bySymbol.get(declared);
  }

  named(name: string, near: Declared): Entity | undefined {
    return this.#byName.get(`${near.file.repository} ${lowerFirst(name)}`);
  }

  #add(symbol: Declared, name: string, table: string, line?: number): Entity {
    const entity = { table, columns: new Map() };
    this.#bySymbol.set(symbol, entity);
    this.#byName.set(`${symbol.file.repository} ${lowerFirst(name)}`, entity);
    this.#code.provide("table", { key: table, symbol, line });
    return entity;
  }

  #addColumn({ table, columns }: Entity, field: string, column: string, symbol: Declared, line?: number): void {
    columns.set(field, column);
    this.#code.provide("table", { key: `${table}.${column}`, symbol, line });
  }

  /** TypeORM's `@Entity`, sequelize-typescript's `@Table`, and the `@Schema` of NestJS's Mongoose. */
  #readDecorated(): void {
    const code = this.#code;
    for (const mark of code.annotations("Entity", "Table", "Schema")) {
      const { scope: type, name: kind } = mark;
      if (!imports(type.file, /typeorm|sequelize|mongoose|mikro-orm/)) continue;
      const [{ name }, options] = [type.symbol, mark.argument(0)];
      const isSnake = options?.entry("underscored")?.text === "true";
      const stated = options?.constant ?? options?.entry("name", "tableName", "collection")?.constant;
      const usual = kind === "Entity" ? snakeCase(name) : kind === "Schema" ? plural(name.toLowerCase()) : plural(name);
      const entity = this.#add(type, name, stated ?? (isSnake ? snakeCase(usual) : usual));
      for (const { declared } of code.resolver.types.lineage(ownType(type))) {
        for (const field of declared ? membersIn(declared) : []) {
          const column = code.annotationOf(field, COLUMN);
          if (!column) continue;
          const own = column.arguments.map((given) => given.entry("name", "field")?.constant).find(Boolean);
          const key = field.symbol.name;
          this.#addColumn(
            entity,
            key,
            own ?? (column.name === "JoinColumn" ? `${key}Id` : isSnake ? snakeCase(key) : key),
            field,
          );
        }
      }
    }
  }

  #readSequelize(): void {
    for (const call of this.#code.calls("define", "init")) {
      const isDefine = call.name === "define";
      const [fields, options] = call.arguments.slice(Number(isDefine));
      const isModel = isDefine ? /sequelize|model|db/i.test(call.receiver?.path ?? "") : options?.entry("sequelize");
      if (!isModel || !fields) continue;
      const symbol = (!isDefine && call.receiver?.type.declared) || call.scope;
      const name = (isDefine ? call.argument(0) : options?.entry("modelName"))?.constant ?? symbol.symbol.name;
      const isSet = (option: string): boolean => options?.entry(option)?.text === "true";
      const spelt = (word: string): string => isSet("underscored") ? snakeCase(word) : word;
      const table = options?.entry("tableName")?.constant ?? (isSet("freezeTableName") ? name : spelt(plural(name)));
      const entity = this.#add(symbol, name, table, symbol === call.scope ? call.line : undefined);
      this.#addFields(entity, fields, ({ key, value }) => value.entry("field")?.constant ?? spelt(key));
    }
  }

  #readMongoose(): void {
    for (const call of this.#code.calls("model")) {
      const [name, schema, collection] = call.arguments;
      const made = schema?.evaluated;
      if (!name?.constant || made?.name !== "Schema" || !made.argument(0)) continue;
      const stated = (collection ?? made.argument(1)?.entry("collection"))?.constant;
      const entity = this.#add(call.scope, name.constant, stated ?? plural(name.constant.toLowerCase()), call.line);
      this.#addFields(entity, made.argument(0)!, ({ key }) => key);
    }
  }

  #addFields(entity: Entity, fields: Expression, columnOf: (field: Entry) => string): void {
    for (const field of writtenEntries(fields.evaluated)) {
      this.#addColumn(entity, field.key, columnOf(field), field.value.scope, field.line);
    }
  }

  #readPrisma(): void {
    const models = this.#code.program.filesIn("prisma").flatMap(({ declared }) => declared).filter(({ parent }) =>
      !parent
    );
    const names = new Set(models.map(({ symbol }) => symbol.name));
    for (const model of models) {
      const entity = this.#add(model, model.symbol.name, model.symbol.value as string);
      for (const field of membersIn(model)) {
        const { name, type = "", value } = field.symbol;
        if (!names.has(type.replace(/\W+$/, ""))) this.#addColumn(entity, name, value as string, field);
      }
    }
  }
}
