/** Calls on what a table of objects gives for a key that is only known at run time, as in `payers[kind].pay()`. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";

const MAX_OBJECTS = 100;
const MAX_NESTING = 5;

export class LookupTables {
  readonly #results = new Map<Declared, Type[]>();

  /** The types of the objects that a value may be, if it comes out of a table, also through a function. */
  typesOf(value: Expression): Type[] {
    const { direct } = value;
    const callee = direct.use?.form === "call" ? direct.target : undefined;
    if (!callee) {
      // A variable or a computed value may hold what was picked.
      const held = direct.target?.symbol.kind === "variable" || direct.name === "value" ? direct.evaluated : direct;
      return has(held.value, "elementOf") ? typesIn(held) : [];
    }
    return this.#results.getOrInsertComputed(callee, () => {
      const result = value.resolver.expression(callee.symbol.value ?? null, callee).direct;
      const branches = has(result.value, "anyOf") ? result.value.anyOf : [result.value];
      return branches.some((branch) => has(result.sibling(branch).direct.value, "elementOf")) ? typesIn(result) : [];
    });
  }
}

function typesIn(value: Expression): Type[] {
  const declared = new Set(choicesOf(value, MAX_NESTING).flatMap(({ type }) => type.declared ?? []));
  return [...declared].map(ownType);
}

function choicesOf(value: Expression, depthLeft: number): Expression[] {
  const { direct } = value;
  const written = direct.value;
  if (depthLeft === 0) return [];
  if (has(written, "anyOf")) {
    return written.anyOf.slice(0, 8).flatMap((each) => choicesOf(direct.sibling(each), depthLeft - 1));
  }
  if (!has(written, "elementOf")) return [direct];
  return choicesOf(direct.sibling(written.elementOf), depthLeft - 1)
    .flatMap(({ evaluated }) => {
      const entries = has(evaluated.value, "entries") ? evaluated.value.entries : [];
      return entries.length > MAX_OBJECTS ? [] : entries.map(([, entry]) => evaluated.sibling(entry));
    }).slice(0, MAX_OBJECTS);
}
