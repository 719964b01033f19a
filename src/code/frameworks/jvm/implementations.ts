/** Finds the methods that a library calls because their class implements one of its types. */

import { hasModifier } from "../../outline.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";

export interface Implementation {
  /** A class that is not abstract. */
  type: Declared;
  /** The library's type, with its arguments. */
  base: Type;
  /** The class's own, or one that it inherits. */
  method: Declared;
}

/** `callbacks` has the names of the methods, separated by spaces, by the name of the library's type. */
export function implementationsOf(code: Codebase, callbacks: Readonly<Record<string, string>>): Implementation[] {
  return code.subtypesOf(new RegExp(`^(${Object.keys(callbacks).join("|")})$`)).filter(isConcrete).flatMap((type) =>
    code.resolver.types.lineage(ownType(type))
      .filter(({ declared, name }) => !declared && Object.hasOwn(callbacks, name))
      .flatMap((base) =>
        callbacks[base.name]!.split(" ").flatMap((name) => methodNamed(code, type, name) ?? []).map((method) => ({
          type,
          base,
          method,
        }))
      )
  );
}

export function isConcrete({ symbol }: Declared): boolean {
  return symbol.kind === "class" && !hasModifier(symbol, "abstract");
}

/** The nearest that has a body. */
export function methodNamed(code: Codebase, type: Declared, name: string): Declared | undefined {
  return code.resolver.members.find(ownType(type), name, isCallable).map(({ declared }) => declared)
    .find(({ symbol }) => !hasModifier(symbol, "abstract"));
}
