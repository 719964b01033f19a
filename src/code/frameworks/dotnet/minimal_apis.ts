/** ASP.NET's minimal APIs, with groups that pass through variables, parameters and extension methods; FastEndpoints. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared, isCallable, isTest, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { guardsOf, templatePath, written } from "./dotnet.ts";

interface Group {
  prefix: string;
  guards: string[];
}

const ROOT: Group = { prefix: "", guards: [] };
const GUARD = /^(Require(Authorization|Permission|Role|Scope)\w*|AllowAnonymous|HasPermission)$/;
const MAX_GROUPS = 8;
const MAX_VISITS = 300;

export const minimalApis: Framework = {
  name: "Minimal APIs",
  languages: ["csharp"],
  read(code) {
    for (const mapping of code.calls(/^Map(Get|Post|Put|Delete|Patch|Methods|)$/)) {
      if (mapping.target || !mapping.receiver || isTest(mapping.scope)) continue;
      for (const { result: { call, symbol } } of inCallContexts(mapping, withHandler)) {
        provideRoutes(code, call, symbol);
      }
    }
    for (const endpoint of code.subtypesOf(/^Endpoint(Without(Request|Mapper)|WithMapping)?$/)) {
      readFastEndpoint(code, endpoint);
    }
  },
};

function withHandler(call: Expression): { call: Expression; symbol: Declared } | undefined {
  const handler = call.argument(call.name === "MapMethods" ? 2 : 1, "handler", "requestDelegate");
  const symbol = handler?.use?.form === "call" ? undefined : handler?.target;
  // `app.Map(path, branch => …)` forks the pipeline, and answers nothing itself.
  const isBranch = call.name === "Map" &&
    /^(\w*[aA]pp|\w*[bB]uilder|branch)$/.test(symbol?.symbol.parameters?.[0]?.name ?? "");
  return symbol && isCallable(symbol) && !isBranch ? { call, symbol } : undefined;
}

function provideRoutes(code: Codebase, call: Expression, symbol: Declared): void {
  const verb = call.name.slice("Map".length).toUpperCase();
  const methods = verb === "METHODS"
    ? call.argument(1, "httpMethods")!.items.map((each) => (each.constant ?? each.name).toUpperCase())
    : [verb || undefined];
  const summary = call.continuations.find(({ name }) => name === "WithSummary" || name === "WithDescription");
  if (!symbol.symbol.doc) symbol.summary ??= summary?.argument(0)?.constant;
  for (const { prefix, guards } of groupsOf(call.receiver!)) {
    const contract = { guards: [...new Set([...guards, ...guardsOn(call), ...guardsOf(code, symbol)])] };
    for (const pattern of call.argument(0, "pattern")?.texts() ?? []) {
      const key = templatePath(`${prefix}/${pattern}`);
      const certainty = key.includes("{}") ? "guessed" : "resolved";
      for (const method of methods) code.provide("http", { key, method, symbol, contract, certainty });
    }
  }
}

/** By symbol and use: the guards that are chained onto a route or a group. Each belongs to the nearest `Map…`. */
class ChainedGuards {
  readonly byCall = new Map<string, string[]>();

  constructor({ uses }: Resolver) {
    for (const guard of uses.find(["csharp"], "call", GUARD)) {
      const guarded = guard.receivers.find(({ name, target }) =>
        name.startsWith("Map") || (target && name !== guard.name)
      );
      if (guarded) addTo(this.byCall, keyOf(guarded), written(guard));
    }
  }
}

function keyOf({ direct: { scope, value } }: Expression): string {
  return `${scope.id} ${value}`;
}

function guardsOn(builder: Expression): string[] {
  return builder.resolver.shared(ChainedGuards).byCall.get(keyOf(builder)) ?? [];
}

/** The groups that a route builder may be. */
function groupsOf(start: Expression): Group[] {
  let visits = 0;
  const groups = (builder: Expression | undefined): Group[] => {
    if (!builder || ++visits > MAX_VISITS) return [ROOT];
    const { direct } = builder;
    const { value, scope, caller, receiver, target, resolver } = direct;
    const isReceiver = has(value, "self") && scope.symbol.receiver !== undefined;
    if (isReceiver || has(value, "parameter")) {
      const found = (caller ? [caller] : resolver.uses.callsOf(scope)).flatMap((call) =>
        guarded(groups(isReceiver ? call.receiver : direct.calledFrom(call)), caller ? [] : guardsOn(call))
      );
      return found.length > 0
        ? [...new Map(found.map((group) => [group.prefix, group])).values()].slice(0, MAX_GROUPS)
        : [ROOT];
    }
    if (has(value, "lambdaOf")) return groups(direct.sibling(value.lambdaOf).receiver);
    if (target?.symbol.value !== undefined) {
      return guarded(groups(resolver.expression(target.symbol.value, target).calledFrom(direct)), guardsOn(direct));
    }
    if (direct.use?.form !== "call") return [ROOT];
    if (direct.name !== "MapGroup") return groups(receiver);
    const own = direct.argument(0, "prefix")?.text ?? "";
    return guarded(groups(receiver), guardsOn(direct)).map((group) => ({ ...group, prefix: `${group.prefix}/${own}` }));
  };
  return groups(start);
}

function guarded(groups: Group[], guards: string[]): Group[] {
  return groups.map((group) => ({ ...group, guards: [...group.guards, ...guards] }));
}

function readFastEndpoint(code: Codebase, endpoint: Declared): void {
  const symbol = membersIn(endpoint).find(({ symbol }) => /^(Handle|Execute)Async$/.test(symbol.name));
  const [configure] = endpoint.members?.get("Configure") ?? [];
  if (!symbol || !configure) return;
  const calls = code.usesIn(configure).filter(({ receiver }) => !receiver);
  const guards = calls.filter(({ name }) => /^(Roles|Policies|Permissions|Claims|AllowAnonymous)$/.test(name)).map(
    written,
  );
  for (const call of calls.filter(({ name }) => /^(Get|Post|Put|Delete|Patch)$/.test(name))) {
    for (const { text } of call.arguments) {
      code.provide("http", { key: templatePath(text), method: call.name.toUpperCase(), symbol, contract: { guards } });
    }
  }
}
