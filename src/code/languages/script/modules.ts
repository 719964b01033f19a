/** Finds the file that an import names, and the symbol that a file exports under a name. */

import { posix } from "node:path";
import { hasModifier, type Import } from "../../outline.ts";
import { importsNamed } from "../../resolving/imports.ts";
import { addTo, closestTo, type Declared, folderOf, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { Aliases } from "./aliases.ts";
import { exportedAs, MARKS } from "./names.ts";
import { entryOf } from "./values.ts";

/** Modules may re-export each other in a circle. */
const MAX_HOPS = 12;
const ENTRY_POINT = /^(main|module|source|types|exports(\.\.(\.\w+)*)?)$/;
/** Where several files have one name, the last of these wins. */
const EXTENSION_ORDER = [/\.d\.ts$/, /vue$/, /\.[cm]?jsx?$/, /(?<!\.d)\.[cm]?tsx?$/];

export class Modules {
  readonly #resolver: Resolver;
  readonly #aliases: Aliases;
  /** By each way to write their paths: with or without the extension, and an index file as its folder. */
  readonly #byPath = new Map<string, SourceFile>();
  /** The package.json files of workspaces, by the package's name. */
  readonly #packages = new Map<string, { file: SourceFile }[]>();
  readonly #folders = new Map<SourceFile, string>();
  /** By folder and specifier. */
  readonly #found = new Map<string, Map<string, SourceFile | undefined>>();
  readonly #starred = new Map<SourceFile, Map<string, SourceFile>>();

  constructor(resolver: Resolver) {
    const { program } = resolver;
    this.#resolver = resolver;
    this.#aliases = new Aliases(program);
    const all = program.filesIn("script", "vue");
    const files = EXTENSION_ORDER.flatMap((extension) => all.filter(({ outline }) => extension.test(outline.path)));
    for (const optional of [/\/index(\.d)?\.\w+$/, /(\.d)?\.\w+$/, /$/]) {
      for (const file of files) this.#byPath.set(file.outline.path.replace(optional, ""), file);
    }
    for (const file of program.filesIn("settings")) {
      const name = file.outline.path.endsWith("/package.json") &&
        file.outline.entries?.find(({ key }) => key === "name");
      if (name) addTo(this.#packages, name.value, { file });
    }
  }

  /** The imports of a file that have this local name. Conditional compilation may give a name several. */
  importsOf(file: SourceFile, local: string): readonly Import[] {
    return importsNamed(file.outline, local);
  }

  fileOf(specifier: string, importer: SourceFile): SourceFile | undefined {
    const folder = this.#folders.getOrInsertComputed(importer, ({ outline }) => folderOf(outline.path));
    return this.#found.getOrInsertComputed(folder, () => new Map()).getOrInsertComputed(specifier, () => {
      for (const path of this.#candidates(specifier.replace(/\?.*/, ""), folder, importer)) {
        // TypeScript imports "x.ts" as "x.js".
        const file = this.#byPath.get(path) ?? this.#byPath.get(path.replace(/\.[cm]?jsx?$|\/$/, ""));
        if (file && file !== importer) return file;
      }
    });
  }

  /** What a name means at the top of a file. */
  topLevel(file: SourceFile, name: string, hops = MAX_HOPS): Declared[] {
    const own = visibleIn(file.declared[0]!, name);
    if (own.length > 0) return own;
    const imports = this.importsOf(file, name);
    return imports.length > 0 ? this.imported(imports[0]!, file, hops) : [];
  }

  imported({ from, name }: Import, importer: SourceFile, hops = MAX_HOPS): Declared[] {
    if (hops <= 0) return [];
    if (!from) return this.topLevel(importer, name, hops - 1);
    const file = this.fileOf(from, importer);
    return !file ? [] : name === "*" ? [file.declared[0]!] : this.exported(file, name, hops - 1);
  }

  /** A type and a value may share a name, so there may be two. */
  exported(file: SourceFile, name: string, hops = MAX_HOPS): Declared[] {
    const root = file.declared[0]!;
    const [passedOn] = this.importsOf(file, exportedAs(name));
    if (passedOn) return this.imported(passedOn, file, hops);
    const { defaultExport } = file.outline;
    if (name === "default") {
      const named = defaultExport && root.symbol.kind === "module" ? this.topLevel(file, defaultExport, hops) : [];
      return named.length > 0 ? named : [root];
    }
    const own = visibleIn(root, name);
    if (own.length > 0 || hops <= 0) return own;
    const assigned = root.members?.get(name)?.[0];
    if (assigned) return [assigned];
    const barrelled = this.#starredBy(file).get(name);
    return barrelled ? this.exported(barrelled, name, hops - 1) : this.#inDefaultExport(file, name, hops - 1);
  }

  /** With CommonJS, the properties of the exported object are the module's names. */
  #inDefaultExport(file: SourceFile, name: string, hops: number): Declared[] {
    const owner = this.exported(file, "default", hops)[0];
    if (!owner || owner.symbol.kind === "component") return [];
    const member = owner.parent && owner.symbol.kind === "variable" ? owner.members?.get(name)?.[0] : undefined;
    const entry = entryOf(owner.symbol.value, name);
    const listed = typeof entry === "number" ? this.#resolver.expression(entry, owner) : undefined;
    const found = member ?? (listed?.use?.form === "read" ? listed.target : undefined);
    return found ? [found] : [];
  }

  /** The file that has each name which a barrel passes on by `export *`, at any depth. */
  #starredBy(barrel: SourceFile): Map<string, SourceFile> {
    return this.#starred.getOrInsertComputed(barrel, () => {
      const names = new Map<string, SourceFile>();
      const reached = new Set([barrel]);
      for (const file of reached) {
        for (const { from } of this.importsOf(file, "*")) reached.add(this.fileOf(from, file) ?? barrel);
        if (file === barrel) continue;
        for (const name of file.declared[0]!.members?.keys() ?? []) names.getOrInsert(name, file);
        for (const { local } of file.outline.imports) {
          if (local.startsWith(exportedAs(""))) names.getOrInsert(local.slice(exportedAs("").length), file);
        }
      }
      return names;
    });
  }

  *#candidates(specifier: string, folder: string, importer: SourceFile): Generator<string> {
    if (specifier.startsWith(".")) return yield posix.join(folder, specifier, ".");
    yield* this.#aliases.pathsOf(specifier, folder);
    yield* this.#inWorkspace(specifier, importer);
    // With no configuration in sight, "@/" is the project's `src` folder or any folder above the importer.
    const inner = specifier.replace(/^(\/?(@@?|~~?|#)\/|[@~]|\/|src\/)/, "");
    if (inner === specifier && !specifier.includes("/")) return;
    // The outermost, since a component may have a `src` folder of its own.
    const src = `${folder}/`.indexOf("/src/", importer.project.length);
    if (src >= 0) yield `${folder.slice(0, src)}/src/${inner}`;
    yield `${importer.project}/${inner}`;
    for (let above = folder; above.includes("/"); above = folderOf(above)) {
      yield* [`${above}/${inner}`, `${above}/src/${inner}`];
    }
  }

  /** A package's entry points usually name its build output, whose source is under `src`. */
  *#inWorkspace(specifier: string, importer: SourceFile): Generator<string> {
    const [, name = "", inner = ""] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)/.exec(specifier) ?? [];
    const manifest = closestTo(importer, this.#packages.get(name) ?? [])[0]?.file;
    if (!manifest) return;
    const declared = (manifest.outline.entries ?? [])
      .filter(({ key }) => inner ? `${key}.`.startsWith(`exports../${inner}.`) : ENTRY_POINT.test(key))
      .map(({ value }) => value);
    for (const path of [...declared, `src/${inner}`, inner]) {
      yield posix.join(manifest.project, path, ".");
      yield posix.join(manifest.project, path.replace(/^(\.\/)?(dist|lib|build|es)\//, "src/"), ".");
    }
  }
}

/** The members of a symbol that a bare name reaches: a value, then a type. */
export function visibleIn(owner: Declared, name: string): Declared[] {
  const all = owner.members?.get(name);
  if (!all) return [];
  const value = all.find(({ symbol }) =>
    symbol.kind !== "method" && symbol.kind !== "field" && symbol.kind !== "constructor" &&
    symbol.kind !== "interface" && !hasModifier(symbol, MARKS.property)
  );
  const type = all.length > 1 || !value ? all.slice(0, 4).find(({ symbol }) => symbol.kind === "interface") : undefined;
  return [value, type].filter((declared) => declared !== undefined);
}
