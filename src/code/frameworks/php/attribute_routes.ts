/** Routes that attributes or docblock annotations give: Symfony, Hyperf, ThinkPHP, and the like for Laravel and webman. */

import { fullNameOf } from "../../languages/php/globals.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { snakeCase } from "../naming.ts";
import { actionsOf, isConcrete, isThinkPhp, middlewareIn } from "./php.ts";

const ROUTE = /^(Route|Any|RequestMapping|(Get|Post|Put|Patch|Delete)(Mapping)?)$/;
const VERBS = /^(\*|(GET|POST|PUT|PATCH|DELETE)(\|\w+)*)$/i;

export const phpAttributeRoutes: Framework = {
  name: "PHP route attributes",
  languages: ["php"],
  read(code) {
    for (const route of code.annotations(ROUTE)) {
      const { scope } = route;
      const isInvokable = scope.symbol.kind === "class" &&
        !actionsOf(scope).some((each) => code.annotationOf(each, ROUTE));
      const symbol = isInvokable ? scope.members?.get("__invoke")?.[0] : scope;
      if (symbol?.symbol.kind === "method" && isConcrete(symbol.owner!)) readRoute(code, route, symbol, isInvokable);
    }
    for (const { scope: controller } of code.annotations("AutoController")) {
      for (const symbol of actionsOf(controller)) {
        code.provide("http", {
          key: routePath(prefixOf(code, controller), symbol.symbol.name),
          symbol,
          contract: contractOf(code, symbol),
        });
      }
    }
  },
};

function readRoute(code: Codebase, route: Expression, symbol: Declared, isOnClass: boolean): void {
  const isHyperf = route.name.endsWith("Mapping");
  // ThinkPHP 8 names the method first.
  const leading = route.name === "Route" && route.arguments.length > 1 && VERBS.test(route.argument(0)!.text)
    ? route.argument(0)
    : undefined;
  // OpenAPI's `Get(path: …)` only documents a route.
  const names = isHyperf || route.name === "Route" ? ["path", "rule", "value"] : ["uri", "rule"];
  const path = route.argument(leading ? 1 : 0, ...names)?.text ??
    (isHyperf ? snakeCase(symbol.symbol.name) : route.name === "Route" ? "" : undefined);
  if (path === undefined) return;
  const verb = ROUTE.exec(route.name)![2];
  const listed = (leading ?? route.argument(isHyperf ? 1 : -1, "methods", "method"))?.items.flatMap(({ text }) =>
    text.split(/[|,]/)
  );
  const prefix = isOnClass || (isHyperf && path.startsWith("/")) ? "" : prefixOf(code, symbol.owner!);
  const key = routePath(prefix, path).replace(/\{(\w+)[<:][^{}]*\}|(?<=\/):(\w+)|<(\w+)>/g, "{$1$2$3}");
  for (const each of verb ? [verb] : listed ?? ["*"]) {
    const method = each === "*" ? undefined : each.trim().toUpperCase();
    code.provide("http", {
      key,
      method,
      symbol,
      name: route.argument(-1, "name")?.constant,
      contract: contractOf(code, symbol),
    });
  }
}

function prefixOf(code: Codebase, controller: Declared): string {
  const outer = code.annotationOf(controller, /^(Route|Group|Prefix|(Auto)?Controller)$/);
  const written = outer?.argument(0, "prefix", "path", ...outer.name === "Group" ? ["name"] : [])?.text;
  const fullName = fullNameOf(controller);
  if (!written && outer?.name.endsWith("Controller")) {
    return fullName.replace(/^.*?\.Controller\.|Controller$/g, "").split(".").map((part) => snakeCase(part)).join("/");
  }
  const app = isThinkPhp(code.resolver, controller.file) ? /^app\.(\w+)\.controller\./.exec(fullName)?.[1] : undefined;
  return routePath(app ?? "", written ?? "");
}

function contractOf(code: Codebase, action: Declared): { guards: string[] } {
  const guards = [action.owner!, action].flatMap((each) => code.annotationsOf(each))
    .filter(({ name }) => /^(Middlewares?|IsGranted|Security|Auth\w*|Permission)$/.test(name))
    .map((guard) =>
      `#[${guard.name}(${middlewareIn([...guard.arguments, ...guard.entries.map(([, value]) => value)]).join(", ")})]`
    );
  return { guards };
}
