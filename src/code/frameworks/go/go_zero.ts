/** go-zero's routes, which goctl generates as lists with their prefix and guards beside them. */

import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import type { Framework } from "../framework.ts";
import { labelsOf } from "../labels.ts";
import { handlersOf, usesOf } from "./calls.ts";
import { contractOf } from "./contracts.ts";
import { routeKey } from "./routers.ts";

export const goZero: Framework = {
  name: "go-zero",
  languages: ["go"],
  read(code) {
    const flow = code.resolver.shared(Flow);
    const routesIn = (list: Expression, guards: string[]): [Expression, string[]][] =>
      flow.itemsOf(list).flatMap((item) => {
        if (!/^WithMiddlewares?$/.test(item.name)) return [[item, guards]];
        const [middleware, ...routes] = item.arguments;
        const all = [...guards, ...labelsOf(middleware?.items ?? [])];
        return code.resolver.bounded([], () => routes.flatMap((route) => routesIn(route, all)));
      });
    for (const { arguments: [list, ...options] } of usesOf(code, /go-zero\/rest$/, /^AddRoutes?$/)) {
      const prefix = options.find(({ name }) => name === "WithPrefix")?.argument(0)?.text ?? "";
      const checks = labelsOf(options.filter(({ name }) => /^With(Jwt|Signature)/.test(name)));
      for (const [route, guards] of list ? routesIn(list, checks) : []) {
        const [path, handler] = [route.argument(1, "Path")?.constant, route.argument(2, "Handler")];
        const method = route.argument(0, "Method")?.constant;
        if (path === undefined || !handler) continue;
        for (const symbol of handlersOf(handler)) {
          code.provide("http", {
            key: routeKey(prefix, path),
            method,
            symbol,
            contract: contractOf(code, symbol, guards),
          });
        }
      }
    }
  },
};
