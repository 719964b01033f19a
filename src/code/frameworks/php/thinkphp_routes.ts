/** ThinkPHP 5, 6 and 8: route files with groups and resources, each application's prefix, and routes by convention. */

import { fullNameOf, Globals } from "../../languages/php/globals.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared, SourceFile } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { pascalCase, snakeCase } from "../naming.ts";
import {
  actionsOf,
  callableOf,
  classOf,
  facadeOf,
  isConcrete,
  isThinkPhp,
  lineageOf,
  methodOf,
  middlewareIn,
} from "./php.ts";
import { chainOf, RouteGroups } from "./route_groups.ts";
import { settingsIn } from "./settings.ts";

interface Group {
  /** The application that the route's file belongs to, or "". */
  app: string;
  path: string;
  /** What `prefix()` puts before each target. */
  target: string;
  guards: string[];
}

const APP_OF_ROUTES = /\/app\/(\w+)\/(?:route\/|config\/route\.php$)|\/route\/(\w+)\/[^/]+$/;
const CONTROLLER = /^(?:app\.|(addons\.))?(?:(\w+)\.)?controller\.(.+)$/i;
/** A base controller's other public methods are helpers, which nobody means to request. */
const INHERITED_ACTION =
  /^(index|lists?|add|create|save|read|detail|edit|update|modify|del|delete|destroy|multi|import|export|recyclebin|restore|sort\w*|select)$/;
const RESOURCE_ACTIONS = [
  ["index", "GET", ""],
  ["create", "GET", "create"],
  ["save", "POST", ""],
  ["read", "GET", ":id"],
  ["edit", "GET", ":id/edit"],
  ["update", "PUT", ":id"],
  ["delete", "DELETE", ":id"],
] as const;

export const thinkPhpRoutes: Framework = {
  name: "ThinkPHP routes",
  languages: ["php"],
  read(code) {
    const files = code.files.filter((file) => isThinkPhp(code.resolver, file));
    if (files.length === 0) return;
    const reader = new RouteReader(code, files);
    for (const call of code.calls(/^(get|post|put|patch|delete|options|any|rule|resource|group)$/)) {
      if (/^(think\.(facade\.)?)?Route$/i.test(facadeOf(call) ?? "") && isThinkPhp(code.resolver, call.scope.file)) {
        reader.read(call);
      }
    }
    for (const { outline: { path }, declared: [module] } of files) {
      if (module && /\/(application|app|route)\/route\.php$/.test(path)) {
        reader.readTable(code.valueOf(module), reader.rootOf(module.file));
      }
    }
    for (const { declared } of files) for (const type of declared) if (isConcrete(type)) reader.readConvention(type);
  },
};

class RouteReader {
  readonly #code: Codebase;
  readonly #groups: RouteGroups;
  readonly #routed = new Set<Declared>();
  readonly #configFiles: SourceFile[];

  constructor(code: Codebase, files: SourceFile[]) {
    this.#code = code;
    this.#groups = new RouteGroups(code);
    this.#configFiles = files.filter(({ outline }) => /\/(config\/(app|route)|config)\.php$/.test(outline.path));
  }

