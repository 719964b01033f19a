/** Tornado's routes: the rules that reach an `Application` or its `add_handlers`. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { fromRegex } from "./patterns.ts";

const METHODS = ["get", "head", "post", "delete", "patch", "put", "options"];
const APPLICATION = "tornado.web.Application";
const RULE = /^tornado\.(web|routing)\.(url|URLSpec|Rule)$/;
const PATH_MATCHER = /^(tornado\.routing\.PathMatches|re\.compile)$/;
/** Lists may hold each other, or themselves. */
const MAX_DEPTH = 12;
const MAX_STEPS = 20_000;

export const tornado: Framework = {
  name: "Tornado",
  languages: ["python"],
  read(code: Codebase): void {
    const lists = ruleLists(code);
    if (lists.length === 0) return;
    const additions = additionsOf(code);
    for (const list of lists) {
      for (const [pattern, target] of rulesIn(list, additions)) {
        const handler = target.target ?? target.evaluated.target;
        if (!handler) continue;
        // A pattern that is wholly unknown would meet every request.
        const keys = pattern.texts().filter((text) => text.includes("/") || !text.includes("{}")).map((pattern) =>
          routePath(fromRegex(pattern))
        );
        for (const method of METHODS) {
          const symbol = code.resolver.members.find(ownType(handler), method)[0]?.declared;
          if (symbol) {
            for (const key of keys) code.provide("http", { key, method: method.toUpperCase(), symbol });
          }
        }
      }
    }
  },
};

/** The import path of what a call names. A library's function has no type, and may be imported under another name. */
function importPath(call: Expression): string {
  const [root, ...rest] = call.path.split(".");
  const found = call.direct.scope.file.outline.imports.find(({ local }) => local === root);
  if (!found) return call.type.library ?? call.path;
  // `import tornado.web` binds only `tornado`.
  if (found.name === "*" && found.from.startsWith(`${root}.`)) return call.path;
  return [found.from, ...(found.name === "*" ? [] : [found.name]), ...rest].join(".");
}

function ruleLists(code: Codebase): Expression[] {
  const isApplication = (type: Type | undefined): boolean =>
    !!type && code.resolver.types.lineage(type).some(({ library }) => library === APPLICATION);
  const names = new Set(["Application", ...code.subtypesOf(/^Application$/).map(({ symbol }) => symbol.name)]);
  for (const { outline } of code.files) {
    for (const { local, name } of outline.imports) if (name === "Application") names.add(local);
  }
  // A subclass's own constructor decides which of its arguments are rules.
  const created = code.calls(...names).filter(({ type }) =>
    isApplication(type) && code.resolver.members.find(type, "__init__").length === 0
  );
  const initialised = code.calls("__init__").filter((call) => !call.target && isApplication(call.receiver?.type));
  const added = code.calls("add_handlers").filter((call) => isApplication(call.receiver?.type));
  return [
    ...created.map((call) => call.argument(0, "handlers")),
    ...initialised.map((call) => call.argument(call.path === "super.__init__" ? 0 : 1, "handlers")),
    ...added.map((call) => call.argument(1, "host_handlers")),
  ].filter((list) => list !== undefined);
}

/** What is added to each list that a module or a class holds, as lists. A local list's value already has it. */
function additionsOf(code: Codebase): Map<Declared | undefined, Expression[]> {
  const calls = code.calls("append", "insert", "extend").filter((call) => call.receiver?.target && call.arguments[0]);
  return new Map(
    [...Map.groupBy(calls, (call) => call.receiver!.target)].map(([list, calls]) => [
      list,
      calls.map((call) => {
        const added = call.arguments.at(-1)!;
        return call.name === "extend" ? added : added.sibling({ items: [added.value] });
      }),
    ]),
  );
}

/** Each rule's pattern and target. */
function rulesIn(root: Expression, additions: Map<Declared | undefined, Expression[]>): [Expression, Expression][] {
  const rules: [Expression, Expression][] = [];
  const extended = new Set<Declared | undefined>();
  let steps = 0;

  function readList(list: Expression, depth: number): void {
    if (depth > MAX_DEPTH || steps++ > MAX_STEPS) return;
    if (!extended.has(list.target)) {
      extended.add(list.target);
      for (const added of additions.get(list.target) ?? []) readList(added, depth + 1);
    }
    for (const origin of list.origins.map(({ evaluated }) => evaluated)) {
      const { value } = origin;
      // The sum of two names is recorded as a text.
      if (has(value, "parts")) {
        for (const part of value.parts) readList(origin.sibling(part), depth + 1);
      }
      if (has(value, "items")) {
        for (const item of origin.items) readItem(item, depth + 1);
      }
    }
  }

  function readItem(item: Expression, depth: number): void {
    if (has(item.value, "elementOf")) return readList(item.sibling(item.value.elementOf), depth);
    for (const rule of item.origins.map(({ evaluated }) => evaluated)) {
      const [matcher, target] = RULE.test(importPath(rule))
        ? [rule.argument(0, "pattern", "matcher"), rule.argument(1, "handler", "target")]
        : rule.items;
      if (!matcher || !target) continue;
      // Nested rules match the whole path again, so the outer pattern is no prefix.
      readList(target, depth);
      const { evaluated } = matcher;
      const pattern = PATH_MATCHER.test(importPath(evaluated)) && evaluated.argument(0, "path_pattern", "pattern");
      rules.push([pattern || matcher, target]);
    }
  }

  readList(root, 0);
  return rules;
}
