/** Go's packages, and which one an import path means, by the modules that go.mod files declare. */

import { posix } from "node:path";
import type { Import, Outline } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { addTo, closestTo, type Declared, folderOf, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";

export interface Package {
  /** Its first file, whose module symbol stands for the package. */
  file: SourceFile;
  /** Its top-level declarations, without methods. */
  members: Map<string, Declared[]>;
}

/** A package of the project's, or else the import path of a library. */
export type Imported = Package | string;

/** The module's path is the namespace, and each replacement by a local folder is an import. */
export function outlineGoMod({ text }: SourceText): Outline {
  const replacements = text.matchAll(/^[ \t]*(?:replace[ \t]+)?([^\s/]\S*)(?: v\S+)? => (\.\S*)/gm);
  const imports = [...replacements].map(([, local, from]): Import => ({ local: local!, from: from!, name: "*" }));
  return { namespace: /^\uFEFF?module[ \t]+"?([^\s"]+)/m.exec(text)?.[1] ?? "", imports, symbols: [] };
}

export class Packages {
  readonly #ofFile = new Map<SourceFile, Package>();
  /** Those that can be imported, by folder, and by every ending of it. */
  readonly #byFolder = new Map<string, Package>();
  readonly #byEnding = new Map<string, Package[]>();
  /** go.mod files, by module path. */
  readonly #modules = new Map<string, { file: SourceFile }[]>();
  readonly #goMods = new Map<string, SourceFile>();
  readonly #imports = new Map<SourceFile, Map<string, Imported[]>>();

  constructor({ program }: Resolver) {
    const byKey = new Map<string, Package>();
    for (const file of program.filesIn("go")) {
      const { path, namespace } = file.outline;
      const [folder, module] = [folderOf(path), file.declared[0]];
      if (!module) {
        addTo(this.#modules, namespace, { file });
        this.#goMods.set(folder, file);
        continue;
      }
      const own = byKey.getOrInsertComputed(`${folder} ${namespace}`, () => ({ file, members: new Map() }));
      this.#ofFile.set(file, own);
      for (const declared of file.declared) {
        if (declared.parent === module && !declared.symbol.receiver) addTo(own.members, declared.symbol.name, declared);
      }
      if (/^main$|_test$/.test(namespace) || this.#byFolder.has(folder)) continue;
      this.#byFolder.set(folder, own);
      const parts = folder.split("/");
      parts.forEach((_, start) => addTo(this.#byEnding, parts.slice(start).join("/"), own));
    }
  }

  of(file: SourceFile): Package {
    return this.#ofFile.get(file)!;
  }

  /** What a file imports under a name; "*" for its dot imports. */
  imported(file: SourceFile, name: string): readonly Imported[] {
    return this.#imports.getOrInsertComputed(file, () => {
      const found = new Map<string, Imported[]>();
      for (const { local, from } of file.outline.imports) {
        const own = this.#find(from, file);
        addTo(found, local || (own?.file.outline.namespace ?? usualName(from)), own ?? from);
      }
      return found;
    }).get(name) ?? [];
  }

  /** A library's package may go by any word of its folder's name, as "cos-go-sdk-v5" does by `cos`. */
  libraryCalled(file: SourceFile, name: string): string | undefined {
    const [exact] = this.imported(file, name);
    if (exact) return typeof exact === "string" ? exact : undefined;
    return file.outline.imports.find(({ local, from }) => !local && usualName(from).split(/[-.]/).includes(name))?.from;
  }

  #find(path: string, importer: SourceFile): Package | undefined {
    let goMod: SourceFile | undefined;
    for (let folder = importer.outline.path; folder && !goMod;) goMod = this.#goMods.get(folder = folderOf(folder));
    for (let module = path; module; module = folderOf(module)) {
      const replaced = goMod?.outline.imports.find(({ local }) => local === module);
      const declaring = closestTo(importer, this.#modules.get(module) ?? []).map(({ file }) => file);
      const roots = [
        ...replaced ? [posix.join(folderOf(goMod!.outline.path), replaced.from)] : [],
        ...declaring.map(({ outline }) => folderOf(outline.path)),
      ];
      const found = roots.map((root) => this.#byFolder.get(root + path.slice(module.length))).find(Boolean);
      if (found) return found;
    }
    return goMod ? undefined : this.#withoutModule(path, importer);
  }

  /** Without a go.mod, an import is the project's if it ends with a folder's whole path inside the repository. */
  #withoutModule(path: string, importer: SourceFile): Package | undefined {
    const parts = path.split("/");
    for (let start = 0; start < parts.length - 1; start++) {
      const named = this.#byEnding.get(parts.slice(start).join("/"));
      if (named) return closestTo(importer, named)[0];
    }
    if (parts[0]!.includes(".") || parts.length < 2) return undefined;
    return this.#byFolder.get([importer.repository, ...parts.slice(1)].join("/"));
  }
}

/** The name that a library's package most likely has: "gopkg.in/yaml.v3" is yaml, and ".../kafka-go" kafka. */
function usualName(path: string): string {
  const withoutVersion = path.replace(/\/v([2-9]|\d\d)$/, "");
  return withoutVersion.slice(withoutVersion.lastIndexOf("/") + 1).replace(/^go-|([-.]go|\.v\d+)$/g, "");
}
