/** The classes of all JVM languages, and Kotlin's top-level functions and properties, by their full names. */

import { addTo, closestTo, type Declared, isType, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { JVM_LANGUAGES } from "./language.ts";
import { capitalised } from "./values.ts";

export function fullNameOf({ parent, symbol, file }: Declared): string {
  const isTop = !parent || parent.symbol.kind === "module";
  return `${isTop ? file.outline.namespace : fullNameOf(parent)}.${symbol.name}`;
}

export class ClassPath {
  readonly #classes = new Map<string, Declared[]>();
  readonly #topLevel = new Map<string, Declared[]>();
  readonly #lastNames: ReadonlySet<string>;

  constructor({ program }: Resolver) {
    for (const { outline, declared } of program.filesIn(...JVM_LANGUAGES)) {
      for (const each of declared) {
        if (isType(each)) addTo(this.#classes, fullNameOf(each), each);
        else if (each.symbol.kind === "module") addTo(this.#classes, `${outline.namespace}.${facadeName(each)}`, each);
        else if (each.parent?.symbol.kind === "module") addTo(this.#topLevel, fullNameOf(each), each);
      }
    }
    this.#lastNames = new Set(this.#classes.keys().map((name) => name.slice(name.lastIndexOf(".") + 1)));
  }

  find(fullName: string, near: SourceFile): Declared | undefined {
    const found = this.#classes.get(fullName);
    return found && closestTo(near, found)[0];
  }

  /** The same by the name's two parts. Most names that are asked for are a library's, and need not be joined. */
  findIn(container: string, name: string, near: SourceFile): Declared | undefined {
    const mayExist = this.#lastNames.has(name) || name.includes(".");
    return mayExist ? this.find(`${container}.${name}`, near) : undefined;
  }

  /** Overloads may stand in several files of a package, but not in another project's copy of it. */
  topLevel(fullName: string, near: SourceFile): readonly Declared[] {
    const found = this.#topLevel.get(fullName) ?? [];
    const project = closestTo(near, found)[0]?.file.project;
    return found.filter(({ file }) => file.project === project);
  }
}

/** The class in which Java sees the top-level code of a Kotlin file. */
function facadeName({ symbol }: Declared): string {
  const given = symbol.uses?.find(({ form, name }) => form === "annotation" && name === "JvmName")?.arguments?.[0];
  return typeof given === "string" ? given : `${capitalised(symbol.name)}Kt`;
}
