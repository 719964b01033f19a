/** States a route on the JVM with the prefix of its deployment, its guards and its types, whatever declared it. */

import type { Expression } from "../../resolving/expression.ts";
import { asMember, type Member } from "../../resolving/members.ts";
import { type Declared, isCallable, isTest, membersIn } from "../../resolving/program.ts";
import { declaredIn, ownType } from "../../resolving/types.ts";
import type { Certainty } from "../../structure/columns.ts";
import { type Codebase, routePath } from "../codebase.ts";
import { Applications } from "./applications.ts";
import { Guards } from "./guards.ts";
import { textsWithSettings } from "./placeholders.ts";

export interface RouteClaim {
  handler: Member;
  /** The class or function that puts the handler there. An inherited handler may stand in another project. */
  holder: Declared;
  /** Below the context path. */
  path: string;
  method?: string;
  certainty?: Certainty;
  guards?: string[];
}

/** The framework fills such a parameter from the session, so it is no part of the request. */
const SUPPLIED_PARAMETER = /^(AuthenticationPrincipal|Context|(Session|Request)Attribute|(Current|Login|Auth)\w*)$/;

export class RouteWriter {
  readonly #code: Codebase;
  readonly #bases = new Map<string, string>();
  #guards: Guards | undefined;

  constructor(code: Codebase) {
    this.#code = code;
  }

  provide({ handler, holder, path, method, certainty, guards = [] }: RouteClaim): void {
    if (isTest(holder)) return;
    const code = this.#code;
    const { members } = code.resolver;
    const { file } = holder;
    const symbol = handler.declared;
    const base = this.#bases.getOrInsertComputed(
      file.project,
      () => code.resolver.shared(Applications).baseOf(code, file),
    );
    const request = members.parametersOf(handler)
      .filter((_, position) => !code.annotationsOf(symbol, position).some(({ name }) => SUPPLIED_PARAMETER.test(name)));
    this.#guards ??= new Guards(code);
    code.provide("http", {
      key: routePath(base, path),
      base: base === "/" ? undefined : base,
      symbol,
      method,
      certainty,
      contract: {
        guards: [...guards, ...this.#guards.of(symbol, holder, routePath(path), method)],
        request: request.flatMap(declaredIn),
        response: declaredIn(members.resultOf(handler)),
      },
    });
  }
}

/** The paths that some values give. A setting that is not known stays as a variable. */
export function pathsOf(code: Codebase, values: readonly Expression[]): string[] {
  const paths = values.flatMap((value) => textsWithSettings(code, value));
  return paths.length > 0 ? paths.map((path) => path.replace(/#\{[^{}]*\}/g, "{}").replaceAll("${", "{")) : [""];
}

/** The methods that a class has, without those that it overrides; each with all its declarations, nearest first. */
export function methodsOf(
  { resolver, program }: Codebase,
  type: Declared,
): { method: Member; declarations: Declared[] }[] {
  const overridden = new Set<Declared>();
  const all = resolver.types.lineage(ownType(type)).flatMap((owner) =>
    (owner.declared ? membersIn(owner.declared).filter(isCallable) : []).map((declared) => {
      const above = program.targets(declared, "overrides");
      for (const each of above) overridden.add(each);
      return { method: { declared, owner }, declarations: [declared, ...above] };
    })
  );
  return all.filter(({ method }) => !overridden.has(method.declared));
}

/** The function that a value names or declares, or the method of the object that it is. */
export function handlerOf({ resolver }: Codebase, value: Expression | undefined, method: string): Member | undefined {
  const target = value?.body[0]?.use?.form === "reference" ? value.body[0].target : value?.target;
  if (target && isCallable(target) && value!.use?.form !== "call") return asMember(target);
  return value && resolver.members.find(value.type, method, isCallable)[0];
}
