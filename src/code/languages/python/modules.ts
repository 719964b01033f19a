/** Which module an import means. No file states the source roots, so they are told from the layout and the imports. */

import type { Import } from "../../outline.ts";
import { importsNamed } from "../../resolving/imports.ts";
import { addTo, type Declared, folderOf, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";

/**
 * What a name is bound to: the project's symbols, a library's dotted name, or a folder without `__init__.py` as its
 * path after a slash.
 */
export type Bound = readonly Declared[] | string;

/** Projects often name a file of their own after the library that it sets up. */
const LIBRARIES = new Set(
  ("abc ast asyncio base64 calendar code collections copy crypto csv dataclasses datetime decimal email enum functools " +
    "hashlib html http importlib inspect io json logging math os pathlib pickle platform queue random re secrets select " +
    "signal socket ssl statistics string subprocess sys tempfile threading time token traceback types typing urllib uuid " +
    "warnings xml alembic celery django elasticsearch fastapi flask grpc httpx jwt kafka minio openai pydantic redis " +
    "requests rest_framework sqlalchemy sqlmodel starlette yaml").split(" "),
);
const ENTRY_FILE = /\/(manage|setup)\.py$/;
const MAX_ROOTS = 200;
const MAX_STAR_IMPORTS = 300;

export class Modules {
  readonly #resolver: Resolver;
  /** By location: a file's path without ".py" and "/__init__". */
  readonly #files = new Map<string, SourceFile>();
  readonly #folders = new Set<string>();
  /** By dotted name: the folders under which there is such a module or package. */
  readonly #roots = new Map<string, string[]>();
  /** Folders that the interpreter is known to search. */
  readonly #proven = new Set<string>();
  readonly #located = new Map<string, string | undefined>();
  readonly #visited = new Set<string>();
  readonly #starImports = new Map<SourceFile, SourceFile[]>();
  readonly #exports = new Map<SourceFile, Map<string, Bound | undefined>>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    const files = resolver.program.filesIn("python");
    for (const file of files) {
      const { path } = file.outline;
      this.#files.set(locationOf(file), file);
      for (let folder = folderOf(path); folder; folder = folderOf(folder)) this.#folders.add(folder);
      this.#proven.add(file.project).add(`${file.project}/src`);
      if (ENTRY_FILE.test(path)) this.#proven.add(folderOf(path));
    }
    for (const location of new Set([...this.#files.keys(), ...this.#folders])) {
      const parts = location.split("/");
      for (let start = 1; start < parts.length; start++) {
        addTo(this.#roots, parts.slice(start).join("."), parts.slice(0, start).join("/"));
      }
    }
    for (const { outline, repository } of files) {
      for (const { from } of outline.imports) {
        const [only, other] = from.includes(".") && !LIBRARIES.has(from.split(".")[0]!)
          ? this.#roots.get(from) ?? []
          : [];
        if (only?.startsWith(repository) && !other) this.#proven.add(only);
      }
    }
  }

  /** The module of a dotted name in the text of `near`, such as "shop.urls". */
  find(name: string, near: SourceFile): SourceFile | undefined {
    return this.#files.get(this.#locate(name, near) ?? "");
  }

  /** The dotted name under which others import a file. */
  nameOf(file: SourceFile): string {
    const location = locationOf(file);
    let root = folderOf(location);
    while (root && !this.#proven.has(root)) root = folderOf(root);
    return location.slice(root.length + 1).replaceAll("/", ".");
  }

  /** The symbol of a dotted name such as "shop.tasks.close_orders" or "shop.tasks:close_orders". */
  symbolNamed(name: string, near: SourceFile): Declared | undefined {
    const [, module = "", member = ""] = /^([\w.]+)[.:](\w+)$/.exec(name) ?? [];
    const file = this.find(module, near);
    const bound = file && this.exportOf(file, member);
    return typeof bound === "string" ? undefined : bound?.[0];
  }

  /** What a name means at the top level of the file of `scope`, or by an import inside `scope` or around it. */
  boundIn(scope: Declared, name: string): Bound | undefined {
    const imports = importsNamed(scope.file.outline, name);
    for (let owner: Declared | undefined = scope; owner?.parent && imports.length > 0; owner = owner.parent) {
      const { startLine, endLine, kind } = owner.symbol;
      const inner = imports.find(({ line = 0 }) => kind !== "class" && startLine <= line && line <= endLine);
      if (inner) return this.#imported(inner, scope.file);
    }
    // A method's hints also see what its class imports.
    return this.exportOf(scope.file, name) ?? this.importedAs(scope.file, name);
  }

  exportOf(file: SourceFile, name: string): Bound | undefined {
    const known = this.#exports.getOrInsertComputed(file, () => new Map());
    if (known.has(name)) return known.get(name);
    // Modules may import from each other.
    const [key, isFirst] = [`${file.outline.path} ${name}`, this.#visited.size === 0];
    if (this.#visited.size === this.#visited.add(key).size) return undefined;
    const bound = this.#resolver.bounded(undefined, () => this.#export(file, name));
    if (isFirst || bound) known.set(name, bound);
    if (isFirst) this.#visited.clear();
    return bound;
  }

  /** What a file imports under a name, even if it also declares that name. */
  importedAs(file: SourceFile, name: string): Bound | undefined {
    const [item] = importsNamed(file.outline, name);
    return item && this.#imported(item, file);
  }

  /** A module or folder of the project, by its location. */
  at(location: string): Bound | undefined {
    const module = this.#files.get(location)?.declared[0];
    return module ? [module] : this.#folders.has(location) ? `/${location}` : undefined;
  }

  /** The file and those whose names it takes by `import *`, at any remove, the last import first. */
  withStarImports(file: SourceFile): SourceFile[] {
    return this.#starImports.getOrInsertComputed(file, () => {
      const files = new Set([file]);
      for (const each of files) {
        if (files.size > MAX_STAR_IMPORTS) break;
        for (const { from } of importsNamed(each.outline, "*").toReversed()) files.add(this.find(from, each) ?? each);
      }
      return [...files];
    });
  }

  #export(file: SourceFile, name: string): Bound | undefined {
    for (const each of this.withStarImports(file)) {
      if (each !== file && name.startsWith("_") && name !== "_") break;
      const own = each.declared[0]?.members?.get(name);
      const imports = importsNamed(each.outline, name).filter(({ line }) => !line).map((item) =>
        this.#imported(item, each)
      );
      // `except ImportError: redis = None` only stands in for the import.
      const isStandIn = own?.[0]?.symbol.kind === "variable" && own[0].symbol.value === undefined;
      const bound = (isStandIn ? undefined : own) ?? imports.findLast((item) => typeof item === "object") ??
        imports[0] ?? own;
      if (bound) return bound;
    }
    return file.outline.path.endsWith("/__init__.py") ? this.at(`${locationOf(file)}/${name}`) : undefined;
  }

  #imported({ local, from, name }: Import, importer: SourceFile): Bound | undefined {
    const location = this.#locate(from, importer);
    if (name === "*") {
      // `import a.b` binds `a`.
      const surplus = from.startsWith(`${local}.`) ? from.length - local.length : 0;
      return location ? this.at(location.slice(0, location.length - surplus)) : from.slice(0, from.length - surplus);
    }
    const file = this.#files.get(location ?? "");
    const bound = location &&
      ((file && file !== importer ? this.exportOf(file, name) : undefined) ?? this.at(`${location}/${name}`));
    // Generated gRPC modules are not outlined, and count as a library.
    return bound || (location && !name.includes("_pb2") ? undefined : `${from}.${name}`);
  }

  #locate(name: string, importer: SourceFile): string | undefined {
    const folder = folderOf(importer.outline.path);
    const dots = /^\.*/.exec(name)![0].length;
    const tail = name.slice(dots).split(".").filter(Boolean);
    if (dots > 0) {
      const parts = folder.split("/");
      const location = [...parts.slice(0, parts.length - dots + 1), ...tail].join("/");
      return this.at(location) && location;
    }
    const location = this.#located.getOrInsertComputed(`${folder} ${name}`, () => {
      const root = this.#rootFor(name, importer);
      return root && [root, ...tail].join("/");
    });
    return location === locationOf(importer) && tail.length === 1 && LIBRARIES.has(name) ? undefined : location;
  }

  #rootFor(name: string, importer: SourceFile): string | undefined {
    const all = this.#roots.get(name) ?? [];
    const { path } = importer.outline;
    const isLibrary = LIBRARIES.has(name.split(".")[0]!);
    const isPackage = (root: string): boolean => this.#files.get(root)?.outline.path === `${root}/__init__.py`;
    const above: string[] = [];
    for (let root = folderOf(path); root; root = folderOf(root)) {
      const location = `${root}/${name.replaceAll(".", "/")}`;
      if (isLibrary ? this.#files.has(location) : this.at(location)) above.push(root);
    }
    if (isLibrary) return above.find((root) => root === importer.project && !isPackage(root));
    const own = above.find((root) => this.#proven.has(root) || !isPackage(root)) ??
      (name.includes(".") ? above[0] : undefined);
    if (own) return own;
    // Another folder that is put on the path, such as "apps", or another project's.
    const others = all.slice(0, MAX_ROOTS).filter((root) => this.#proven.has(root));
    const [inProject, inRepository] = [importer.project, importer.repository].map((folder) =>
      others.filter((root) => `${root}/`.startsWith(`${folder}/`))
    );
    return inProject![0] ?? [inRepository!, others].find((roots) => roots.length === 1)?.[0];
  }
}

function locationOf({ outline }: SourceFile): string {
  return outline.path.replace(/(\/__init__)?\.py$/, "");
}
