/** Walks the values of an outline as they are written, without resolving a name. */

import { has, type OutlineSymbol, type Value } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";

export type ObjectValue = Extract<Value, { entries: unknown }>;

type ObjectVisitor = (object: ObjectValue, use?: number) => void;

export interface Entry {
  key: string;
  value: Expression;
  line: number;
}

/** The values that a value is made of. */
export function partsOf(value: Value | undefined): readonly (Value | undefined)[] {
  if (typeof value !== "object" || value === null) return [];
  if ("entries" in value) return value.entries.map((entry) => entry[1]);
  if ("items" in value) return value.items;
  if ("parts" in value) return value.parts;
  if ("anyOf" in value) return value.anyOf;
  return "cast" in value ? [value.cast] : "arity" in value ? [value.returning] : [];
}

/** Every object literal in a symbol's code, with the use that it is given to, if any. */
export function forEachObject(symbol: OutlineSymbol, visit: ObjectVisitor): void {
  const { value, locals, uses } = symbol;
  visitObjects(value, undefined, visit);
  if (locals) { for (const local of locals) visitObjects(local.value, undefined, visit); }
  for (let use = 0; uses && use < uses.length; use++) {
    const { arguments: positional, named } = uses[use]!;
    if (positional) { for (const given of positional) visitObjects(given, use, visit); }
    if (named) { for (const pair of named) visitObjects(pair[1], use, visit); }
  }
}

function visitObjects(value: Value | undefined, use: number | undefined, visit: ObjectVisitor): void {
  if (typeof value !== "object" || value === null) return;
  if ("entries" in value) visit(value, use);
  for (const part of partsOf(value)) visitObjects(part, use, visit);
}

/** Whether a symbol's code has an object literal with such a key. */
export function hasObjectWith(symbol: OutlineSymbol, key: RegExp): boolean {
  let isFound = false;
  forEachObject(
    symbol,
    ({ entries }) => isFound ||= entries.some((entry) => typeof entry[0] === "string" && key.test(entry[0])),
  );
  return isFound;
}

export function entryOf(object: Value | undefined, key: string): Value | undefined {
  return has(object, "entries") ? object.entries.findLast(([name]) => name === key)?.[1] : undefined;
}

/** The string literals in a value and in the arguments of its calls, as "src" in `resolve(__dirname, "src")`. */
export function literalsIn(value: Value | undefined, symbol: OutlineSymbol, depthLeft = 6): string[] {
  if (typeof value === "string") return [value];
  const inner = typeof value === "number"
    ? [symbol.uses![value]!.on, ...symbol.uses![value]!.arguments ?? []]
    : has(value, "local")
    ? [symbol.locals![value.local]!.value]
    : partsOf(value);
  return depthLeft > 0 ? inner.flatMap((part) => literalsIn(part, symbol, depthLeft - 1)) : [];
}

/** The entries that an object itself writes out, with their lines. */
export function writtenEntries(object: Expression): Entry[] {
  if (!has(object.value, "entries")) return [];
  return object.value.entries.flatMap(([key, value, line = object.line]) =>
    typeof key === "string" ? { key, value: object.sibling(value), line } : []
  );
}
