/** The little that must be known of libraries to follow a type through collections, streams and data mappers. */

import type { Expression } from "../../resolving/expression.ts";
import { elementOf, libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";

const words = (list: string): Set<string> => new Set(list.split(" "));

const GIVES_ELEMENT = words(
  "get getFirst getLast getOrDefault getValue getUnchecked getIfPresent getIfAvailable getObject next poll peek pop " +
    "take remove orElse orElseGet orElseThrow computeIfAbsent join newInstance",
);
const KEEPS_ELEMENTS = words(
  "stream parallelStream parallel filter sorted distinct limit skip iterator values findFirst findAny min max " +
    "toList subList reversed getRecords getContent getList collect",
);
const WRAPS_ARGUMENT = words("of ofNullable asList singleton singletonList newArrayList newHashSet");
const GIVES_ARGUMENT = words(
  "requireNonNull checkNotNull notNull defaultIfNull emptyIfNull unmodifiableList stream verify when eq same spy",
);
const GIVES_ARGUMENTS_ELEMENT = words("getFirst getLast findOne get getOnlyElement");
const GIVES_ENTITY = words("selectById selectOne selectByPrimaryKey getById getOne");
const GIVES_ENTITIES = words("selectList selectBatchIds selectByIds selectPage list listByIds page findAll findById");

/** The result of a method that `receiver`, a library's type, has. `argument` gives the type of one argument. */
export function libraryResult(receiver: Type, method: string, argument: (index: number) => Type): Type {
  if (/(Mapper|Service|ServiceImpl|Repository)$/.test(receiver.name) && receiver.arguments.length > 0) {
    const entity = receiver.arguments.findLast((type) => type.declared) ?? UNKNOWN;
    if (method === "getBaseMapper") return receiver.arguments[0]!;
    return GIVES_ENTITY.has(method) ? entity : GIVES_ENTITIES.has(method) ? libraryType("List", entity) : UNKNOWN;
  }
  if (receiver.arguments.length > 0) return containerResult(receiver, method, argument);
  if (WRAPS_ARGUMENT.has(method)) return libraryType("List", argument(0));
  if (GIVES_ARGUMENT.has(method)) return argument(0);
  // Such as getBean(OrderService.class) and parseArray(json, Order.class).
  const wanted = [argument(0), argument(1)].find(({ name }) => name === "Class");
  if (wanted) return /(List|Array|OfType)$/.test(method) ? libraryType("List", elementOf(wanted)) : elementOf(wanted);
  return GIVES_ARGUMENTS_ELEMENT.has(method) ? elementOf(argument(0)) : UNKNOWN;
}

function containerResult(receiver: Type, method: string, argument: (index: number) => Type): Type {
  const first = receiver.arguments[0]!;
  if (method === "peek" && argument(0).name === "->") return receiver;
  if (GIVES_ELEMENT.has(method)) return elementOf(receiver);
  if (KEEPS_ELEMENTS.has(method)) return libraryType("List", elementOf(receiver));
  switch (method) {
    case "map":
      return libraryType("List", elementOf(argument(0)));
    case "flatMap":
      return elementOf(argument(0));
    case "keySet":
      return libraryType("Set", first);
    case "entrySet":
      return libraryType("Set", libraryType("Entry", ...receiver.arguments));
    case "getKey":
      return first;
    default:
      return UNKNOWN;
  }
}

/** The type of a lambda's parameter in a call of a library's method. */
export function libraryLambdaParameter(call: Expression, argument: number, position: number): Type {
  const receiver = call.receiver?.type ?? UNKNOWN;
  const container = receiver.arguments.length > 0 || argument === 0 ? receiver : call.argument(0)!.type;
  return container.name.endsWith("Map") ? container.arguments[position] ?? UNKNOWN : elementOf(container);
}
