/** What Go's frameworks share: whose call something is, and which function a handler stands for. */

import { has, type Use } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { type Declared, isCallable, isTest } from "../../resolving/program.ts";
import type { Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";

const MAX_WRAPPERS = 4;

/** The type itself, or one that it embeds, if it comes from a library whose import path matches. */
function partFrom({ resolver }: Pick<Codebase, "resolver">, type: Type, library: RegExp): Type | undefined {
  return resolver.types.lineage(type).find((part) => part.library && library.test(part.library));
}

/** Whether a use names a library's function, method or type. */
export function isFrom(site: Expression, library: RegExp): boolean {
  const owner = site.use?.form === "new" ? site : site.receiver;
  return owner !== undefined && !site.target && partFrom(site, owner.type, library) !== undefined;
}

/** A library's calls or creations, outside tests. */
export function usesOf(code: Codebase, library: RegExp, names: RegExp, form: Use["form"] = "call"): Expression[] {
  if (!code.importsAny(library)) return [];
  return code.uses(form, names).filter((site) => !isTest(site.scope) && isFrom(site, library));
}

/** A function of a package, as against a method. */
export function isPackageCall({ receiver }: Expression): boolean {
  return receiver?.type.name === "package";
}

/** The arguments of a call without its leading context. */
export function argumentsOf(call: Expression): Expression[] {
  const given = call.arguments;
  return given[0]?.type.library === "context" || /^(ctx|Context|GetCtx)$/.test(given[0]?.name ?? "")
    ? given.slice(1)
    : given;
}

/** The functions that a handler may be: through wrappers and factories, and for an object its `method`. */
export function handlersOf(handler: Expression, method = "ServeHTTP", depth = 0): Declared[] {
  const { resolver } = handler;
  const flow = resolver.shared(Flow);
  const isCall = ({ use }: Expression): boolean => use?.form === "call";
  const methodsOf = (type: Type): Declared[] =>
    resolver.members.find(type, method, isCallable).slice(0, 1).flatMap(({ declared }) =>
      flow.implementationsOf(declared)
    );
  const found = flow.sourcesOf(handler, isCall).flatMap((source): readonly Declared[] => {
    const { target, value, scope } = source;
    if (has(value, "arity")) return [scope];
    if (!isCall(source)) return target && isCallable(target) ? flow.implementationsOf(target) : methodsOf(source.type);
    if (depth >= MAX_WRAPPERS) return [];
    const isHandler = (given: Expression): boolean => /^(->|Func)$|Handler/.test(given.type.name);
    const wrapped = source.arguments.filter(isHandler).map((given) => handlersOf(given, method, depth + 1))
      .findLast((each) => each.length > 0);
    if (wrapped || !target || !isCallable(target)) return wrapped ?? [];
    return flow.implementationsOf(target).flatMap((factory) =>
      handlersOf(resolver.expression(factory.symbol.value ?? null, factory).calledFrom(source), method, depth + 1)
    );
  });
  return [...new Set(found)];
}
