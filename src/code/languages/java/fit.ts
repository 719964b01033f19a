/** How well an argument fits a parameter, for choosing among Java's overloads. */

import type { Type, Types } from "../../resolving/types.ts";

const BOXED: Record<string, string> = { int: "Integer", long: "Long", boolean: "Boolean", double: "Double" };
const NUMBER = /^(Integer|Long|Double|Float|Short|Byte|float|short|byte)$/;
const COLLECTION = /(List|Set|Collection|Iterable|Queue)$/;
const FUNCTION = /(Function|Consumer|Predicate|Supplier|Operator|Runnable|Callable|Comparator)$/;

export function fit(types: Types, given: Type, wanted: Type): number {
  if (!given.name || !wanted.name || wanted.name === "Object") return 0;
  const [from, to] = [BOXED[given.name] ?? given.name, BOXED[wanted.name] ?? wanted.name];
  if (from === to) return 3;
  if (from === "->") {
    return FUNCTION.test(to) ? lambdaFit(given, to) : wanted.declared?.symbol.kind === "interface" ? 1 : -3;
  }
  const related = [NUMBER, COLLECTION, /Map$/, FUNCTION].some((family) => family.test(from) && family.test(to));
  return related || types.lineage(given).some(({ name }) => name === to) ? 2 : -3;
}

/** Tells the JDK's functional interfaces apart by their number of parameters, and whether they give a result. */
function lambdaFit(lambda: Type, wanted: string): number {
  const arity = /^(Bi|Comparator)/.test(wanted) ? 2 : /Supplier|Runnable|Callable/.test(wanted) ? 0 : 1;
  const isVoid = lambda.arguments[0]?.name === "void";
  return 1 + Number(arity === lambda.arity) + Number(isVoid === /Runnable|Consumer/.test(wanted)) / 2;
}
