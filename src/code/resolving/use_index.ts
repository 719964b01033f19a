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

/** By form and name: each use as one number, its symbol's times `MOST_USES` plus its own, which sorts them. */
type Places = Map<Use["form"], Map<string, number[]>>;

/** More than a file that is parsed has characters. */
const MOST_USES = 2 ** 26;

export class UseIndex {
  readonly #resolver: Resolver;
  /** By language. */
  readonly #places = new Map<string, Places>();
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
    const found: number[] = [];
    for (const byForm of languages.map((language) => this.#usesIn(language))) {
      for (const [each, index] of byForm) {
        if (form && each !== form) continue;
        for (const name of wanted instanceof RegExp ? index.keys().filter((name) => wanted.test(name)) : wanted) {
          for (const place of index.get(name) ?? []) found.push(place);
        }
      }
    }
    const expressions: Expression[] = [];
    for (const place of new Float64Array(found).sort()) {
      expressions.push(this.#resolver.expression(place % MOST_USES | 0, declared[Math.floor(place / MOST_USES)]!));
    }
    return expressions;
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

  #usesIn(language: string): Places {
    return this.#places.getOrInsertComputed(language, () => {
      const places: Places = new Map();
      for (const { id, symbol } of this.#resolver.program.symbolsIn(language)) {
        // A template has its own record of the helpers that the server's code calls.
        if (symbol.language) continue;
        symbol.uses?.forEach((use, position) => {
          let byName = places.get(use.form);
          if (!byName) places.set(use.form, byName = new Map());
          addTo(byName, simpleName(use), id * MOST_USES + position);
        });
      }
      return places;
    });
  }
}

/** A use's name; for a type, without its package and arguments. */
export function simpleName({ form, name }: Use): string {
  if (form !== "new" && form !== "type") return name;
  const end = name.search(/[<[]/);
  const bare = end < 0 ? name : name.slice(0, end);
  return bare.slice(bare.lastIndexOf(".") + 1);
}
