/** The groups around a route: in its file, around the call of its function, and wherever its file is loaded. */

import { posix } from "node:path";
import type { TextRule } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, closestTo, type Declared, folderOf, type SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";

/** The calls whose options apply to a route, outermost first. */
export type Nesting = Expression[];

const MAX_NESTINGS = 8;
const MAX_DEPTH = 6;
const GROUPS = /^(group|addGroup|domain|version)$/;

export class RouteGroups {
  readonly #code: Codebase;
  /** By file: the calls that load it. */
  readonly #loaders = new Map<SourceFile, Expression[]>();
  readonly #outer = new Map<Declared, Nesting[]>();

  constructor(code: Codebase) {
    this.#code = code;
    const modules = code.files.filter(({ declared }) => declared[0]?.symbol.kind === "module");
    for (const call of code.calls("require", "group", "loadRoutesFrom")) {
      for (const path of call.arguments.at(-1)?.items ?? []) {
        for (const file of filesAt(path, modules)) addTo(this.#loaders, file, call);
      }
    }
  }

  /** Whether the code shows where a file is loaded. */
  isLoaded(file: SourceFile): boolean {
    return this.#loaders.has(file);
  }

  /** One nesting for each way in which `call` is reached. */
  around(call: Expression, depth = 0): Nesting[] {
    const own: Nesting = [];
    for (let outer = call.enclosing; outer; outer = outer.enclosing) if (GROUPS.test(outer.name)) own.unshift(outer);
    return this.#aroundSymbol(call.scope, depth).map((nesting) => [...nesting, ...own]);
  }

  #aroundSymbol(scope: Declared, depth: number): Nesting[] {
    if (this.#outer.has(scope) || depth > MAX_DEPTH) return this.#outer.get(scope) ?? [[]];
    this.#outer.set(scope, [[]]);
    const callers = scope.symbol.kind === "module"
      ? this.#loaders.get(scope.file) ?? []
      : this.#code.resolver.uses.callsOf(scope);
    const all = callers.slice(0, MAX_NESTINGS).flatMap((caller) =>
      this.around(caller, depth + 1).map((nesting) => caller.name === "group" ? [...nesting, caller] : nesting)
    );
    if (all.length > 0) this.#outer.set(scope, all.slice(0, MAX_NESTINGS));
    return this.#outer.get(scope)!;
  }
}

/** A call with the others of its chain, before it and after it. */
export function chainOf(call: Expression): Expression[] {
  return [...call.receivers.reverse(), ...call.continuations].filter(({ use }) => use?.form === "call");
}

/** The files that a path names, or a `glob()` whose results are looped over. */
export function filesAt(path: Expression, files: readonly SourceFile[]): readonly SourceFile[] {
  const { value } = path.direct;
  const { file } = path.scope;
  const glob = typeof value === "object" && value && "elementOf" in value
    ? path.direct.sibling(value.elementOf)
    : undefined;
  const rule: TextRule = (part) => {
    if (part.name === "__DIR__") return folderOf(file.outline.path);
    if (/^(DS|DIRECTORY_SEPARATOR)$/.test(part.name)) return "/";
    return part.name.endsWith("_path") ? `{}/${part.arguments.map(({ text }) => text).join("/")}` : undefined;
  };
  const [text = ""] = (glob?.name === "glob" ? glob.argument(0) : path)?.texts(rule) ?? [];
  if (!text.endsWith(".php")) return [];
  const end = posix.normalize(`/${text.split("{}").at(-1)}`);
  if (!end.includes("*")) {
    const named = files.filter(({ outline }) => `/${outline.path}`.endsWith(end)).map((each) => ({ file: each }));
    return closestTo(file, named).slice(0, 1).map((each) => each.file);
  }
  return files.filter(({ outline, project }) =>
    project === file.project && `/${folderOf(outline.path)}`.endsWith(folderOf(end))
  );
}
