/** Laravel's routes, and those of Lumen, webman and Hyperf, which are written alike. */

import { fullNameOf } from "../../languages/php/globals.ts";
import { dotted } from "../../languages/php/names.ts";
import type { Expression } from "../../resolving/expression.ts";
import { closestTo, type Declared, isTest, membersIn, type SourceFile } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { singular } from "../naming.ts";
import { callableOf, classOf, facadeOf, isThinkPhp, methodOf, middlewareIn } from "./php.ts";
import { chainOf, filesAt, RouteGroups } from "./route_groups.ts";

/** What groups and a route's own calls say of it. */
interface Options {
  prefix: string;
  name: string;
  namespace: string;
  guards: string[];
  controller?: Declared;
}

const NO_OPTIONS: Options = { prefix: "", name: "", namespace: "", guards: [] };
const ROUTE = /^(get|post|put|patch|delete|options|any|match|add|addRoute|(api)?([rR]esources?|[sS]ingleton))$/;
/** What runs when a route names only a class: a controller, an action or a Livewire component. */
const INVOKED = ["__invoke", "asController", "handle", "mount", "render"];
const RESOURCE_ACTIONS = [
  ["index", "GET", ""],
  ["create", "GET", "create"],
  ["store", "POST", ""],
  ["show", "GET", "{}"],
  ["edit", "GET", "{}/edit"],
  ["update", "PUT", "{}"],
  ["update", "PATCH", "{}"],
  ["destroy", "DELETE", "{}"],
] as const;

export const laravelRoutes: Framework = {
  name: "Laravel routes",
  languages: ["php"],
  read(code) {
    const routes = code.calls(ROUTE).filter((call) => !isTest(call.scope) && isOnRouter(call));
    if (routes.length === 0) return;
    const reader = new RouteReader(code);
    for (const route of routes) reader.read(route);
  },
};

function isOnRouter(call: Expression): boolean {
  const { resolver, scope, receivers } = call;
  const facade = facadeOf(call);
  if (facade !== undefined) {
    return /^(Illuminate|Webman|Hyperf)\..*Router?$/.test(facade) ||
      (facade === "Route" && !isThinkPhp(resolver, scope.file));
  }
  // `$router` is a closure's parameter, or a variable that the file is loaded with.
  const root = receivers.at(-1)!;
  const isRoutesFile = /\/routes(\/|\.php$)/i.test(scope.file.outline.path) && scope.symbol.kind === "module";
  return receivers.length > 1 && call.arguments.length > 1 &&
    (/^(Router|Registrar)$/.test(root.type.name) || isRoutesFile);
}

class RouteReader {
  readonly #code: Codebase;
  readonly #groups: RouteGroups;
  readonly #classes: Map<string, Declared[]>;
  /** The files that `withRouting` serves as the API, with their prefix. */
  readonly #apiPrefixes = new Map<SourceFile, string>();

  constructor(code: Codebase) {
    this.#code = code;
    this.#groups = new RouteGroups(code);
    this.#classes = Map.groupBy(code.types, ({ symbol }) => symbol.name);
    for (const call of code.calls("withRouting")) {
      for (const file of call.argument(-1, "api")?.items.flatMap((path) => filesAt(path, code.files)) ?? []) {
        this.#apiPrefixes.set(file, call.argument(-1, "apiPrefix")?.text ?? "api");
      }
    }
  }

  read(route: Expression): void {
    for (const nesting of this.#groups.around(route)) {
      const outer = nesting.reduce(withOptions, this.#optionsOfFile((nesting[0] ?? route).scope.file));
      const options = withOptions(outer, route);
      if (!/resource|singleton/i.test(route.name)) this.#single(route, options, options.name !== outer.name);
      else if (route.name.endsWith("s")) {
        for (const [name, controller] of route.argument(0)?.entries ?? []) {
          this.#resource(route, name, controller, options);
        }
      } else this.#resource(route, route.argument(0)?.text ?? "", route.argument(1), options);
    }
  }

  #optionsOfFile(file: SourceFile): Options {
    const isApi = /\/routes\/api\.php$/i.test(file.outline.path) && !this.#groups.isLoaded(file);
    return { ...NO_OPTIONS, prefix: this.#apiPrefixes.get(file) ?? (isApi ? "api" : "") };
  }

  #single(route: Expression, options: Options, isNamed: boolean): void {
    const takesMethods = /^(match|add|addRoute)$/.test(route.name);
    const [path, action] = [
      route.argument(Number(takesMethods), "uri"),
      route.argument(Number(takesMethods) + 1, "action"),
    ];
    const methods = takesMethods ? route.argument(0)?.items.map(({ text }) => text) ?? [] : [route.name];
    const uses = action?.entry("uses") ?? route.continuations.find(({ name }) => name === "uses")?.argument(0) ??
      action;
    const symbol = uses && this.#handler(uses, options);
    if (!symbol || !path) return;
    const own = action?.entry("as")?.text;
    const name = own ? options.name + own : isNamed ? options.name : undefined;
    const guards = [...options.guards, ...middlewareIn([action?.entry("middleware")])];
    for (const method of methods) {
      this.#provide(route, symbol, method, routePath(options.prefix, path.text), guards, name);
    }
  }

