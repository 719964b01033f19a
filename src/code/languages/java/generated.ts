/** Members that the source does not show: those that Lombok or a compiler writes, and a library's. */

import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, meaningOfMembers, resolvedTo, unlinked, UNRESOLVED } from "../../resolving/meanings.ts";
import { asMember, type Member } from "../../resolving/members.ts";
import { type Declared, isCallable, isData, isType, membersIn } from "../../resolving/program.ts";
import { libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { libraryResult, opaqueResult } from "./library.ts";
import { decapitalised, isAnnotated } from "./values.ts";

const ACCESSOR = /^(get|is|set|with)(\p{Lu}.*)$/u;
const OBJECT_METHOD = /^(toString|equals|hashCode|name|ordinal|compareTo)$/;
const BUILDER = /^(Super)?Builder$/;
const LOMBOK_CONSTRUCTOR = /^(No|All|Required)ArgsConstructor$/;

export function undeclaredUse(site: Expression, given: Type | undefined): Meaning | undefined {
  const { form, name } = site.use!;
  if (form === "annotation") return given && typeMeaning(given);
  const receiver = given ?? site.resolver.typeOf({ self: "this" }, site.scope);
  if (form === "call" || form === "reference") return undeclaredCall(site, receiver, given === undefined);
  if (form === "new") return given && innerCreation(site, given);
  if (!given && site.use!.arguments && form === "read") return caseLabel(site);
  if (name === "this" || (given?.declared && /^(INSTANCE|Fields)$/.test(name))) return foreign(receiver);
  if (name === "length" && receiver.name === "[]") return foreign(libraryType("int"));
  if (name === "baseMapper") return foreign(() => libraryResult(site, receiver, "getBaseMapper"));
  if (given && !given.declared && (given.name || given.library)) return foreign(() => libraryField(site, given));
  return name === "log" && !given ? foreign(libraryType("Logger")) : undefined;
}

/** A library's constant, or a class that is nested in one of its classes. */
function libraryField(site: Expression, owner: Type): Type {
  return /^\p{Lu}.*\p{Ll}/u.test(site.name)
    ? { name: site.name, library: owner.library, arguments: [] }
    : opaqueResult(site, owner);
}

function typeMeaning({ declared }: Type): Meaning {
  return declared ? resolvedTo([asMember(declared)], "uses", UNKNOWN) : foreign();
}

/** `outer.new Inner()` with type arguments, which its name alone did not find. */
function innerCreation(site: Expression, outer: Type): Meaning | undefined {
  const found = site.resolver.members.find(outer, site.name, isType);
  return found.length > 0 ? meaningOfMembers(site, found) : undefined;
}

function caseLabel(site: Expression): Meaning {
  const subject = site.argument(0)!.type;
  const found = site.resolver.members.find(subject, site.name, isData);
  return found.length > 0 ? meaningOfMembers(site, found) : { ...UNRESOLVED, isForeign: subject.name !== "" };
}

/** A call of a method that `receiver` does not declare. A bare one may mean a class around that of `this`. */
export function undeclaredCall(site: Expression, receiver: Type, isBare: boolean): Meaning {
  const { name } = site.use!;
  const { declared } = receiver;
  const inherited = (): Type => libraryResult(site, receiver, name);
  if (name === "getClass") return foreign(libraryType("Class", receiver));
  if (!declared) {
    return unlinked(receiver.name !== "" || receiver.library !== undefined, inherited);
  }
  let generated = generatedMethod(site, receiver, declared);
  for (let outer = declared.parent; isBare && outer && !generated; outer = outer.parent) {
    if (isType(outer)) generated = accessor(site, site.resolver.typeOf({ self: "this" }, outer));
  }
  if (generated) return generated;
  const hasLibraryBase = site.resolver.types.lineage(receiver).some((type) =>
    !type.declared || type.declared.symbol.kind === "enum"
  );
  // Nothing that the source shows has this method, so the name stays unaccounted for.
  if (!isBare && !hasLibraryBase && !OBJECT_METHOD.test(name) && declared.file.outline.language === "java") {
    return UNRESOLVED;
  }
  // A library's base interface supplies the method, as for a mapper's selectById.
  const isInherited = !isBare && !receiver.isSelf && !OBJECT_METHOD.test(name) &&
    declared.symbol.kind === "interface" && !hasModifier(declared.symbol, "alias");
  return isInherited ? resolvedTo([{ declared, owner: receiver }], "calls", inherited) : foreign(inherited);
}

function generatedMethod(site: Expression, receiver: Type, declared: Declared): Meaning | undefined {
  const { name } = site.use!;
  const { symbol } = declared;
  const found = accessor(site, receiver) ?? delegated(site, declared);
  if (found) return found;
  // Java passes the receiver of a Kotlin extension as one more argument.
  const extensions = site.resolver.members.find(receiver, name, (each) => isCallable(each) && !!each.symbol.receiver);
  if (extensions.length > 0) return meaningOfMembers(site, extensions);
  if (isFactory(declared, name)) return resolvedTo([{ declared, owner: receiver }], "creates", receiver);
  if (/^(build|toBuilder|valueOf|clone)$/.test(name)) return foreign(receiver);
  return name === "values" && symbol.kind === "enum" ? foreign(libraryType("[]", receiver)) : undefined;
}

/** A builder stands for its class, since its methods are named after the fields. */
function isFactory(declared: Declared, method: string): boolean {
  const makers = [declared, ...method === "builder" ? membersIn(declared) : []];
  return makers.some(({ symbol }) =>
    symbol.uses?.some(({ form, name, named }) => {
      if (form !== "annotation") return false;
      const given = named?.find(([key]) => /^(builderMethodName|staticName|staticConstructor)$/.test(key))?.[1];
      if (BUILDER.test(name)) return method === (given ?? "builder");
      return method === given && (LOMBOK_CONSTRUCTOR.test(name) || /^(Data|Value)$/.test(name));
    })
  );
}

function accessor(site: Expression, receiver: Type): Meaning | undefined {
  const { members } = site.resolver;
  const { name, form, arguments: given = [] } = site.use!;
  if (given.length > 2) return undefined;
  const [, verb, property] = ACCESSOR.exec(name) ?? [];
  const fieldNamed = (spelling: string): Member | undefined => members.find(receiver, spelling, isData)[0];
  let field = property && given.length <= Number(verb === "set" || verb === "with")
    ? fieldNamed(decapitalised(property)) ?? fieldNamed(property) ?? fieldNamed(`is${property}`)
    : undefined;
  const writes = given.length > 0 || (field !== undefined && (verb === "set" || verb === "with"));
  if (!field) {
    const component = name.startsWith("component") && receiver.declared?.symbol.parameters?.[Number(name.slice(9)) - 1];
    field = fieldNamed(component ? component.name : name) ?? (writes ? singularField(name, fieldNamed) : undefined);
    const owner = field?.declared.owner?.symbol;
    // Only a record's and Lombok's fluent getters go by the field's own name.
    const isFluent = owner?.parameters || (owner && isAnnotated(owner, /^Accessors$/));
    if (!writes && !isFluent && (form === "reference" || OBJECT_METHOD.test(name))) return undefined;
  }
  if (!field) return undefined;
  return writes ? resolvedTo([field], "writes", receiver) : resolvedTo([field], "reads", () => members.typeOf(field));
}

/** `@Singular` gives a builder `item(…)` for its `items`. */
function singularField(name: string, fieldNamed: (name: string) => Member | undefined): Member | undefined {
  return [`${name}s`, `${name}es`, name.replace(/y$/, "ies")].map(fieldNamed)
    .find((field) => field && isAnnotated(field.declared.symbol, /^Singular$/));
}

function delegated(site: Expression, { file, members: own }: Declared): Meaning | undefined {
  const { members } = site.resolver;
  if (!own || !file.outline.imports.some(({ name, from }) => name === "Delegate" || from === "lombok.experimental")) {
    return undefined;
  }
  const found = [...own.values()].flat().filter(({ symbol }) => isAnnotated(symbol, /^Delegate$/))
    .flatMap((field) => members.find(members.declaredType(field), site.name, isCallable));
  return found.length > 0 ? meaningOfMembers(site, found) : undefined;
}
