/** Pages and their titles, from the route tables of Vue Router, React Router, TanStack Router, Angular and Umi. */

import { Modules } from "../../languages/script/modules.ts";
import { resultOf } from "../../languages/script/options.ts";
import { entryOf, forEachObject, hasObjectWith } from "../../languages/script/values.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { symbolFilter } from "../../resolving/symbol_filter.ts";
import { type Declared, isTest } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { routePattern } from "./marks.ts";

const COMPONENT_KEYS = ["component", "element", "Component", "lazy", "loadComponent"];
const CHILDREN_KEYS = ["children", "routes", "child"];
/** Components that only stand around a page. */
const AROUND_PAGE = /Guard|Auth(ed|orized)?$|Protected|Private|Suspense|Require|Boundary/;
const MAX_NESTING = 12;

const withPaths = symbolFilter((symbol) => hasObjectWith(symbol, /^path$/));

export const routers: Framework = {
  name: "Client routers",
  languages: ["script", "vue"],
  read(code) {
    const routes = code.uses("render", /Route$/).filter(({ use }) => use!.named);
    for (const symbol of withPaths(code.files)) {
      forEachObject(symbol.symbol, (object) => {
        const isRoute = entryOf(object, "path") !== undefined &&
          [...COMPONENT_KEYS, ...CHILDREN_KEYS].some((key) => entryOf(object, key) !== undefined);
        if (isRoute) routes.push(code.resolver.expression(object, symbol));
      });
    }
    const nested = new Set(routes.flatMap(childrenOf).map(identityOf));
    const seen = new Set<unknown>();
    const state = (route: Expression, outer: string, outerTitle: string | undefined, depth: number): void => {
      if (seen.has(identityOf(route)) || depth > MAX_NESTING || isTest(route.scope)) return;
      seen.add(identityOf(route));
      const own = route.entry("path")?.text ?? "";
      const path = routePath(own.startsWith("/") ? "" : outer, own);
      const [children, title] = [childrenOf(route), titleOf(code, route)];
      for (const child of children) state(child, path, children.length === 1 ? title : undefined, depth + 1);
      const symbol = componentOf(code, route.entry(...COMPONENT_KEYS));
      // A route with children is mostly a layout.
      const isLayout = children.length > 0 && (!title || /layout|main|view$/i.test(symbol?.symbol.name ?? ""));
      if (symbol && !isLayout) code.provide("page", { key: routePattern(path), symbol, detail: title ?? outerTitle });
    };
    for (const route of routes) if (!nested.has(identityOf(route))) state(route, "", undefined, 0);
    for (const call of code.calls("createFileRoute", "createLazyFileRoute")) {
      const options = call.continuations[0]?.argument(0);
      const symbol = componentOf(code, options?.entry("component"));
      const parts = call.argument(0)?.text.split("/") ?? [];
      if (!symbol || parts.at(-1)?.startsWith("_")) continue;
      const path = routePath(...parts.filter((part) => !/^[_(]/.test(part)).map((part) => part.replace(/_$/, "")));
      const head = options!.entry("head")?.target;
      const title = head && code.valueOf(head).entry("meta")?.items.map((item) => item.entry("title")).find(Boolean);
      code.provide("page", { key: routePattern(path), symbol, detail: title?.constant });
    }
  },
};

function identityOf({ value, use }: Expression): unknown {
  return use ?? value;
}

/** Also those that a spread brings into the list. */
function childrenOf(route: Expression): Expression[] {
  const listed = route.use ? route.arguments : route.entry(...CHILDREN_KEYS)?.items ?? [];
  return listed.flatMap(({ items }) => items).flatMap((item) => {
    const { evaluated, direct } = item;
    if (direct.use?.form === "render") return direct.use.named ? direct : [];
    const { target } = evaluated;
    const exported = target?.symbol.kind === "module"
      ? item.resolver.expression(target.symbol.value ?? null, target)
      : evaluated;
    return has(exported.value, "entries") ? exported : [];
  });
}

function titleOf(code: Codebase, route: Expression): string | undefined {
  const title = route.entry("meta", "handle", "data")?.entry("title", "locale") ?? route.entry("title");
  const text = title?.constant ?? title?.argument(0)?.constant;
  if (!text) return /\p{Script=Han}/u.test(route.entry("name")?.text ?? "") ? route.entry("name")!.text : undefined;
  // A title is often the key of its translation.
  const wordings = code.providersOf("text", text).filter(({ scope }) => scope === route.scope.file.project);
  return (wordings.find(({ detail }) => /\p{Script=Han}/u.test(detail ?? "")) ?? wordings[0])?.detail ?? text;
}

function componentOf(code: Codebase, given: Expression | undefined, depthLeft = 4): Declared | undefined {
  if (!given || depthLeft === 0) return undefined;
  let value = resultOf(given);
  while (value.use?.form === "render" && AROUND_PAGE.test(value.name)) {
    const inner = value.scope.symbol.uses![value.value as number + 1];
    if (inner?.form !== "render") break;
    value = value.sibling(value.value as number + 1);
  }
  const { target, scope: { file } } = value;
  if (target?.symbol.kind === "variable") return componentOf(code, code.valueOf(target), depthLeft - 1) ?? target;
  if (value.use?.form === "call") {
    // Such as `lazy(() => import("./List"))`, `import("./List").then(…)` and `loadView("order/list")`.
    return componentOf(code, value.name === "then" ? value.receiver : value.argument(0), depthLeft - 1);
  }
  if (typeof value.value !== "string") return target;
  const modules = code.resolver.shared(Modules);
  const path = value.value.replace(/^\.?\//, "");
  const found = [`@/pages/${path}`, `@/views/${path}`, value.value].map((each) => modules.fileOf(each, file)).find(
    Boolean,
  );
  return found && modules.exported(found, "default")[0];
}
