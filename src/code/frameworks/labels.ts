/** Words an expression for people, as a route's guard or a job's timing. */

import { has } from "../outline.ts";
import type { Expression } from "../resolving/expression.ts";

const MAX_DEPTH = 3;

/** Such as `middleware.JWTAuth()` or `crontab(hour=2)`. Arguments that are neither names nor literals are left out. */
export function labelOf(expression: Expression, depthLeft = MAX_DEPTH): string {
  const { path, use, direct } = expression;
  const { value } = direct;
  const inner = (each: Expression): string => depthLeft > 0 ? labelOf(each, depthLeft - 1) : "";
  if (typeof value === "string") return `"${value}"`;
  if (has(value, "literal")) return value.literal;
  if (has(value, "items")) return `[${direct.items.map(inner).join(", ")}]`;
  if (!use) return expression.target?.symbol.name ?? "";
  const name = path.split(".").slice(-2).filter((part) => part && part !== "this").join(".");
  const named = use.named?.map(([key, given]) => `${key}=${inner(direct.sibling(given))}`) ?? [];
  const given = [...expression.arguments.map(inner), ...named].filter((label) => /[^=]$/.test(label));
  return use.form === "call" || given.length > 0 ? `${name}(${given.join(", ")})` : name;
}

export function labelsOf(expressions: readonly Expression[]): string[] {
  return expressions.map((each) => labelOf(each)).filter(Boolean);
}
