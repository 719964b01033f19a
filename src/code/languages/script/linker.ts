/** Links TypeScript, JavaScript and Vue symbols through their scopes, imports, exports and mixins. */

import { posix } from "node:path";
import { STORE } from "./expressions.ts";
import type { Use } from "../../outline.ts";
import type { Relation } from "../../structure/columns.ts";
import type { HttpUse, Requesting } from "./requests.ts";
import { closestTo, type Declared, type Program, type SourceFile } from "../../resolving/program.ts";

type Request = HttpUse & { from: Declared };

/** Modules may re-export each other in a circle. */
const MAX_HOPS = 8;

export class ScriptLinker {
  readonly #program: Program;
  readonly #files: SourceFile[];
  /** By each way to write their paths: with or without the extension, and an index file as its folder. */
  readonly #modules = new Map<string, Declared>();
  readonly #storeActions: Map<string, Declared[]>;

  constructor(program: Program) {
    const files = program.filesIn("script", "vue");
    this.#program = program;
    this.#files = files;
    for (const optional of [/\/index\.\w+$/, /\.\w+$/, /$/]) {
      for (const { outline, declared } of files.toReversed()) {
        this.#modules.set(outline.path.replace(optional, ""), declared[0]!);
      }
    }
    const stores = files.filter(({ outline }) => /\/(stores?|vuex)[/.]/.test(outline.path));
    const actions = stores.flatMap(({ declared }) => declared).filter(({ symbol }) => symbol.kind === "method");
    this.#storeActions = Map.groupBy(actions, ({ symbol }) => symbol.name);
  }

  /** Returns the requests that the scripts send. */
  link(): Request[] {
    const requests: Request[] = [];
    for (const from of this.#files.flatMap(({ declared }) => declared)) {
      const { uses = [], supertypes = [], line } = from.symbol;
      for (const name of supertypes) {
        const parent = this.#resolve(name, from);
        if (parent) this.#program.link(from, parent, "extends", line);
      }
      for (const use of uses) {
        if (use.on === STORE) this.#linkAction(from, use);
        else if (use.on !== "") this.#linkUse(from, use);
      }
      for (const request of (from.symbol as Requesting).requests ?? []) {
        const path = expandConstants(request.path, from, (name, scope) => this.#resolve(name, scope));
        requests.push({ ...request, from, path: path.replace(/^(\{\})+/, "") });
      }
    }
    return requests;
  }

  #linkUse(from: Declared, use: Use): void {
    const names = (use.on ? `${use.on}.${use.name}` : use.name).split(".");
    const path = this.#follow(names, from, MAX_HOPS);
    const to = path.at(-1);
    if (!to || (names[0] === "this" && path.length === 1)) return;
    const isWhole = path.length === names.length;
    const relation = relationOf(isWhole ? use.form : "read", to);
    // `Status.PAID.name` still uses the constant, but a property of a hook's result is no call of the hook.
    if (relation && (isWhole || relation === "uses")) this.#program.link(from, to, relation, use.line);
  }

  /** A dispatched name such as "user/login" is matched to the store's functions, not traced through its modules. */
  #linkAction(from: Declared, { name, line }: Use): void {
    const [action, module] = name.split("/").reverse();
    const candidates = (this.#storeActions.get(action!) ?? [])
      .filter(({ file }) => !module || file.declared[0]!.symbol.name === module);
    const closest = closestTo(from.file, candidates);
    if (closest.length === 1) this.#program.link(from, closest[0]!, "calls", line, "guessed");
  }

