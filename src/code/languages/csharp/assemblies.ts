/** C#'s types by their full names, and which of them the code of one file can see. */

import { posix } from "node:path";
import { hasModifier, type Import } from "../../outline.ts";
import {
  addTo,
  closestTo,
  type Declared,
  folderOf,
  isType,
  membersIn,
  type SourceFile,
} from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { GLOBAL, PROJECT_REFERENCE } from "./names.ts";

/** The SDKs import these unseen, and projects put their own types and extensions there for that reason. */
const IMPLICIT_IMPORTS = [
  "System",
  ...["Collections.Generic", "IO", "Linq", "Net.Http", "Threading.Tasks"].map((name) => `System.${name}`),
  ...["Builder", "Hosting", "Http", "Routing"].map((name) => `Microsoft.AspNetCore.${name}`),
  ...["Configuration", "DependencyInjection", "Hosting", "Logging"].map((name) => `Microsoft.Extensions.${name}`),
].map((from): Import => ({ local: "*", from, name: "*" }));

export class Assemblies {
  readonly #types = new Map<string, Declared[]>();
  readonly #simpleNames = new Set<string>();
  /** The parts of each partial class, by each of them. The first holds all the members. */
  readonly #parts = new Map<Declared, Declared[]>();
  readonly #projectFiles = new Map<string, SourceFile>();
  /** By a project's folder, and for _Imports.razor by the file's. */
  readonly #sharedImports = new Map<string, Import[]>();
  readonly #imports = new Map<SourceFile, Import[]>();
  readonly #visible = new Map<string, Set<string>>();

  constructor({ program }: Resolver) {
    const files = program.filesIn("csharp");
    for (const file of [...files, ...program.filesIn("template").filter(isRazor)]) {
      const { path, imports } = file.outline;
      if (/\.csproj$/i.test(path)) this.#projectFiles.set(file.project, file);
      for (const using of imports) {
        if (using.from.startsWith(GLOBAL)) {
          addTo(this.#sharedImports, file.project, { ...using, from: using.from.slice(GLOBAL.length) });
        } else if (/\/_(View)?Imports\.\w+$/i.test(path)) addTo(this.#sharedImports, `${folderOf(path)}/`, using);
      }
    }
    const types = files.flatMap(({ declared }) => declared).filter(isTypeOrComponent);
    const fullNames = new Map(types.map((type) => [type, this.#fullName(type)]));
    // A component's code-behind comes first, as only a class can be a variable's type.
    for (const type of [...types.filter(isType), ...types.filter((type) => !isType(type))]) {
      const fullName = fullNames.get(type)!;
      const isPartial = hasModifier(type.symbol, "partial");
      const first = isPartial &&
        this.#types.get(fullName)?.find((other) =>
          other.file.project === type.file.project && hasModifier(other.symbol, "partial") &&
          arityOf(other) === arityOf(type)
        );
      this.#simpleNames.add(type.symbol.name);
      if (!first) {
        addTo(this.#types, fullName, type);
        continue;
      }
      addTo(this.#parts, first, type);
      this.#parts.set(type, this.#parts.get(first)!);
      if (this.#parts.get(first)!.length === 1) this.#parts.get(first)!.unshift(first);
      for (const member of membersIn(type)) program.adopt(first, member);
    }
  }

  partsOf(type: Declared): readonly Declared[] {
    return this.#parts.get(type) ?? [type];
  }

  /** Whether any type of the program has this name. */
  declares(simpleName: string): boolean {
    return this.#simpleNames.has(simpleName);
  }

  /** `arity` is the number of type arguments. Without any, a generic type does if there is no other. */
  find(fullName: string, from: SourceFile, arity = 0): Declared | undefined {
    const all = this.#types.get(fullName)?.filter(({ file }) => this.sees(from, file));
    if (!all?.length) return undefined;
    const exact = all.filter((type) => arityOf(type) === arity);
    return closestTo(from, exact.length > 0 || arity > 0 ? exact : all)[0];
  }

  /** A project sees itself and, at any remove, those that it refers to. A file outside any project sees all. */
  sees(from: SourceFile, other: SourceFile): boolean {
    if (!this.#projectFiles.has(from.project) || !this.#projectFiles.has(other.project)) return true;
    // Repositories reach each other through packages, which no file ties to their source.
    return from.repository !== other.repository || this.projectsSeenBy(from.project).has(other.project);
  }

  projectsSeenBy(project: string): ReadonlySet<string> {
    return this.#visible.getOrInsertComputed(project, () => {
      const seen = new Set([project]);
      for (const folder of seen) {
        for (const { local, from } of this.#projectFiles.get(folder)?.outline.imports ?? []) {
          if (local === PROJECT_REFERENCE) seen.add(this.#referenced(folder, from));
        }
      }
      return seen;
    });
  }

  importsOf(file: SourceFile): readonly Import[] {
    return this.#imports.getOrInsertComputed(file, () => {
      const all = [...file.outline.imports, ...this.#sharedImports.get(file.project) ?? [], ...IMPLICIT_IMPORTS];
      for (let folder = folderOf(file.outline.path); folder && isRazor(file); folder = folderOf(folder)) {
        all.push(...this.#sharedImports.get(`${folder}/`) ?? []);
      }
      return all;
    });
  }

  namespaceOf(declared: Declared): string {
    let top = declared;
    while (top.parent) top = top.parent;
    const { file } = declared;
    const written = top.symbol.namespace ?? file.outline.namespace;
    if (written || !isRazor(file)) return written;
    // A component's namespace follows its folder.
    const project = this.#projectFiles.get(file.project)?.outline;
    const root = project?.namespace || posix.parse(project?.path ?? file.project).name;
    return root + folderOf(file.outline.path).slice(file.project.length).replaceAll("/", ".");
  }

  /** A path may start with a build variable, so the project file's name stands in where it leads nowhere. */
  #referenced(folder: string, path: string): string {
    const target = folderOf(posix.join(folder, path));
    if (this.#projectFiles.has(target)) return target;
    const name = `/${posix.basename(path)}`;
    return this.#projectFiles.values().find(({ outline }) => outline.path.endsWith(name))?.project ?? target;
  }

  #fullName(type: Declared): string {
    const { parent, symbol } = type;
    return qualified(
      parent && isTypeOrComponent(parent) ? this.#fullName(parent) : this.namespaceOf(type),
      symbol.name,
    );
  }
}

export function qualified(namespace: string, name: string): string {
  return namespace ? `${namespace}.${name}` : name;
}

export function isTypeOrComponent(declared: Declared): boolean {
  return isType(declared) || declared.symbol.kind === "component";
}

function isRazor({ outline }: SourceFile): boolean {
  return /\.(razor|cshtml)$/i.test(outline.path);
}

function arityOf({ symbol }: Declared): number {
  return symbol.typeParameters?.length ?? 0;
}
