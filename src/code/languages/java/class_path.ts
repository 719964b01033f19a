/** The classes of all JVM languages, and Kotlin's top-level functions and properties, by their full names. */

import { dependOnFile, dependOnName } from "../../resolving/dependencies.ts";
import { addTo, closestTo, type Declared, isType, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { JVM_LANGUAGES } from "./language.ts";
import { capitalised } from "./values.ts";

export function fullNameOf(declared: Declared): string {
  return `${containerOf(declared)}.${declared.symbol.name}`;
}

/** The full name of the package or the class around a symbol. */
function containerOf({ parent, file }: Declared): string {
  return !parent || parent.kind === "module" ? file.outline.namespace : fullNameOf(parent);
}

export class ClassPath {
  readonly #resolver: Resolver;
  /** By their last names. Most names that are asked for are a library's, and need not be joined to a package. */
  readonly #classes = new Map<string, { container: string; declared: Declared; file: SourceFile }[]>();
  readonly #topLevel = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    for (const declared of resolver.program.symbolsIn(...JVM_LANGUAGES)) {
      if (isType(declared) || declared.kind === "module") {
        const name = declared.kind === "module" ? facadeName(declared) : declared.symbol.name;
        addTo(this.#classes, name, { container: containerOf(declared), declared, file: declared.file });
      } else if (declared.parent?.kind === "module") addTo(this.#topLevel, fullNameOf(declared), declared);
    }
  }

  find(fullName: string, near: SourceFile): Declared | undefined {
    const dot = fullName.lastIndexOf(".");
    return dot < 0 ? undefined : this.findIn(fullName.slice(0, dot), fullName.slice(dot + 1), near);
  }

  /** The same by the name's two parts. */
  findIn(container: string, name: string, near: SourceFile): Declared | undefined {
    if (name.includes(".")) return this.find(`${container}.${name}`, near);
    dependOnName(this.#resolver, near, name);
    const namesakes = this.#classes.get(name);
    const found = namesakes && closestTo(near, namesakes.filter((each) => each.container === container))[0];
    if (found) dependOnFile(this.#resolver, near, found.file);
    return found?.declared;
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
