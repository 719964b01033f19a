/** How well an argument fits a parameter, for choosing among overloads on the JVM. */

import { elementOf, type Type, type Types } from "../../resolving/types.ts";

const SAME_TYPES = new Map(Object.entries({
  int: "Integer",
  Int: "Integer",
  long: "Long",
  boolean: "Boolean",
  double: "Double",
  float: "Float",
  short: "Short",
  byte: "Byte",
  char: "Character",
  Char: "Character",
  Any: "Object",
  Array: "[]",
  MutableList: "List",
  MutableSet: "Set",
  MutableMap: "Map",
  MutableCollection: "Collection",
}));
const NUMBERS = ["Byte", "Short", "Integer", "Long", "Float", "Double"];
const COLLECTION = /(List|Set|Collection|Iterable|Queue|Deque)$/;
const FUNCTION = /(Function|Consumer|Predicate|Supplier|Operator|Runnable|Callable|Comparator)$/;
const THROWABLE = /(Exception|Error|Throwable)$/;
const FAMILIES = [COLLECTION, /Map$/, FUNCTION, THROWABLE, /(Stream|Reader|Writer)$/, /Wrapper$/, /Page$/];
/** Library types that nearly every value has. */
const GENERAL = /^(Serializable|Comparable|CharSequence|Number|Enum|Temporal(Accessor)?)$/;

/** One name for a primitive, its box and Kotlin's name for both. */
function jvmName({ name }: Type): string {
  return SAME_TYPES.get(name) ?? name;
}

export function fit(types: Types, given: Type, wanted: Type): number {
  const [from, to] = [jvmName(given), jvmName(wanted)];
  if (!from || !to) return given.library && wanted.declared && !wanted.variable ? -3 : 0;
  if (to === "Object") return from === to ? 3 : 0;
  if (from === to) return given.declared !== wanted.declared ? -3 : 3 + closeness(types, given, wanted);
  if (from === "->") {
    return FUNCTION.test(to) ? lambdaFit(given, to) : wanted.declared?.symbol.kind === "interface" ? 1 : -3;
  }
  const lineage = types.lineage(given);
  const height = lineage.findIndex(({ name }) => name === to);
  // The nearest ancestor is the most specific.
  if (height >= 0) return 2 + 1 / (height + 1);
  if (wanted.declared) return -3;
  if (GENERAL.test(to)) return COLLECTION.test(from) ? -1 : 1;
  const [narrow, wide] = [NUMBERS.indexOf(from), NUMBERS.indexOf(to)];
  if (narrow >= 0 && wide >= 0) return wide > narrow ? 2 - (wide - narrow) / 10 : -1;
  if (!FAMILIES.some((family) => family.test(to) && lineage.some(({ name }) => family.test(name)))) return -3;
  return from.endsWith(to) ? 2.25 : /^(Collection|Iterable|Exception|Throwable)$/.test(to) ? 2 : 1;
}

/** Among types of one name: `int` before `Integer` for an `int`, and arrays by their elements. */
function closeness(types: Types, given: Type, wanted: Type): number {
  if (given.name === "[]") return fit(types, elementOf(given), elementOf(wanted)) / 4;
  return given.name === wanted.name ? 0 : -0.25;
}

/** Tells the JDK's functional interfaces apart by their number of parameters, and whether they give a result. */
function lambdaFit(lambda: Type, wanted: string): number {
  const arity = /^(Bi|Comparator)/.test(wanted) ? 2 : /Supplier|Runnable|Callable/.test(wanted) ? 0 : 1;
  const isVoid = lambda.arguments[0]?.name === "void";
  return 1 + Number(arity === lambda.arity) + Number(isVoid === /Runnable|Consumer/.test(wanted)) / 2;
}
