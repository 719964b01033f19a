/** Finds uses: by name across the program, and by how they feed each other within one symbol. */

import { has, type Use, type Value } from "../outline.ts";
import type { Expression } from "./expression.ts";
import { addTo, type Declared } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { languagesOfFamily } from "./sides.ts";
import { FORMS, type UseNames } from "./use_names.ts";

/** For each use of one symbol: the uses that take its result. */
interface Takers {
  asReceiver: Map<number, number[]>;
  asArgument: Map<number, number[]>;
}

/** The uses in one language, in lists that run from the last use of a key back to the first. */
interface Places {
  /** By the key that `UseNames` gives: where its list starts, or 0. */
  last: Uint32Array;
  /** By a use's position, from 1: the use before it in its list, its symbol, and its number there. */
  previous: Uint32Array;
  symbols: Uint32Array;
  uses: Uint32Array;
  /** By form: the keys that occur. */
  keys: number[][];
}

/** More than a file that is parsed has characters. */
const MOST_USES = 2 ** 26;

export class UseIndex {
  readonly #resolver: Resolver;
  readonly #names: UseNames;
  /** By language. */
  readonly #places = new Map<string, Places>();
  readonly #takers = new Map<Declared, Takers>();
  readonly #callSites = new Map<Declared, Expression[]>();
  /** By languages and name, then by target. Hundreds of methods may share a name. */
  readonly #callsByTarget = new Map<string, Map<Declared, Expression[]>>();

  constructor(resolver: Resolver, names: UseNames) {
    this.#resolver = resolver;
    this.#names = names;
  }

  /** The uses of one form whose name is listed or matches. A "new" goes by its type's last name, without arguments. */
  find(languages: readonly string[], form: Use["form"] | undefined, wanted: readonly string[] | RegExp): Expression[] {
    const { program } = this.#resolver;
    const { declared } = program;
    const forms = form ? [FORMS.indexOf(form)] : [...FORMS.keys()];
    // Each use as one number, which sorts them.
    const found: number[] = [];
    for (const language of languages.filter((language) => program.hasFilesIn(language))) {
      const places = this.#usesIn(language);
      const { last, previous, symbols, uses } = places;
      for (const key of forms.flatMap((form) => this.#keysOf(places, form, wanted))) {
        for (let at = last[key] ?? 0; at > 0; at = previous[at]!) found.push(symbols[at]! * MOST_USES + uses[at]!);
      }
    }
    const expressions: Expression[] = [];
    for (const place of new Float64Array(found).sort()) {
      expressions.push(this.#resolver.expression(place % MOST_USES | 0, declared[Math.floor(place / MOST_USES)]!));
    }
    return expressions;
  }

  /** The calls of a function or constructor under its own name, in the languages of its family. */
  callsOf(callable: Declared): readonly Expression[] {
    return this.#callSites.getOrInsertComputed(callable, () => {
      const languages = languagesOfFamily(callable.file.outline.language);
      const { name } = callable.symbol.kind === "constructor" ? callable.owner!.symbol : callable.symbol;
      const declarations = [callable, ...this.#resolver.program.targets(callable, "overrides")];
      const byTarget = this.#callsByTarget.getOrInsertComputed(`${languages} ${name}`, () => {
        const found = new Map<Declared, Expression[]>();
        for (const site of this.find(languages, undefined, [name])) {
          const { form } = site.use!;
          if (form !== "call" && form !== "new") continue;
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

  #keysOf({ keys }: Places, form: number, wanted: readonly string[] | RegExp): number[] {
    if (wanted instanceof RegExp) {
      const matches = this.#names.matcher(wanted);
      return keys[form]!.filter((key) => matches((key - form) / FORMS.length));
    }
    return wanted.flatMap((name) => this.#names.numberOf(name) ?? []).map((number) => number * FORMS.length + form);
  }

  #usesIn(language: string): Places {
    return this.#places.getOrInsertComputed(language, () => {
      const files = this.#resolver.program.filesIn(language);
      const keysByFile = files.map(({ outline }) => this.#names.keysIn(outline));
      const size = keysByFile.reduce((sum, { length }) => sum + length, 1);
      const [previous, symbols, uses] = [new Uint32Array(size), new Uint32Array(size), new Uint32Array(size)];
      const last = new Uint32Array(this.#names.count * FORMS.length);
      const keys = FORMS.map((): number[] => []);
      let position = 1;
      keysByFile.forEach((inFile, file) => {
        for (let at = 0, symbol = files[file]!.declared[0]?.id ?? 0; at < inFile.length; symbol++) {
          for (let use = 0, count = inFile[at++]!; use < count; use++, position++) {
            const key = inFile[at++]!;
            if (last[key] === 0) keys[key % FORMS.length]!.push(key);
            previous[position] = last[key]!;
            symbols[position] = symbol;
            uses[position] = use;
            last[key] = position;
          }
        }
      });
      return { last, previous, symbols, uses, keys };
    });
  }
}