  #resolve(dottedName: string, scope: Declared, hops = MAX_HOPS): Declared | undefined {
    const names = dottedName.split(".");
    return this.#follow(names, scope, hops)[names.length - 1];
  }

  /** The symbols along a dotted name, as far as they are known. */
  #follow(names: string[], scope: Declared, hops: number): Declared[] {
    const path: Declared[] = [];
    let next = names[0] === "this" ? selfOf(scope) : this.#visible(names[0]!, scope, hops);
    while (next && path.push(next) < names.length) next = this.#memberOf(next, names[path.length]!, hops);
    return path;
  }

  #visible(name: string, scope: Declared, hops: number): Declared | undefined {
    for (let owner: Declared | undefined = scope; owner; owner = owner.parent) {
      // Only a template sees an object's methods by their bare names.
      const seesMethods = scope.symbol.kind === "component";
      const found = owner.members?.get(name)?.find(({ symbol }) => seesMethods || symbol.kind !== "method");
      if (found) return found;
    }
    return this.#imported(name, scope.file, hops) ??
      (scope.symbol.kind === "component" ? this.#inherited(scope, name, hops) : undefined);
  }

  #imported(local: string, file: SourceFile, hops: number): Declared | undefined {
    const entry = file.outline.imports.find((each) => each.local === local);
    const module = entry && hops > 0 ? this.#module(entry.from, file) : undefined;
    if (!module || entry!.name === "*") return module;
    if (entry!.name !== "default") return this.#memberOf(module, entry!.name, hops - 1);
    const exported = module.file.outline.defaultExport ?? "default";
    return module.symbol.kind === "component" ? module : this.#visible(exported, module, hops - 1) ?? module;
  }

  #memberOf(owner: Declared, name: string, hops: number): Declared | undefined {
    const own = owner.members?.get(name)?.[0];
    if (own || hops <= 0) return own;
    const { file, symbol, parent } = owner;
    if (symbol.kind !== "module") {
      // An object may list functions that are declared beside it, or be what another function returned.
      const isListed = symbol.kind === "variable" && symbol.uses?.some((use) => use.name === name && !use.on);
      const origin = symbol.type && parent ? this.#resolve(symbol.type, parent, hops - 1) : undefined;
      return (isListed ? this.#visible(name, owner, hops - 1) : origin && this.#memberOf(origin, name, hops - 1)) ??
        this.#inherited(owner, name, hops);
    }
    let found = this.#imported(name, file, hops);
    for (const { local, from } of file.outline.imports) {
      const module = local === "*" && !found ? this.#module(from, file) : undefined;
      if (module) found = this.#memberOf(module, name, hops >> 1);
    }
    return found ?? this.#inherited(owner, name, hops);
  }

  #inherited(owner: Declared, name: string, hops: number): Declared | undefined {
    for (const written of hops > 0 ? owner.symbol.supertypes ?? [] : []) {
      const parent = this.#resolve(written, owner, hops >> 1);
      const found = parent && this.#memberOf(parent, name, hops >> 1);
      if (found) return found;
    }
  }

  /** An alias such as "@/" stands for the project's `src` folder or, failing that, any folder above the importer. */
  #module(specifier: string, importer: SourceFile): Declared | undefined {
    if (!specifier) return importer.declared[0];
    const folder = importer.outline.path.replace(/\/?[^/]*$/, "");
    if (specifier.startsWith(".")) return this.#moduleAt(posix.join(folder, specifier, "."));
    const inner = specifier.replace(/^(\/?[@~#]\/|[@~]|\/|src\/)/, "");
    // A bare name is a package.
    if (inner === specifier && !specifier.includes("/")) return undefined;
    // The outermost, since a component may have a `src` folder of its own.
    const src = `${folder}/`.indexOf("/src/");
    const inSrc = src < 0 ? undefined : this.#moduleAt(`${folder.slice(0, src)}/src/${inner}`);
    if (inSrc) return inSrc;
    for (let above = folder; above.includes("/"); above = posix.dirname(above)) {
      const module = this.#moduleAt(`${above}/${inner}`) ?? this.#moduleAt(`${above}/src/${inner}`);
      if (module) return module;
    }
  }

  /** TypeScript imports "x.ts" as "x.js". */
  #moduleAt(path: string): Declared | undefined {
    return this.#modules.get(path) ?? this.#modules.get(path.replace(/\.js$/, ""));
  }
}

/** Replaces each "{=NAME}" by that constant's value, or by "{}" where `lookUp` finds none. */
function expandConstants(
  text: string,
  scope: Declared,
  lookUp: (name: string, scope: Declared) => Declared | undefined,
  depthLeft = 4,
): string {
  return text.replace(/\{=([^{}]*)\}/g, (_, name) => {
    const constant = depthLeft > 0 ? lookUp(name, scope) : undefined;
    const value = constant?.symbol.value;
    return typeof value !== "string" ? "{}" : expandConstants(value, constant!, lookUp, depthLeft - 1);
  });
}

/** What `this` means: the nearest class, object or component. */
function selfOf(scope: Declared): Declared {
  const { kind } = scope.symbol;
  return scope.parent && (kind === "method" || kind === "function" || kind === "constructor")
    ? selfOf(scope.parent)
    : scope;
}

function relationOf(form: Use["form"], { symbol: { kind } }: Declared): Relation | undefined {
  if (kind === "component") return "renders";
  if (form === "new") return "creates";
  if (kind === "function" || kind === "method") return form === "render" ? "renders" : "calls";
  if (kind === "module") return undefined;
  if (kind === "variable" && form === "call") return "calls";
  return kind === "class" || kind === "interface" ? "references" : "uses";
}
