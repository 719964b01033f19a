/** How well an argument fits a parameter, for choosing among C#'s overloads and extension methods. */

import { elementOf, type Type, type Types } from "../../resolving/types.ts";

const KEYWORDS: Record<string, string> = {
  String: "string",
  Int32: "int",
  Int64: "long",
  Boolean: "bool",
  Object: "object",
};
const NUMBER = /^(u?int|u?long|u?short|s?byte|double|float|decimal)$/;
const FUNCTION = /^(->|Func|Action|Predicate|Expression|Delegate)$/;
export const SEQUENCE = /^(\[\]|DbSet)$|(List|Set|Collection|Enumerable|Queryable|Queue|Array|Span)$/;

const EXACT = 3;
export const RELATED = 2;

export function keywordOf({ name }: Type): string {
  return Object.hasOwn(KEYWORDS, name) ? KEYWORDS[name]! : name;
}

export function fit(types: Types, given: Type, wanted: Type): number {
  const [from, to] = [keywordOf(given), keywordOf(wanted)];
  if (!from) return 0;
  // A type variable takes anything, but a list is meant for the overload that names one.
  if (!to || to === "object") return wanted.variable && !SEQUENCE.test(from) ? 1 : 0;
  if (from === "->") {
    return FUNCTION.test(to) ? lambdaFit(given, wanted) : wanted.declared?.symbol.kind === "interface" ? 1 : -3;
  }
  if (from === to) return EXACT + elementFit(given, wanted);
  if (SEQUENCE.test(from) && SEQUENCE.test(to)) return RELATED + elementFit(given, wanted);
  const related = [NUMBER, FUNCTION, /Dictionary$/].some((family) => family.test(from) && family.test(to));
  return related || types.lineage(given).some(({ name }) => name === to) ? RELATED : -3;
}

function elementFit(given: Type, wanted: Type): number {
  const [from, to] = [keywordOf(elementOf(given)), keywordOf(elementOf(wanted))];
  return !from || !to ? 0 : from === to ? 0.25 : -0.25;
}

function lambdaFit({ arity }: Type, wanted: Type): number {
  const { name, arguments: { length } } = wanted.name === "Expression" ? elementOf(wanted) : wanted;
  return RELATED + Number(arity === (name === "Func" ? length - 1 : length));
}
