/** Members that the source does not show: those that Lombok or the compiler writes, and a library's. */

import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, resolvedTo, UNRESOLVED } from "../../resolving/meanings.ts";
import { isData } from "../../resolving/program.ts";
import { libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { libraryResult } from "./library.ts";

const ACCESSOR = /^(get|is|set)(\p{Lu}.*)$/u;
const OBJECT_METHODS = new Set(["toString", "equals", "hashCode", "getClass", "name", "ordinal", "compareTo"]);

export function undeclaredUse(site: Expression, given: Type | undefined): Meaning | undefined {
  const { form, name } = site.use!;
  const receiver = given ?? site.resolver.typeOf({ self: "this" }, site.scope);
  if (form === "call" || form === "reference") return undeclaredCall(site, receiver);
  if (name === "this") return foreign(receiver);
  if (name === "baseMapper") return foreign(inheritedResult(site, receiver, "getBaseMapper"));
  return name === "log" ? foreign(libraryType("Logger")) : undefined;
}

function undeclaredCall(site: Expression, receiver: Type): Meaning {
  const { members } = site.resolver;
  const use = site.use!;
  const { name } = use;
  const { declared } = receiver;
  const inherited = (): Type => inheritedResult(site, receiver, name);
  if (name === "getClass") return foreign(libraryType("Class", receiver));
  if (!declared) return { ...UNRESOLVED, isForeign: receiver.name !== "", result: inherited };
  const [, verb, property = name] = ACCESSOR.exec(name) ?? [];
  const [field] = [property.charAt(0).toLowerCase() + property.slice(1), property, name]
    .flatMap((spelling) => members.find(receiver, spelling, isData));
  if (field) {
    const writes = verb === "set" || use.arguments !== undefined;
    return writes ? resolvedTo([field], "writes", receiver) : resolvedTo([field], "reads", members.typeOf(field));
  }
  const itself = [{ declared, owner: receiver }];
  // A builder stands for its class: its methods are named after the fields.
  const hasBuilder = declared.symbol.uses?.some((each) => each.form === "annotation" && each.name.endsWith("Builder"));
  if (name === "builder" && hasBuilder) return resolvedTo(itself, "creates", receiver);
  if (name === "build" || name === "toBuilder" || name === "valueOf") return foreign(receiver);
  if (name === "values" && declared.symbol.kind === "enum") return foreign(libraryType("[]", receiver));
  // A library's base interface supplies the method, as for a mapper's selectById.
  const isInherited = use.on !== undefined && !receiver.isSelf && !OBJECT_METHODS.has(name) &&
    declared.symbol.kind === "interface";
  return isInherited ? resolvedTo(itself, "calls", inherited) : foreign(inherited);
}

function inheritedResult(site: Expression, receiver: Type, method: string): Type {
  const library = site.resolver.types.lineage(receiver).find((type) => !type.declared && type.arguments.length > 0);
  return libraryResult(library ?? UNKNOWN, method, (index) => site.argument(index)?.type ?? UNKNOWN);
}
