/** The classes that stand for tables, whichever framework maps them. */

import { capitalised, decapitalised } from "../../languages/java/values.ts";
import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared, isCallable, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import type { Certainty } from "../../structure/columns.ts";
import type { Codebase } from "../codebase.ts";

export interface Column {
  /** The field's name. That of an embedded object's field is a path, such as "address.city". */
  property: string;
  field: Declared;
  /** "table.column". */
  key: string;
}

export interface Entity {
  type: Declared;
  table: string;
  columns: readonly Column[];
  certainty?: Certainty;
}

export class Entities {
  readonly #resolver: Resolver;
  readonly #byType = new Map<Declared, Entity>();
  readonly #byName = new Map<string, Entity[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  add(code: Codebase, entity: Entity): void {
    const { type, table, columns, certainty } = entity;
    this.#byType.set(type, entity);
    addTo(this.#byName, type.symbol.name, entity);
    code.provide("table", { key: table, symbol: type, certainty });
    for (const { key, field } of columns) {
      code.provide("table", { key, symbol: field, certainty });
      // A plain accessor stands for its field already. One that copies or checks the value does so only here.
      for (const method of accessorsOf(field).filter(({ symbol }) => symbol.kind === "method")) {
        const access = method.symbol.name.startsWith("set") ? "writes" : "reads";
        for (const { receiver, scope: symbol, line } of code.resolver.uses.callsOf(method)) {
          const isOnEntity = receiver &&
            code.resolver.types.lineage(receiver.type).some(({ declared }) => declared === type);
          if (isOnEntity) code.consume("table", { key, symbol, line, access, certainty });
        }
      }
    }
  }

  get all(): Entity[] {
    return [...this.#byType.values()];
  }

  get(type: Declared | undefined): Entity | undefined {
    return type && this.#byType.get(type);
  }

  named(name: string): readonly Entity[] {
    return this.#byName.get(name) ?? [];
  }

  /** The entity that a type is, or inherits from. */
  of(type: Type): Entity | undefined {
    return this.#resolver.types.lineage(type).map(({ declared }) => this.get(declared)).find(Boolean);
  }
}

export function columnOf(entity: Entity, property: string): Column | undefined {
  return entity.columns.find((column) => column.property === property);
}

/** The fields of a class that may be stored, with those of the ancestors that `inherits` accepts. */
export function storedFields(
  { types }: Resolver,
  type: Declared,
  inherits: (ancestor: Declared) => boolean = () => true,
): Declared[] {
  const fields = new Map<string, Declared>();
  for (const { declared } of types.lineage(ownType(type))) {
    if (!declared || (declared !== type && (declared.symbol.kind !== "class" || !inherits(declared)))) continue;
    for (const field of membersIn(declared)) {
      const { kind, name, signature } = field.symbol;
      if (kind === "field" && !hasModifier(field.symbol, "static") && !/\btransient\b/.test(signature)) {
        fields.getOrInsert(name, field);
      }
    }
  }
  return [...fields.values()];
}

/** The getter and setter that a field's class spells out. */
export function accessorsOf({ owner, symbol }: Declared): Declared[] {
  return ["get", "is", "set"].flatMap((verb) =>
    owner?.members?.get(verb + capitalised(symbol.name))?.filter((method) =>
      isCallable(method) && (method.symbol.parameters?.length ?? 0) === Number(verb === "set")
    ) ?? []
  );
}

/** The use in `Order::getStatus`. */
export function referenceIn(argument: Expression): Expression | undefined {
  const [first, second] = argument.body;
  const reference = second ? undefined : first ?? argument;
  return reference?.use?.form === "reference" ? reference : undefined;
}

export function propertyName(accessor: string): string {
  return decapitalised(accessor.replace(/^(get|set|is)(?=\p{Lu})/u, ""));
}

/** A table's or column's name as a mapping writes it, without its schema and quotes. */
export function bareName(written: string | undefined): string | undefined {
  return written?.split(".").at(-1)?.replace(/[`"'[\]\s\\]/g, "") || undefined;
}

/** A naming strategy may be set in code, or outside the repository. Where the DDL has one of the names, it decides. */
export function likeliestName(code: Codebase, names: readonly string[], table?: string): string {
  return names.find((name) => code.providersOf("table", table ? `${table}.${name}` : name).length > 0) ?? names[0]!;
}
