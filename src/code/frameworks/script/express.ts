/** Routes that are added to a router by calls, as in Express, Koa, Egg, Fastify and Hono, with mounts across files. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared, isCallable, isTest } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { eggMember } from "./egg.ts";
import { packageOf, pathInProject, projectsUsing, routePattern } from "./marks.ts";

const LIBRARY = /^(express(-promise-router)?|koa|koa-router|@koa\/router|fastify|hono|restify|polka)$/;
const VERBS = ["get", "post", "put", "patch", "delete", "del", "head", "options", "all"];
const ROUTER_PARAMETER = /^(app|router|server|fastify|instance|api)$/;
/** They return their router, or something that stands for it. */
const CHAINS = /^(use|route|routes|middleware|prefix|basePath|get|post|put|patch|delete|all)$/;
const EGG_ROUTER = /^app\/router(\.[jt]s$|s?\/)/;
const EGG_RESOURCE: [action: string, method: string, path: string][] = [
  ["index", "GET", ""],
  ["new", "GET", "new"],
  ["show", "GET", "{id}"],
  ["edit", "GET", "{id}/edit"],
  ["create", "POST", ""],
  ["update", "PUT", "{id}"],
  ["destroy", "DELETE", "{id}"],
];
const MAX_PREFIXES = 8;

/** The call that creates it, or the function that is given it. */
type Router = string;

interface Prefix {
  path: string;
  guards: string[];
}

interface Mount extends Prefix {
  parent: Router;
  /** Where it is mounted. */
  site: Expression;
}

export const express: Framework = {
  name: "Express, Koa or Fastify",
  languages: ["script"],
  read(code) {
    const projects = projectsUsing(code, LIBRARY);
    for (const file of code.files) if (EGG_ROUTER.test(pathInProject(file))) projects.add(file.project);
    if (projects.size > 0) new RouteReader(code, projects).read();
  },
};

class RouteReader {
  readonly #code: Codebase;
  readonly #projects: ReadonlySet<string>;
  readonly #ownPrefixes = new Map<Router, string>();
  readonly #mounts = new Map<Router, Mount[]>();
  /** The calls of `use` that add middleware for all later routes. */
  readonly #middleware = new Map<Router, Expression[]>();
  readonly #prefixes = new Map<Router, Prefix[]>();

  constructor(code: Codebase, projects: ReadonlySet<string>) {
    this.#code = code;
    this.#projects = projects;
  }

