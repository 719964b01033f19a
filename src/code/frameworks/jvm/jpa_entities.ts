/** Entities by JPA's annotations, and by those that Spring Data's other stores, tk.mybatis and MyBatis-Flex model on them. */

import { decapitalised } from "../../languages/java/values.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isType } from "../../resolving/program.ts";
import { declaredIn, ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { snakeCase } from "../naming.ts";
import { accessorsOf, bareName, type Column, Entities, type Entity, likeliestName, storedFields } from "./entities.ts";

const MAX_EMBEDDING = 4;

/** Where some fields are stored. */
interface Place {
  table: string;
  /** The embedded fields on the way. */
  path: string[];
  /** Columns by their paths, as `@AttributeOverride` gives them. */
  overrides: ReadonlyMap<string, string>;
}

export function readJpaEntities(code: Codebase): void {
  const entities = code.resolver.shared(Entities);
  const mapping = new Mapping(code);
  for (const { scope: type, target, name } of code.annotations("Entity", "Table", "Document")) {
    if (!isType(type) || entities.get(type) || code.annotationOf(type, /^(TableName|MappedSuperclass)$/)) continue;
    // A project's own annotation of that name likely means the same.
    const certainty = target ? "guessed" : "resolved";
    entities.add(code, { type, certainty, ...name === "Document" ? mapping.document(type) : mapping.entity(type) });
  }
}

class Mapping {
  readonly #code: Codebase;

  constructor(code: Codebase) {
    this.#code = code;
  }

  /** A collection of MongoDB, or an index of Elasticsearch. Its names are kept as they are. */
  document(type: Declared): Omit<Entity, "type"> {
    const code = this.#code;
    const given = code.annotationOf(type, /^Document$/)!.argument(0, "collection", "value", "indexName")?.constant;
    const isComputed = /[#$]\{/.test(given ?? "");
    const table = given && !isComputed ? given.replaceAll(".", "_") : decapitalised(type.symbol.name);
    const columns = storedFields(code.resolver, type).filter((field) => !this.#annotation(field, /^Transient$/)).map(
      (field) => {
        const property = field.symbol.name;
        return { property, field, key: `${table}.${nameIn(this.#annotation(field, /^Field$/)) ?? property}` };
      },
    );
    return { table, columns, ...isComputed && { certainty: "guessed" } };
  }

  entity(type: Declared): Omit<Entity, "type"> {
    const code = this.#code;
    const isJpa = code.annotationOf(type, /^Entity$/) !== undefined;
    const fields = storedFields(
      code.resolver,
      type,
      (ancestor) => !isJpa || Boolean(code.annotationOf(ancestor, /^(MappedSuperclass|Entity)$/)),
    );
    const [table, overrides] = [this.#tableOf(type), this.#overrides(type, [])];
    // With joined tables, a field is in that of the highest entity that has it.
    const joined = this.#strategyOf(type) === "JOINED" ? this.#hierarchyOf(type) : [];
    const columns = fields.flatMap((field) => {
      const holder = joined.findLast((entity) =>
        code.resolver.members.find(ownType(entity), field.symbol.name).length > 0
      );
      return this.#columnsOf(field, { table: holder ? this.#tableOf(holder) : table, path: [], overrides });
    });
    return { table, columns };
  }

  /** A class and the entities that it inherits from, nearest first. */
  #hierarchyOf(type: Declared): Declared[] {
    return this.#code.resolver.types.lineage(ownType(type))
      .flatMap(({ declared }) =>
        declared && (declared === type || this.#code.annotationOf(declared, /^Entity$/)) ? declared : []
      );
  }

  #strategyOf(type: Declared): string {
    const root = this.#hierarchyOf(type).at(-1)!;
    return this.#code.annotationOf(root, /^Inheritance$/)?.argument(-1, "strategy")?.name ?? "SINGLE_TABLE";
  }

  #tableOf(type: Declared): string {
    const code = this.#code;
    const holder = this.#strategyOf(type) === "SINGLE_TABLE" ? this.#hierarchyOf(type).at(-1)! : type;
    const entity = code.annotationOf(holder, /^Entity$/);
    const given = nameIn(code.annotationOf(holder, /^Table$/)) ?? bareName(entity?.argument(-1, "tableName")?.constant);
    return this.#physical(given, nameIn(entity) ?? holder.symbol.name, holder);
  }

  /** Spring Boot turns names into snake case, unless it is told to keep them. */
  #physical(given: string | undefined, implied: string, near: Declared, table?: string): string {
    const strategy = this.#code.setting("spring.jpa.hibernate.naming.physical-strategy", near.file) ?? "";
    const name = given ?? implied;
    const isKept = given !== undefined || strategy.includes("Standard");
    return likeliestName(this.#code, isKept ? [name, snakeCase(name)] : [snakeCase(name), name], table);
  }

  #columnsOf(field: Declared, place: Place): Column[] {
    const code = this.#code;
    const { table, overrides } = place;
    const path = [...place.path, field.symbol.name];
    const property = path.join(".");
    const column = this.#annotation(field, /^Column$/);
    if (
      this.#annotation(field, /^(Transient|Formula|Ignore)$/) || column?.argument(-1, "ignore")?.constant === "true"
    ) return [];
    const target = declaredIn(code.resolver.members.typeOf(asMember(field))).at(-1);
    const keyed = (table: string, given: string | undefined, implied: string): Column => (
      { property, field, key: `${table}.${this.#physical(given, implied, field, table)}` }
    );
    const relation = this.#annotation(field, /^((One|Many)To(One|Many)|ElementCollection)$/);
    if (relation) {
      return this.#relationColumns(relation, field, table, target).map(([table, given, implied]) =>
        keyed(table, given, implied)
      );
    }
    if (target && (this.#annotation(field, /^Embedded(Id)?$/) || code.annotationOf(target, /^Embeddable$/))) {
      if (path.length > MAX_EMBEDDING) return [];
      const inner = { table, path, overrides: new Map([...this.#overrides(field, path), ...overrides]) };
      return storedFields(code.resolver, target).flatMap((each) => this.#columnsOf(each, inner));
    }
    const secondary = bareName(column?.argument(-1, "table")?.constant);
    return [keyed(secondary ?? table, overrides.get(property) ?? nameIn(column), field.symbol.name)];
  }

  /** The foreign keys of an association: in the entity's own table, in its target's, or in a table between them. */
  #relationColumns(
    relation: Expression,
    field: Declared,
    table: string,
    target: Declared | undefined,
  ): [table: string, given: string | undefined, implied: string][] {
    if (relation.argument(-1, "mappedBy")) return [];
    const { name } = field.symbol;
    const join = this.#annotation(field, /^JoinColumns?$/);
    const given = join?.name === "JoinColumns" ? join.argument(0, "value")?.items.map(nameIn) ?? [] : [nameIn(join)];
    const between = this.#annotation(field, /^(Join|Collection)Table$/);
    if (!between && relation.name.endsWith("ToOne")) return given.map((column) => [table, column, `${name}_id`]);
    if (join && !between) return target ? given.map((column) => [this.#tableOf(target), column, `${name}_id`]) : [];
    const joinTable = this.#physical(nameIn(between), `${table}_${name}`, field);
    this.#code.provide("table", { key: joinTable, symbol: field });
    return ["joinColumns", "inverseJoinColumns"].flatMap((side) => between?.argument(-1, side)?.items ?? [])
      .flatMap((column) => nameIn(column) ?? []).map((column) => [joinTable, column, column]);
  }

  #overrides(holder: Declared, path: string[]): Map<string, string> {
    const all = this.#code.annotationsOf(holder).filter(({ name }) => name === "AttributeOverride");
    return new Map(all.flatMap((override): [string, string][] => {
      const column = nameIn(override.argument(1, "column"));
      return column ? [[[...path, override.argument(0, "name")?.text].join("."), column]] : [];
    }));
  }

  /** On the field, or on its getter. */
  #annotation(field: Declared, name: RegExp): Expression | undefined {
    return [field, ...accessorsOf(field)].map((holder) => this.#code.annotationOf(holder, name)).find(Boolean);
  }
}

function nameIn(annotation: Expression | undefined): string | undefined {
  return bareName(annotation?.argument(0, "name", "value")?.constant);
}