  #resource(route: Expression, name: string, controller: Expression | undefined, options: Options): void {
    const type = controller && this.#controller(controller, options);
    const listed = (option: string): string[] | undefined =>
      (route.continuations.find((call) => call.name === option)?.arguments ?? route.argument(2)?.entry(option)?.items)
        ?.flatMap(({ items }) => items.map(({ text }) => text));
    const [only, except] = [listed("only"), listed("except")];
    const isSingleton = /singleton/i.test(route.name);
    const isShallow = route.continuations.some((call) => call.name === "shallow");
    const parameter = (part: string): string => `{${singular(part.split("/").at(-1)!).replaceAll("-", "_")}}`;
    const parts = name.split(".");
    const last = parts.pop()!;
    for (const [action, method, tail] of RESOURCE_ACTIONS) {
      const isLeftOut = (only && !only.includes(action)) || except?.includes(action) ||
        (route.name.startsWith("api") && /create|edit/.test(action)) ||
        (isSingleton && !/show|edit|update/.test(action));
      const symbol = !isLeftOut && methodOf(this.#code.resolver, type, action);
      if (!symbol) continue;
      const parents = isShallow && tail.includes("{}") ? [] : parts.flatMap((part) => [part, parameter(part)]);
      const key = routePath(options.prefix, ...parents, last, tail.replace("{}", isSingleton ? "" : parameter(last)));
      this.#provide(route, symbol, method, key, options.guards, `${options.name}${name.split("/").at(-1)}.${action}`);
    }
  }

  #provide(route: Expression, symbol: Declared, verb: string, path: string, outer: string[], name?: string): void {
    const key = path.replace(/\[\/\{(\w+)[^\]]*\]/g, "/{$1?}").replace(/\{(\w+):[^{}?]*(\??)\}/g, "{$1$2}");
    const method = verb === "any" ? undefined : verb.toUpperCase();
    const guards = [...new Set([...outer, ...this.#controllerMiddleware(symbol)])];
    this.#code.provide("http", { key, method, symbol, name, contract: { guards } });
    this.#code.program.link(route.scope, symbol, "calls", route.line);
  }

  #handler(action: Expression, options: Options): Declared | undefined {
    const { resolver } = this.#code;
    const [written, method] = action.constant?.split(/@|::/) ?? [];
    if (written === undefined || action.items.length > 1) return callableOf(action, ...INVOKED);
    return (!method && methodOf(resolver, options.controller, written)) ||
      methodOf(resolver, this.#controller(action.sibling(written), options), ...method ? [method] : INVOKED);
  }

  /** A string is relative to the group's namespace, which a provider may set where the code does not show it. */
  #controller(name: Expression, { namespace }: Options): Declared | undefined {
    // `Orders::class` without an import is only the text "Orders".
    const { declared, name: unimported } = name.namedType;
    if (name.constant === undefined && (declared || name.type.name !== "Class")) return declared;
    const written = name.constant ?? unimported;
    const all = this.#classes.get(dotted(written).split(".").at(-1)!) ?? [];
    const endingWith = (end: string): Declared[] => all.filter((type) => `.${fullNameOf(type)}`.endsWith(`.${end}`));
    const [found = []] = [dotted(`${namespace}\\${written}`), dotted(written)].map((full) =>
      endingWith(full.split("{}.").at(-1)!)
    )
      .filter(({ length }) => length > 0);
    return closestTo(name.scope.file, found).toSorted((a, b) => fullNameOf(a).length - fullNameOf(b).length)[0];
  }

  /** `$this->middleware('auth')->except('index')` in a controller's constructor. */
  #controllerMiddleware(action: Declared): string[] {
    const constructor = action.owner && membersIn(action.owner).find(({ symbol }) => symbol.kind === "constructor");
    return (constructor?.symbol.uses ?? []).flatMap(({ name }, use) => {
      if (name !== "middleware") return [];
      const call = this.#code.resolver.expression(use, constructor!);
      const [limit] = call.continuations;
      const isListed = limit?.arguments.some(({ items }) => items.some(({ text }) => text === action.symbol.name));
      return !limit || isListed === (limit.name === "only") ? middlewareIn([call.argument(0)]) : [];
    });
  }
}

/** Adds what a group or a route says, in the fluent form or as an array. */
function withOptions(outer: Options, call: Expression): Options {
  const options = { ...outer };
  const isGroup = /group/i.test(call.name);
  const first = isGroup && call.arguments.length > 1 ? call.argument(0) : undefined;
  const given: [string, Expression[]][] = [
    ...chainOf(call).map((each): [string, Expression[]] => [each.name, each.arguments]),
    ...[first, isGroup ? call.argument(2) : undefined].flatMap((array) => array?.entries ?? [])
      .map(([name, value]): [string, Expression[]] => [name, [value]]),
  ];
  if (first?.constant !== undefined) given.push(["prefix", [first]]);
  for (const [name, values] of given) {
    const text = values[0]?.text ?? "";
    if (name === "prefix") options.prefix += `/${text.replaceAll("{}", "{prefix}")}`;
    if (name === "name" || name === "as") options.name += text;
    if (name === "namespace") options.namespace = text.startsWith("\\") ? text : `${options.namespace}\\${text}`;
    if (name === "controller") options.controller = classOf(values[0]);
    if (name === "middleware") options.guards = [...options.guards, ...middlewareIn(values)];
    if (name === "can") options.guards = [...options.guards, `can:${text}`];
    if (name === "withoutMiddleware") {
      options.guards = options.guards.filter((guard) => !middlewareIn(values).includes(guard));
    }
  }
  return options;
}
