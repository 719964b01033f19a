/** Routes that a call registers: net/http, Gin, Echo, Fiber, chi, gorilla/mux, Hertz, Iris and Kratos share the shape. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { instancesOf } from "../wrappers.ts";
import { handlersOf, isFrom, isPackageCall, labelOf, usesOf } from "./calls.ts";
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
    for (const start of calls) {
      for (const { result, call, site } of instancesOf(start, (each) => registrationsOf(routers, each))) {
        for (const registration of result) provide(code, routers, registration, call, site);
      }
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
  const row = call.arguments.map(({ receiver }) => receiver).find((each) =>
    each && has(each.direct.value, "elementOf")
  );
  const rows = row ? call.resolver.shared(Flow).sourcesOf(row).map((each) => argumentsFor(call, row, each)) : [];
  const all = (rows.length > 0 ? rows : [call.arguments]).flatMap((given) =>
    registrationOf(routers, call, given) ?? []
  );
  return all.length > 0 ? all : undefined;
}

function argumentsFor(call: Expression, variable: Expression, row: Expression): Expression[] {
  const fields = [...row.type.declared?.members?.keys() ?? variable.type.declared?.members?.keys() ?? []];
  return call.arguments.map((given) =>
    given.receiver?.direct.value === variable.direct.value
      ? row.argument(fields.indexOf(given.name), given.name) ?? given
      : given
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

function provide(code: Codebase, routers: Routers, route: Registration, call: Expression, site: Expression): void {
  const { methods, paths, handler, middleware } = route;
  const found = remoteMethods(code, handler) ?? handlersOf(handler);
  // Another router has routes of its own.
  const isRouter = ROUTERS.test(handler.type.library ?? "") &&
    /^(New|StripPrefix|Default|ServeMux|Router)/.test(handler.type.name);
  if (found.length === 0 && (isRouter || handler.type.name === "String" || isFrom(call, /gogf/))) return;
  for (const symbol of found.length > 0 ? found : [site.scope]) {
    const line = symbol === site.scope ? site.line : undefined;
    for (const { prefix, guards, isPartial } of routers.mountsOf(call)) {
      const all = [...guards, ...middleware.map(labelOf)];
      const contract = line ? { guards: all, request: [], response: [] } : contractOf(code, symbol, all);
      const certainty = isPartial ? "guessed" : "resolved";
      for (const method of methods) {
        for (const path of paths) {
          code.provide("http", { key: routeKey(prefix, path), method, symbol, line, certainty, contract });
        }
      }
    }
  }
}

function remoteMethods(code: Codebase, handler: Expression): Declared[] | undefined {
  const [, service, method] = GENERATED_HANDLER.exec(handler.name) ?? [];
  const providers = service ? code.providersOf("rpc", `${service}.${method}`) : [];
  return providers.length > 0 ? providers.map(({ symbol }) => symbol) : undefined;
}
