/** The options of a Vue component or a mixin: its state, its mixins and the components that it registers. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import { pascalCase, REFS } from "./names.ts";
import { entryOf, writtenEntries } from "./values.ts";

/** Their entries are members of `this`. */
const MEMBER_SECTIONS = ["props", "inject", "data", "state", "setup", "computed", "methods", "actions", "filters"];

/** The object that a symbol is, or that it gives to a call such as `defineStore()` or `Vue.extend()`. */
export function optionsOf(resolver: Resolver, declared: Declared): Expression | undefined {
  const value = resolver.expression(declared.symbol.value ?? null, declared).direct;
  return has(value.value, "entries") ? value : value.arguments.findLast((given) => has(given.value, "entries"));
}

/** What a function returns, if the value is a function written on the spot. */
export function resultOf(value: Expression): Expression {
  const { direct } = value;
  return has(direct.value, "arity") ? direct.sibling(direct.value.returning ?? null).direct : direct;
}

export class Options {
  readonly #resolver: Resolver;
  readonly #members = new Map<Declared, Map<string, Expression>>();
  readonly #components = new Map<Declared, Map<string, Expression>>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** What `mixins`, `extends` and spreads bring into an object. */
  mixinsOf(declared: Declared): Type[] {
    const options = optionsOf(this.#resolver, declared);
    if (!options || !has(options.value, "entries")) return [];
    const methods = entryOf(options.value, "methods");
    return [...options.value.entries, ...has(methods, "entries") ? methods.entries : []]
      .flatMap(([key, value]) =>
        key === null || key === "extends"
          ? [options.sibling(value)]
          : key === "mixins" || key === "behaviors"
          ? options.sibling(value).items
          : []
      )
      .reverse()
      .flatMap(({ target, type }) => type.declared ? type : target?.symbol.kind === "variable" ? ownType(target) : []);
  }

  /** The value of `this.name`, where that is no symbol: state, a prop, or a function that is only listed. */
  member(type: Type, name: string): Expression | undefined {
    return this.#inherited(type, name, this.#members, (declared, options) => [
      ...MEMBER_SECTIONS.flatMap((section) => this.#section(options, section)),
      ...(declared.symbol.locals ?? []).flatMap(({ name }, local): [string, Expression][] =>
        name === REFS ? [[name, this.#resolver.expression({ local }, declared)]] : []
      ),
    ]);
  }

  /** The component that `components` registers for a tag in Pascal case. */
  component(type: Type, tag: string): Expression | undefined {
    return this.#inherited(
      type,
      tag,
      this.#components,
      (_, options) => this.#section(options, "components").map(([key, value]) => [pascalCase(key), value]),
    );
  }

  #section(options: Expression | undefined, key: string): [string, Expression][] {
    const written = entryOf(options?.value, key);
    if (written === undefined) return [];
    const section = resultOf(options!.sibling(written));
    if (!has(section.value, "items")) return writtenEntries(section).map(({ key, value }) => [key, value]);
    return section.value.items.flatMap((name) => typeof name === "string" ? [[name, section.sibling(null)]] : []);
  }

  #inherited(
    type: Type,
    name: string,
    cache: Map<Declared, Map<string, Expression>>,
    list: (declared: Declared, options: Expression | undefined) => [string, Expression][],
  ): Expression | undefined {
    for (const { declared } of this.#resolver.types.lineage(type)) {
      const found = declared &&
        cache.getOrInsertComputed(declared, () => new Map(list(declared, optionsOf(this.#resolver, declared))))
          .get(name);
      if (found) return found;
    }
  }
}