  rootOf(file: SourceFile): Group {
    const app = APP_OF_ROUTES.exec(file.outline.path)?.slice(1).join("") ?? "";
    return { app, path: this.#pathOfApp(app, file), target: "", guards: [] };
  }

  read(route: Expression): void {
    for (const nesting of this.#groups.around(route)) {
      const group = [...nesting, route].reduce(withOptions, this.rootOf((nesting[0] ?? route).scope.file));
      const [rule, target] = route.arguments;
      if (!rule) continue;
      if (route.name === "resource") this.#resource(route, group);
      else if (route.name === "group" || !target) this.readTable(target ?? rule, group, route.name);
      else {
        const methods = route.name === "rule" ? route.argument(2)?.text ?? "*" : route.name;
        this.#provide(route, this.#handler(target, group), methods, rule.items.at(-1)!.text, group);
      }
    }
  }

  /** ThinkPHP 5's array of rules: `'news/:id' => ['index/news/read', ['method' => 'get']]`. */
  readTable(table: Expression, group: Group, verb = "*"): void {
    for (const [rule, value] of table.entries.filter(([rule]) => !rule.startsWith("__"))) {
      const [target, options] = value.items;
      const methods = options?.entry("method")?.text ?? (/rule|group/.test(verb) ? "*" : verb);
      if (/^\[\w+\]$/.test(rule)) this.readTable(value, { ...group, path: `${group.path}/${rule.slice(1, -1)}` });
      else if (target) this.#provide(table, this.#handler(target, group), methods, rule, group);
    }
  }

  readConvention(controller: Declared): void {
    const [, addons = "", app = "", name] = CONTROLLER.exec(fullNameOf(controller)) ?? [];
    const { file } = controller;
    if (!name || this.#setting("url_route_must", app, file)?.text === "true") return;
    const separator = this.#setting("controller_auto_search", app, file)?.text === "true" ? "/" : ".";
    const hasSuffix = this.#setting("controller_suffix", app, file)?.text === "true" ||
      !fullNameOf(controller).includes(".controller.");
    const parts = (hasSuffix ? name.replace(/Controller$/, "") : name).split(".");
    const last = parts.pop()!;
    const spellings = new Map(
      [last, snakeCase(last)].map((each) => [each.toLowerCase(), [...parts, each].join(separator)]),
    );
    const actions = lineageOf(this.#code.resolver, controller).flatMap(({ declared }) =>
      declared ? actionsOf(declared) : []
    )
      .filter((action) => action.owner === controller || INHERITED_ACTION.test(action.symbol.name));
    for (const symbol of actions) {
      if (this.#routed.has(symbol) || methodOf(this.#code.resolver, controller, symbol.symbol.name) !== symbol) {
        continue;
      }
      if (this.#code.annotationOf(symbol, /^(Route|Get|Post|Put|Delete|Patch)$/)) continue;
      for (const spelling of spellings.values()) {
        const key = routePath(addons.slice(0, -1), this.#pathOfApp(app, file), spelling, symbol.symbol.name);
        this.#code.provide("http", { key, symbol });
      }
    }
  }

  #resource(route: Expression, group: Group): void {
    const [name, target] = route.arguments;
    const listed = (option: string): string[] | undefined =>
      (route.continuations.find((call) => call.name === option)?.argument(0) ?? route.argument(2)?.entry(option))?.items
        .map(({ text }) => text);
    const [only, except] = [listed("only"), listed("except")];
    const path = name!.text.replace(/(\w+)\./g, "$1/:$1_id/");
    for (const [action, method, tail] of RESOURCE_ACTIONS) {
      if (!target || (only && !only.includes(action)) || except?.includes(action)) continue;
      const symbol = methodOf(this.#code.resolver, classOf(target), action) ??
        this.#handler(route.sibling(`${target.text}/${action}`), group);
      this.#provide(route, symbol, method, `${path}/${tail}`, group);
    }
  }

  /** `'module/folder.Controller/action'`, a class with its method, or a closure. */
  #handler(target: Expression, group: Group): Declared | undefined {
    if (target.constant === undefined) return callableOf(target);
    const { resolver } = this.#code;
    const written = (group.target + target.text).replace(/^[@/]|\?.*/g, "");
    const whole = callableOf(target.sibling(written.includes("\\") ? written.replace("/", "@") : written));
    const [action = "", controller = "", ...before] = written.replace("@", "/").split("/").reverse();
    const name = controller.replace(/[^.\\]*$/, pascalCase);
    const [module = "", ...folders] = before.reverse();
    const places = [["app", group.app, "controller", module, ...folders], ["app", module, "controller", ...folders], [
      "app.index.controller",
    ]];
    const type = places.flatMap((place) =>
      ["", "Controller"].map((suffix) => [...place, name + suffix].filter(Boolean).join("."))
    )
      .map((full) => resolver.shared(Globals).findClass(full, target.scope.file)).find(Boolean);
    return whole ?? methodOf(resolver, type, action);
  }

  #provide(site: Expression, symbol: Declared | undefined, methods: string, rule: string, group: Group): void {
    if (!symbol) return;
    const key = routePath(group.path, rule.replace(/\$$/, ""))
      .replace(/\[:(\w+)\]|<(\w+)\?>/g, "{$1$2?}").replace(/:(\w+)|<(\w+)>/g, "{$1$2}");
    for (const verb of methods.split("|")) {
      const method = /^(\*|any)$/.test(verb) ? undefined : verb.toUpperCase();
      this.#code.provide("http", { key, method, symbol, contract: { guards: group.guards } });
    }
    this.#routed.add(symbol);
    this.#code.program.link(site.scope, symbol, "calls", site.line);
  }

  /** An application answers under its name, or the one that `app_map` gives it. */
  #pathOfApp(app: string, near: SourceFile): string {
    return this.#setting("app_map", "", near)?.entries.find(([alias, { text }]) => text === app && alias !== "*")
      ?.[0] ?? app;
  }

  /** An application's own setting, or else the project's. */
  #setting(key: string, app: string, near: SourceFile): Expression | undefined {
    const ownerOf = ({ outline }: SourceFile): string =>
      /\/app(?:lication)?\/(\w+)\/config/.exec(outline.path)?.[1] ?? "";
    const files = this.#configFiles.filter(({ project }) => project === near.project);
    return [app, ""].flatMap((owner) => files.filter((file) => ownerOf(file) === owner))
      .map((file) => settingsIn(this.#code, file)?.entry(key)).find(Boolean);
  }
}

function withOptions(outer: Group, call: Expression): Group {
  const group = { ...outer };
  const first = call.name === "group" ? call.argument(0) : undefined;
  if (first && !has(first.direct.value, "arity")) group.path += `/${first.entry("name")?.text ?? first.constant ?? ""}`;
  for (const { name, arguments: [value] } of chainOf(call)) {
    if (name === "prefix") group.target += value?.text ?? "";
    if (name === "middleware") group.guards = [...group.guards, ...middlewareIn([value])];
  }
  return group;
}
