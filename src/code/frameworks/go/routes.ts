/** Routes that a call registers: net/http, Gin, Echo, Fiber, chi, gorilla/mux, Hertz, Iris and Kratos share the shape. */

import type { Claim } from "../../facts/fact.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isTest } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { inCallContexts } from "../call_contexts.ts";
import { labelsOf } from "../labels.ts";
import { turnsOf } from "../loops.ts";
import { handlersOf, isFrom, isPackageCall, usesOf } from "./calls.ts";
import { contractOf } from "./contracts.ts";
import { routeKey, ROUTERS, Routers } from "./routers.ts";

const VERB = /^(GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS)$/;
const REGISTERS =
  /^(get|post|put|delete|patch|head|options|any|all|handle|handleFunc|handler|handlerFunc|method|methodFunc|add|match|bindHandler)$/i;
/** Kratos generates one for each method of a service. */
const GENERATED_HANDLER = /^_(\w+?)_(\w+?)\d+_HTTP_Handler$/;

interface Registration {
  methods: (string | undefined)[];
  paths: string[];
  handler: Expression;
  middleware: Expression[];
}

export const goRoutes: Framework = {
  name: "Go routers",
  languages: ["go"],
  read(code) {
    const calls = usesOf(code, ROUTERS, REGISTERS).filter(isRegistration);
    if (calls.length === 0) return;
    const routers = new Routers(code);
    const claims: Claim[] = [];
    for (const start of calls) {
      for (const { result, call, site } of inCallContexts(start, (each) => registrationsOf(routers, each))) {
        if (!isTest(site.scope)) claims.push(...result.flatMap((route) => claimsOf(code, routers, route, call, site)));
      }
    }
    // A function that nothing calls may register a handler a second time.
    const placed = new Set(claims.filter(({ certainty }) => certainty === "resolved").map(({ symbol }) => symbol));
    for (const claim of claims) {
      if (claim.certainty === "resolved" || !placed.has(claim.symbol)) code.provide("http", claim);
    }
  },
};

/** Clients, headers and contexts have methods of the same names. */
function isRegistration(call: Expression): boolean {
  const { name, arguments: given, receiver } = call;
  if (isFrom(call, /^net\/http$/)) return /^Handle(Func)?$/.test(name) && given.length === 2;
  if (isFrom(call, /gorilla/) && /^Handler(Func)?$/.test(name)) return given.length === 1;
  if (isFrom(call, /gogf/) && !/^([A-Z]+|BindHandler)$/.test(name)) return false;
  const isOther = /Context$|Ctx$|Header|Request|Response|Client|Query|Params?$|Config/.test(receiver!.type.name);
  return given.length >= 2 && !isOther && !isPackageCall(call);
}

/** Undefined while the path is unknown. A loop over a table of routes registers one for each row. */
function registrationsOf(routers: Routers, call: Expression): Registration[] | undefined {
  const all = turnsOf(call).flatMap((turn) =>
    registrationOf(routers, call, call.arguments.flatMap(spread).map(turn)) ?? []
  );
  return all.length > 0 ? all : undefined;
}

/** Hertz generates `append(middleware(), handler)...`. */
function spread(argument: Expression): Expression[] {
  const { value } = argument;
  const lists = has(value, "elementOf") && has(value.elementOf, "anyOf") ? value.elementOf.anyOf : [value];
  return lists.flatMap((list) => has(list, "items") && list !== value ? list.items : [list]).map((each) =>
    argument.sibling(each)
  );
}

function registrationOf(routers: Routers, call: Expression, given: Expression[]): Registration | undefined {
  const verbsIn = (list: Expression): string[] =>
    list.items.map(({ text }) => text.toUpperCase()).filter((text) => VERB.test(text));
  const verb = call.name.toUpperCase();
  const listed = !VERB.test(verb) && given.length > 2 ? verbsIn(given[0]!) : [];
  const [path, ...handlers] = given.length === 1
    ? [call.sibling(""), ...given]
    : given.slice(Number(listed.length > 0));
  const patterns = path!.texts(routers.settings).filter((text) => !/^(\/?\{\})+$/.test(text));
  if (patterns.length === 0) return undefined;
  // "GET example.com/orders" in net/http, and "GET,POST:/orders" in GoFrame.
  const [, leading = "", host = ""] = /^([A-Za-z,]+(?: +|:(?=\/)))?([\w-]+\.[\w.-]+(?=\/))?/.exec(patterns[0]!)!;
  const chained = [...call.receivers, ...call.continuations].filter(({ name }) => name === "Methods");
  const methods = [
    verb,
    ...listed,
    ...leading.toUpperCase().split(/\W+/),
    ...chained.flatMap((each) => each.arguments.flatMap(verbsIn)),
  ]
    .filter((name) => VERB.test(name));
  const handler = isFrom(call, /labstack\/echo|fiber\/v3/) ? handlers[0]! : handlers.at(-1)!;
  return {
    methods: methods.length > 0 ? methods : [undefined],
    paths: patterns.map((pattern) => pattern.slice(leading.length + (isFrom(call, /^net/) ? host.length : 0))),
    handler,
    middleware: handlers.filter((each) => each !== handler),
  };
}

function claimsOf(code: Codebase, routers: Routers, route: Registration, call: Expression, site: Expression): Claim[] {
  const { methods, paths, handler, middleware } = route;
  const found = remoteMethods(code, handler) ?? handlersOf(handler);
  // Another router has routes of its own.
  const isRouter = ROUTERS.test(handler.type.library ?? "") &&
    /^(New|StripPrefix|Default|ServeMux|Router)/.test(handler.type.name);
  if (found.length === 0 && (isRouter || handler.type.name === "String" || isFrom(call, /gogf/))) return [];
  return (found.length > 0 ? found : [site.scope]).flatMap((symbol) => {
    const line = symbol === site.scope ? site.line : undefined;
    return routers.mountsOf(call).flatMap(({ prefix, guards, isPartial }) => {
      const all = [...guards, ...labelsOf(middleware)];
      const contract = line ? { guards: all, request: [], response: [] } : contractOf(code, symbol, all);
      const claim = { symbol, line, contract, certainty: isPartial ? "guessed" : "resolved" } as const;
      return methods.flatMap((method) => paths.map((path) => ({ ...claim, method, key: routeKey(prefix, path) })));
    });
  });
}

function remoteMethods(code: Codebase, handler: Expression): Declared[] | undefined {
  const [, service, method] = GENERATED_HANDLER.exec(handler.name) ?? [];
  const providers = service ? code.providersOf("rpc", `${service}.${method}`) : [];
  return providers.length > 0 ? providers.map(({ symbol }) => symbol) : undefined;
}
