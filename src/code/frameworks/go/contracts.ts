/** What a Go handler takes and gives. Its signature shows only the context, so its code is read. */

import type { Contract } from "../../facts/fact.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import { declaredIn } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";

const BINDS =
  /^((Should|Must)?Bind\w*|(Body|Query|Params)Parser|Parse(Form|JsonBody|Path)?|Decode(JSON)?|Read(JSON|Query|Form))$/;
const SENDS = /^(\w*JSON|\w*Json(Ctx|Exit)?|XML|Encode)$/;
const RESPONDS =
  /^(ok|success|succ|respond|response|result|reply|render|write|json|page|http)|(Result|Response|OK|Success)$/i;
const FAILS = /fail|err/i;
/** Middleware that lets every request through. */
const PLUMBING = /logg(er|ing)|access_?log|recover|cors|gzip|request_?id|trac(e|ing)|metric|prometheus/i;
const MAX_HELPERS = 3;

export function contractOf(code: Codebase, handler: Declared, guards: string[]): Partial<Contract<Declared>> {
  const request = code.usesIn(handler).filter(({ use, name }) => use!.form === "call" && BINDS.test(name))
    .flatMap((call) => call.arguments.flatMap(structsOf));
  const response = responseOf(code, handler, MAX_HELPERS);
  return {
    guards: guards.filter((guard) => !PLUMBING.test(guard.split("(", 1)[0]!)),
    ...request.length > 0 && { request },
    ...response.length > 0 && { response },
  };
}

/** The wrapper that a helper makes comes before the data that it is given. */
function responseOf(code: Codebase, sender: Declared, helpersLeft: number): Declared[] {
  const found = code.usesIn(sender).flatMap((call) => {
    const { name, target, use } = call;
    if (use!.form !== "call" || FAILS.test(name) || BINDS.test(name)) return [];
    if (!target) return SENDS.test(name) ? call.arguments.flatMap(structsOf) : [];
    const inner = helpersLeft > 0 && isCallable(target) && RESPONDS.test(name) &&
      responseOf(code, target, helpersLeft - 1);
    const sends = inner && (inner.length > 0 || target.symbol.uses?.some((each) => SENDS.test(each.name)));
    return sends ? [...inner, ...call.arguments.flatMap(structsOf)] : [];
  });
  return [...new Set(found)];
}

/** With those in the fields of a literal, as in `PageResult{List: orders}`. */
function structsOf(argument: Expression): Declared[] {
  const fields = argument.use?.form !== "call" ? argument.entries.map(([, value]) => value) : [];
  return [argument, ...fields].filter(({ name }) => !FAILS.test(name)).flatMap(({ type }) => declaredIn(type))
    .filter(({ symbol }) => symbol.kind === "class");
}
