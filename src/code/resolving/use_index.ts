/** Finds uses: by name across the program, and by how they feed each other within one symbol. */

import { has, type Use, type Value } from "../outline.ts";
import type { Expression } from "./expression.ts";
import { addTo, type Declared } from "./program.ts";
import type { Resolver } from "./resolver.ts";

/** For each use of one symbol: the uses that take its result. */
interface Takers {
  asReceiver: Map<number, number[]>;
  asArgument: Map<number, number[]>;
}

export class UseIndex {
  readonly #resolver: Resolver;
  /** By language and name: each use as its symbol's number and its own, one after the other. */
  readonly #byName = new Map<string, Map<string, number[]>>();
  readonly #takers = new Map<Declared, Takers>();
  readonly #callSites = new Map<Declared, Expression[]>();
  /** By languages and name, then by target. Hundreds of methods may share a name. */
  readonly #callsByTarget = new Map<string, Map<Declared, Expression[]>>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** The uses of one form whose name is listed or matches. A "new" goes by its type's last name, without arguments. */
  find(languages: readonly string[], form: Use["form"] | undefined, wanted: readonly string[] | RegExp): Expression[] {
    const { declared } = this.#resolver.program;
    const found: Expression[] = [];
    for (const index of languages.map((language) => this.#namesIn(language))) {
      for (const name of wanted instanceof RegExp ? index.keys().filter((name) => wanted.test(name)) : wanted) {
        const places = index.get(name) ?? [];
        for (let at = 0; at < places.length; at += 2) {
          const [scope, use] = [declared[places[at]!]!, places[at + 1]!];
          if (!form || scope.symbol.uses![use]!.form === form) found.push(this.#resolver.expression(use, scope));
        }
      }
    }
    return found.sort((a, b) => a.scope.id - b.scope.id || (a.value as number) - (b.value as number));
  }

  /** The calls of a function or constructor under its own name, in its own language unless others are given. */
  callsOf(callable: Declared, languages: readonly string[] = [callable.file.outline.language]): readonly Expression[] {
    return this.#callSites.getOrInsertComputed(callable, () => {
      const { name } = callable.symbol.kind === "constructor" ? callable.owner!.symbol : callable.symbol;
      const declarations = [callable, ...this.#resolver.program.targets(callable, "overrides")];
      const byTarget = this.#callsByTarget.getOrInsertComputed(`${languages} ${name}`, () => {
        const found = new Map<Declared, Expression[]>();
        for (const site of this.find(languages, undefined, [name])) {
          if (!/^(call|new)$/.test(site.use!.form)) continue;
          for (const { declared } of site.meaning.targets) addTo(found, declared, site);
        }
        return found;
      });
      return [...new Set(declarations.flatMap((declared) => byTarget.get(declared) ?? []))];
    });
  }

  takersOf(scope: Declared): Takers {
    return this.#takers.getOrInsertComputed(scope, () => {
      const takers: Takers = { asReceiver: new Map(), asArgument: new Map() };
      // A local's value names only earlier locals, so one pass in order settles them all.
      const locals: number[][] = [];
      const usesIn = (value: Value | undefined): number[] =>
        typeof value === "number"
          ? [value]
          : has(value, "local")
          ? locals[value.local] ?? []
          : has(value, "cast")
          ? usesIn(value.cast)
          : has(value, "anyOf")
          ? value.anyOf.flatMap(usesIn).slice(0, 8)
          : has(value, "items")
          ? value.items.flatMap(usesIn)
          : [];
      for (const { value } of scope.symbol.locals ?? []) locals.push(usesIn(value));
      scope.symbol.uses?.forEach(({ on, arguments: positional = [], named = [] }, taker) => {
        for (const use of usesIn(on)) addTo(takers.asReceiver, use, taker);
        for (const value of [...positional, ...named.map(([, value]) => value)]) {
          for (const use of usesIn(value)) addTo(takers.asArgument, use, taker);
        }
      });
      return takers;
    });
  }

  #namesIn(language: string): Map<string, number[]> {
    return this.#byName.getOrInsertComputed(language, () => {
      const index = new Map<string, number[]>();
      for (const file of this.#resolver.program.filesIn(language)) {
        for (const { id, symbol } of file.declared) {
          // A template has its own record of the helpers that the server's code calls.
          if (symbol.language) continue;
          symbol.uses?.forEach((use, position) => {
            const places = index.get(simpleName(use));
            if (places) places.push(id, position);
            else index.set(simpleName(use), [id, position]);
          });
        }
      }
      return index;
    });
  }
}

/** A use's name; for a type, without its package and arguments. */
export function simpleName({ form, name }: Use): string {
  if (form !== "new" && form !== "type") return name;
  const bare = name.split(/[<[]/, 1)[0]!;
  return bare.slice(bare.lastIndexOf(".") + 1);
}
