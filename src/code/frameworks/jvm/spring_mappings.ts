/** Spring's mapping annotations, which controllers and declared clients share. */

import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import { carriersOf, type Composed, elementOf, hierarchyOf } from "./annotations.ts";
import { pathsOf } from "./routes.ts";

const MAPPING = /^(Request|Http|Get|Post|Put|Delete|Patch)(Mapping|Exchange)$/;

export interface Mapping {
  path: string;
  method: string | undefined;
}

export class Mappings {
  readonly carriers: ReadonlyMap<Declared, Composed[]>;
  readonly #code: Codebase;

  constructor(code: Codebase) {
    this.#code = code;
    this.carriers = carriersOf(code, MAPPING);
  }

  /** The mapping of a class, or of the nearest that it inherits from. Without one, an empty path. */
  ofClass(type: Declared): Mapping[] {
    const own = this.#first(hierarchyOf(this.#code, type));
    return own.length > 0 ? own : [{ path: "", method: undefined }];
  }

  /** The mapping of the first of a method's declarations that has one, below each of its class's. */
  ofMethod(declarations: readonly Declared[], outer: readonly Mapping[]): Mapping[] {
    return this.#first(declarations).flatMap(({ path, method }) =>
      outer.map((prefix) => ({
        path: /^\w+:\/\//.test(path) ? path : `${prefix.path}/${path}`,
        method: method ?? prefix.method,
      }))
    );
  }

  #first(symbols: readonly Declared[]): Mapping[] {
    const code = this.#code;
    const [chain] = symbols.flatMap((symbol) => this.carriers.get(symbol) ?? []);
    if (!chain) return [];
    const verb = MAPPING.exec(chain.at(-1)!.name)![1]!.toUpperCase();
    const methods = /^(REQUEST|HTTP)$/.test(verb)
      ? elementOf(code, chain, "method").map((method) => method.constant ?? method.name)
      : [verb];
    return pathsOf(code, elementOf(code, chain, "value", "path", "url")).flatMap((path) =>
      methods.length > 0 ? methods.map((method): Mapping => ({ path, method })) : { path, method: undefined }
    );
  }
}
