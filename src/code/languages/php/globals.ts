/** PHP's classes, functions and constants by their full names, whatever their case; and what the container binds. */

import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, closestTo, type Declared, isType, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { dotted } from "./names.ts";

export class Globals {
  readonly #resolver: Resolver;
  readonly #classes = new Map<string, Declared[]>();
  /** Functions and constants. */
  readonly #values = new Map<string, Declared[]>();
  #bindings: Map<string, { file: SourceFile; value: Expression }[]> | undefined;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    for (const file of resolver.program.filesIn("php")) {
      for (const declared of file.declared) {
        const isGlobal = declared.symbol.kind === "function" ||
          (declared.symbol.kind === "constant" && declared.parent?.symbol.kind === "module");
        if (isType(declared) || isGlobal) {
          addTo(isGlobal ? this.#values : this.#classes, fullNameOf(declared).toLowerCase(), declared);
        }
      }
    }
  }

  /** `fullName` may have dots or backslashes. */
  findClass(fullName: string, near: SourceFile): Declared | undefined {
    return closestTo(near, this.#classes.get(dotted(fullName).toLowerCase()) ?? [])[0];
  }

  /** Another repository's helper is another application's. */
  findValue(fullName: string, near: SourceFile): Declared | undefined {
    const all = this.#values.get(fullName.toLowerCase()) ?? [];
    return closestTo(near, all.filter(({ file }) => fullName.includes(".") || file.repository === near.repository))[0];
  }

  /** The class that `Order::class`, a class's name in a string, or an object stands for. */
  classOf(value: Expression | undefined): Declared | undefined {
    if (!value) return undefined;
    const { declared } = value.namedType;
    return declared && isType(declared) ? declared : this.findClass(value.text, value.scope.file);
  }

  /** What the container gives for a class, or for a name such as "json". */
  made(key: Expression): Type {
    const declared = this.classOf(key);
    if (declared) return ownType(declared);
    if (key.type.name === "Class") return key.namedType;
    this.#bindings ??= this.#findBindings();
    const [binding] = closestTo(key.scope.file, this.#bindings.get(key.text) ?? []);
    const type = binding?.value.namedType ?? UNKNOWN;
    return type.name === "->" ? type.arguments[0]! : type;
  }

  #findBindings(): Map<string, { file: SourceFile; value: Expression }[]> {
    const resolver = this.#resolver;
    const bindings = new Map<string, { file: SourceFile; value: Expression }[]>();
    const bind = (key: unknown, value: Expression | undefined): void => {
      if (typeof key === "string" && value) addTo(bindings, key, { file: value.scope.file, value });
    };
    const bindAll = (table: Expression): void => {
      if (has(table.value, "entries")) {
        for (const [key, value] of table.value.entries) {
          bind(key, table.sibling(value));
        }
      }
    };
    for (const call of resolver.uses.find(["php"], "call", ["bind", "singleton", "scoped", "instance", "alias"])) {
      const [first, second] = call.name === "alias" ? call.arguments.reverse() : call.arguments;
      if (first && !second) bindAll(first);
      else bind(first?.value, second);
    }
    for (const declared of resolver.program.filesIn("php").flatMap((file) => file.declared)) {
      const { kind, name, value = null } = declared.symbol;
      const isTable = kind === "module"
        ? name === "provider"
        : kind === "field" && /^(bind|bindings|singletons)$/.test(name);
      if (isTable) bindAll(resolver.expression(value, declared));
    }
    return bindings;
  }
}

export function fullNameOf({ symbol, file }: Declared): string {
  return [symbol.namespace ?? file.outline.namespace, symbol.name].filter(Boolean).join(".");
}

export function isTrait({ symbol }: Declared): boolean {
  return hasModifier(symbol, "trait");
}
