/** The classes of all JVM languages by their full names. */

import { addTo, closestTo, type Declared, isType, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";

export class ClassPath {
  readonly #byFullName = new Map<string, Declared[]>();

  constructor({ program }: Resolver) {
    for (const { outline, declared } of program.filesIn("java")) {
      const fullName = ({ parent, symbol }: Declared): string =>
        `${parent ? fullName(parent) : outline.namespace}.${symbol.name}`;
      for (const type of declared) if (isType(type)) addTo(this.#byFullName, fullName(type), type);
    }
  }

  find(fullName: string, near: SourceFile): Declared | undefined {
    const found = this.#byFullName.get(fullName);
    return found && closestTo(near, found)[0];
  }
}
