/** What Python's frameworks share: finding a library's calls and decorators, and the function behind a value. */

import { Modules } from "../../languages/python/modules.ts";
import { libraryName } from "../../languages/python/names.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { type Declared, isCallable, isTest, isType } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

/** Decorators that say nothing of who may call a handler. */
const NEUTRAL =
  /^(\w*route|get|post|put|patch|delete|head|options|websocket|action|api_view|require_(http_methods|GET|POST|safe)|\w*schema\w*|\w*swagger\w*|doc|expect|response|marshal\w*|(static|class)method|csrf_exempt|atomic|log|wraps|cache\w*|class keywords)$/i;

/** Calls and decorators outside tests. */
export function callsOf(code: Codebase, names: RegExp): Expression[] {
  return code.uses(undefined, names).filter(({ use, scope }) =>
    /^(call|annotation)$/.test(use!.form) && !isTest(scope)
  );
}

/** Those of a library, by its dotted name. */
export function libraryCallsOf(code: Codebase, library: RegExp, names: RegExp): Expression[] {
  return code.importsAny(library) ? callsOf(code, names).filter((call) => library.test(libraryName(call))) : [];
}

/** The functions and classes that a value names, also by a dotted text, or inside a wrapper such as `partial(f)`. */
export function callablesOf(given: Expression | undefined): Declared[] {
  if (!given) return [];
  const { resolver } = given;
  return resolver.shared(Flow).sourcesOf(given, ({ use }) => use?.form === "call").flatMap((source) => {
    const { value, scope, target, use } = source;
    if (typeof value === "string") return resolver.shared(Modules).symbolNamed(value, scope.file) ?? [];
    if (has(value, "arity")) {
      return source.body.flatMap(({ target }) => target && isCallable(target) ? target : []).slice(0, 1);
    }
    if (use?.form === "call") return resolver.bounded([], () => callablesOf(source.argument(0)));
    return target && (isCallable(target) || isType(target)) ? target : [];
  });
}

/** A class's own or inherited method. */
export function methodOf({ resolver }: Codebase, owner: Declared, name: string): Declared | undefined {
  return resolver.members.find(ownType(owner), name, isCallable)[0]?.declared;
}

export function guardingDecorators(code: Codebase, symbol: Declared): Expression[] {
  return code.annotationsOf(symbol).filter(({ name }) => !NEUTRAL.test(name));
}

/** The HTTP methods in a list such as `["get", "POST"]`. */
export function methodsIn(list: Expression | undefined): string[] {
  return list?.items.map(({ text }) => text.toUpperCase()).filter((text) => VERBS.includes(text.toLowerCase())) ?? [];
}

/** The keys of a dictionary, or of `dict(a=1)`, each with its line. */
export function keysOf(dictionary: Expression): [key: string, line: number | undefined][] {
  const isOutside = ({ value, use }: Expression): boolean => has(value, "parameter") || use?.form === "read";
  return dictionary.resolver.shared(Flow).sourcesOf(dictionary, isOutside).flatMap(({ value, use, scope }) => {
    const pairs = has(value, "entries") ? value.entries : use?.name === "dict" ? use.named ?? [] : [];
    return pairs.flatMap(([key, , line]): [string, number | undefined][] =>
      typeof key === "string" ? [[key, scope === dictionary.scope ? line : undefined]] : []
    );
  });
}

/** A call's keyword arguments, with those of any `**options`. */
export function keywordsOf(call: Expression): [key: string, line: number | undefined][] {
  return (call.use?.named ?? []).flatMap(([key, value, line]) =>
    key === "**" ? keysOf(call.direct.sibling(value)) : [[key, line]]
  );
}