  read(): void {
    for (const [call, router] of this.#callsOnRouters("prefix", "basePath")) {
      this.#ownPrefixes.set(router, call.argument(0)?.text ?? "");
    }
    for (const [call, router] of this.#callsOnRouters("use", "route", "register")) this.#mount(call, router);
    for (const [call, router] of this.#callsOnRouters(...VERBS, "route", "resources")) this.#route(call, router);
  }

  #callsOnRouters(...names: string[]): [Expression, Router][] {
    return this.#code.calls(...names).flatMap((call): [Expression, Router][] => {
      const isCandidate = this.#projects.has(call.scope.file.project) && !isTest(call.scope);
      const router = isCandidate ? this.#routerOf(call.receiver) : undefined;
      return router ? [[call, router]] : [];
    });
  }

  #routerOf(value: Expression | undefined, depthLeft = 100): Router | undefined {
    if (!value || depthLeft === 0) return undefined;
    const current = value.evaluated;
    const { use, scope, name } = current;
    if (has(current.value, "parameter")) {
      if (!ROUTER_PARAMETER.test(scope.symbol.parameters![current.value.parameter]!.name)) return undefined;
      const passed = current.origins.find(({ value }) => !has(value, "parameter"));
      return this.#routerOf(passed, Math.min(depthLeft - 1, 4)) ?? `${scope.id}`;
    }
    if (use?.form === "read") {
      return name === "router" && EGG_ROUTER.test(pathInProject(scope.file)) ? "egg" : undefined;
    }
    if (!use) return undefined;
    if (CHAINS.test(name) && current.receiver) return this.#routerOf(current.receiver, depthLeft - 1);
    const router = `${scope.id} ${current.value}`;
    if (name === "namespace" && this.#routerOf(current.receiver, depthLeft - 1) === "egg") {
      this.#ownPrefixes.set(router, current.argument(0)?.text ?? "");
      return router;
    }
    if (!LIBRARY.test(packageOf(current)) || (current.receiver && !/^(Router|createServer|)$/.test(name))) {
      return undefined;
    }
    const prefix = current.argument(0)?.entry("prefix");
    if (prefix) this.#ownPrefixes.getOrInsert(router, prefix.text);
    return router;
  }

  #mount(call: Expression, parent: Router): void {
    if (call.name === "register") {
      const [plugin, options] = call.arguments;
      const path = options?.entry("prefix")?.text ?? "";
      const target = plugin?.target ?? plugin?.argument(0)?.target;
      return target && addTo(this.#mounts, `${target.id}`, { parent, path, guards: [], site: call });
    }
    for (const given of argumentLists(call)) {
      const hasPath = given.length > 1 && isPath(given[0]!);
      const rest = given.slice(Number(hasPath)).map((value) => ({ value, router: this.#routerOf(value) }));
      const guards = rest.flatMap(({ value, router }) =>
        router || value.name === "allowedMethods" ? [] : guardOf(value)
      );
      for (const { router } of rest) {
        for (const { text: path } of router && hasPath ? given[0]!.items : router ? [{ text: "" }] : []) {
          addTo(this.#mounts, router!, { parent, path, guards, site: call });
        }
      }
      if (!hasPath && call.name === "use" && rest.every(({ router }) => !router)) addTo(this.#middleware, parent, call);
    }
  }

  #route(call: Expression, router: Router): void {
    const given = call.arguments;
    const options = call.name === "route" ? given[0] : undefined;
    const chained = call.receivers.slice(1).find(({ name, arguments: { length } }) => name === "route" && length === 1);
    // Koa and Egg may give a route's name before its path.
    const at = chained ? -1 : given.length > 2 && !isPath(given[0]!) && isPath(given[1]!) ? 1 : 0;
    const paths = options ? options.entry("url") : chained?.argument(0) ?? given[at];
    const last = options ? options.entry("handler") : given.slice(at + 1).at(-1);
    if (!paths || !last) return;
    const verbs = options?.entry("method")?.items.map(({ text }) => text) ?? [call.name.replace(/^del$/, "delete")];
    const handler = handlerOf(this.#code, last.entry("handler") ?? last);
    const routes: [Declared | undefined, string, string][] = call.name === "resources"
      ? EGG_RESOURCE.map(([action, method, path]) => [eggMember(this.#code, last, action), method, path])
      : verbs.map((verb) => [handler ?? call.scope, verb.toUpperCase(), ""]);
    const own = [...this.#guardsBefore(router, call), ...given.slice(at + 1, -1).flatMap(guardOf)];
    for (const prefix of this.#prefixesOf(router)) {
      for (const { text } of paths.items) {
        for (const [symbol, method, tail] of routes) {
          if (!symbol || text === "{}") continue;
          this.#code.provide("http", {
            key: routePattern(routePath(prefix.path, text, tail)),
            method: method === "ALL" ? undefined : method,
            symbol,
            line: symbol === call.scope ? call.line : undefined,
            contract: { guards: [...prefix.guards, ...own] },
          });
        }
      }
    }
  }

  /** The project's own middleware that the same code has added by then. */
  #guardsBefore(router: Router, site: Expression): string[] {
    return (this.#middleware.get(router) ?? []).slice(0, 50)
      .filter(({ scope, line }) => scope === site.scope && line < site.line)
      .flatMap((call) => call.arguments.filter(({ target }) => target).flatMap(guardOf));
  }

  #prefixesOf(router: Router): Prefix[] {
    let prefixes = this.#prefixes.get(router);
    if (prefixes) return prefixes;
    // Routers may be mounted in a circle.
    this.#prefixes.set(router, []);
    const mounted = this.#code.resolver.bounded(
      [],
      () =>
        (this.#mounts.get(router) ?? []).flatMap(({ parent, path, guards, site }) =>
          this.#prefixesOf(parent).map((outer) => ({
            path: routePath(outer.path, path),
            guards: [...outer.guards, ...this.#guardsBefore(parent, site), ...guards],
          }))
        ),
    );
    prefixes = (mounted.length > 0 ? mounted.slice(0, MAX_PREFIXES) : [{ path: "", guards: [] }])
      .map(({ path, guards }) => ({ path: routePath(path, this.#ownPrefixes.get(router) ?? ""), guards }));
    this.#prefixes.set(router, prefixes);
    return prefixes;
  }
}

function isPath(value: Expression): boolean {
  return value.items[0]?.text.includes("/") ?? false;
}

/** A call's arguments; in `table.forEach((row) => app.use(row.path, row.router))`, those for each row. */
function argumentLists(call: Expression): Expression[][] {
  const loop = call.enclosing?.name === "forEach" ? call.enclosing.receiver : undefined;
  const given = call.arguments;
  const isOfRow = ({ receiver }: Expression): boolean => has(receiver?.direct.value, "lambdaOf");
  if (!loop || !given.some(isOfRow)) return [given];
  return loop.items.map((row) => given.map((value) => (isOfRow(value) && row.entry(value.name)) || value));
}

function guardOf(middleware: Expression): string[] {
  const { direct } = middleware;
  if (has(direct.value, "items")) return direct.value.items.map((item) => direct.sibling(item).path).filter(Boolean);
  const given = direct.arguments.map((value) => value.constant ? `"${value.constant}"` : value.path).join(", ");
  return direct.path ? [direct.use?.form === "call" ? `${direct.path}(${given})` : direct.path] : [];
}

/** Also inside `wrap(handler)` and `handler.bind(this)`. */
function handlerOf(code: Codebase, value: Expression): Declared | undefined {
  const inner = value.use?.form !== "call"
    ? undefined
    : value.name === "bind"
    ? value.receiver
    : value.arguments.at(-1);
  const target = inner?.target ?? value.target ?? eggMember(code, value);
  return target && (isCallable(target) || target.symbol.kind === "variable") ? target : undefined;
}
