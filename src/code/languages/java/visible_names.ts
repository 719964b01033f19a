/** The rules for names that Java and Kotlin share: nested classes, imports and packages. */

import type { Import } from "../../outline.ts";
import { importsNamed } from "../../resolving/imports.ts";
import { type Declared, isType, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Type } from "../../resolving/types.ts";
import { ClassPath } from "./class_path.ts";

export class VisibleNames {
  readonly #resolver: Resolver;
  readonly #classes: ClassPath;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#classes = resolver.shared(ClassPath);
  }

  /** The imports that give a file this name, or with "*" those on demand. */
  importsOf(file: SourceFile, local: string): readonly Import[] {
    return importsNamed(file.outline, local);
  }

  findType(name: string, scope: Declared): Declared | undefined {
    if (!name.includes(".")) return this.#visibleClass(name, scope);
    const [first, ...inner] = name.split(".");
    let declared = this.#visibleClass(first!, scope);
    for (const part of inner) {
      // Lombok's builder stands for its class.
      if (declared) {
        declared = this.#memberClass(declared, part) ?? (isBuilderOf(declared, part) ? declared : undefined);
      }
    }
    return declared ?? this.#classes.find(name, scope.file);
  }

  /** A library's type with its package, where the name or an import shows that. */
  libraryType(name: string, { file }: Declared): Type | undefined {
    const dot = name.lastIndexOf(".");
    if (dot >= 0) return { name: name.slice(dot + 1), library: name.slice(0, dot), arguments: [] };
    const [imported] = this.importsOf(file, name);
    return imported && { name: imported.name, library: imported.from, arguments: [] };
  }

  #visibleClass(name: string, scope: Declared): Declared | undefined {
    const { file } = scope;
    for (let owner: Declared | undefined = scope; owner; owner = owner.parent) {
      const found = owner.symbol.name === name && isType(owner) ? owner : nestedIn(owner, name);
      if (found) return found;
    }
    const [imported] = this.importsOf(file, name);
    if (imported) return this.#classes.findIn(imported.from, imported.name, file);
    let found: Declared | undefined;
    for (let owner: Declared | undefined = scope; owner && !found; owner = owner.parent) {
      found = this.#memberClass(owner, name);
    }
    found ??= this.#classes.findIn(file.outline.namespace, name, file);
    for (const { from } of this.importsOf(file, "*")) found ??= this.#classes.findIn(from, name, file);
    return found;
  }

  /** A class that is nested in `owner`, or in one of its ancestors. */
  #memberClass(owner: Declared, name: string): Declared | undefined {
    let found = nestedIn(owner, name);
    if (found || !isType(owner)) return found;
    for (const { declared } of this.#resolver.types.ancestorsOf(owner)) found ??= nestedIn(declared, name);
    return found;
  }
}

function nestedIn(owner: Declared | undefined, name: string): Declared | undefined {
  return owner?.members?.get(name)?.find(isType);
}

function isBuilderOf({ symbol }: Declared, name: string): boolean {
  return name === `${symbol.name}Builder`;
}
