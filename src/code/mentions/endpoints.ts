/** Judges `POST /order/cancel` and `/order/{id}`. */

import { weakMemo } from "../../base/weak_memo.ts";
import { nearest } from "../../text/nearest.ts";
import type { Route } from "../structure/columns.ts";
import { urlParts } from "../structure/route_table.ts";
import type { Structure } from "../structure/structure.ts";
import { type CheckedCode, FOREIGN, occursInCode, PRESENT, type Verdict } from "./verdict.ts";

const SUGGESTIONS = 3;
/** What a gateway or a convention puts in front of any system's routes. */
const PREFIX = /^(([\w]+-)?api|rest|v\d+|\{\})$/;

/** Routes under the first part that says what they are about. */
const routesBySubject = weakMemo((structure: Structure): Map<string, Route[]> =>
  Map.groupBy(structure.routes, ({ path }) => ownParts(path)[0] ?? "")
);

export function judgeEndpoint(checked: CheckedCode, mention: string): Verdict {
  const { structure } = checked;
  const [method, path] = mention.startsWith("/") ? ["", mention] : mention.split(" ") as [string, string];
  const matches = structure.matchRoutes(path, method);
  if (matches.some((route) => method === "" || route.method === "" || route.method === method)) return PRESENT;

  const parts = ownParts(path);
  const family = routesBySubject(structure).get(parts[0] ?? "") ?? [];
  if (family.length === 0) return FOREIGN;
  const depthOf = (route: Route): number => {
    const own = ownParts(route.path);
    const differs = parts.findIndex((part, index) => part !== own[index] && own[index] !== "{}");
    return differs < 0 ? parts.length : differs;
  };
  const depth = Math.max(...family.map(depthOf));
  // Without a verb it may be a controller's base path, or a page of the front end.
  if (method === "" && depth === parts.length) return PRESENT;
  return {
    status: "missing",
    confidence: method !== "" && parts.length > 1 && depth >= parts.length - 1 ? "sure" : "likely",
    isInText: method === "" ? () => occursInCode(checked, path) : undefined,
    suggest(): string[] {
      const siblings = family.filter((route) => depthOf(route) === depth);
      const lastOf = (url: string): string => urlParts(url).at(-1) ?? "";
      const close = nearest(lastOf(path), siblings.map((route) => lastOf(route.path)));
      const closeness = (route: Route): number => {
        const [own, wanted] = [lastOf(route.path), lastOf(path)];
        const isClose = close.includes(own) || own.includes(wanted) || wanted.includes(own);
        return 2 * Number(isClose) + Number(route.method === method);
      };
      const names = siblings.sort((a, b) => closeness(b) - closeness(a)).map((route) =>
        `${route.method} ${route.path}`.trim()
      );
      return [...new Set(names)].slice(0, SUGGESTIONS);
    },
  };
}

function ownParts(url: string): string[] {
  const parts = urlParts(url);
  const first = parts.findIndex((part) => !PREFIX.test(part));
  return first < 0 ? [] : parts.slice(first);
}
