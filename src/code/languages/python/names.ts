/** The dotted names of what Python code takes from libraries, however it imports them. */

import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import { Modules } from "./modules.ts";

/** A library's module, class or function, or an instance of that class. `library` is its whole dotted name. */
export function namedType(library: string): Type {
  return { name: library.slice(library.lastIndexOf(".") + 1), library, arguments: [] };
}

/** The nearest of a type and its ancestors that is a library's, and whose dotted name matches. */
export function libraryBase(resolver: Resolver, type: Type, name = /./): Type | undefined {
  return resolver.types.lineage(type).find(({ library }) => library && name.test(library));
}

export function inherits(resolver: Resolver, declared: Declared, name: RegExp): boolean {
  return libraryBase(resolver, ownType(declared), name) !== undefined;
}

/** Such as "django.urls.path" or "fastapi.APIRouter.get". Empty for the project's own, and for what is unknown. */
export function libraryName(site: Expression): string {
  const { resolver, receiver, name, direct: { scope } } = site;
  if (!name || site.target) return "";
  if (!receiver) {
    const bound = resolver.shared(Modules).boundIn(scope, name);
    return typeof bound === "string" ? bound : "";
  }
  const owner = libraryBase(resolver, receiver.type, /^(?!abc\.|typing\.)/);
  return owner ? `${owner.library}.${name}` : "";
}

/** A class's own or inherited attribute, as an expression. */
export function attributeOf(resolver: Resolver, type: Type, name: string): Expression | undefined {
  const [member] = resolver.members.find(type, name, ({ symbol }) => symbol.value !== undefined);
  return member && resolver.expression(member.declared.symbol.value!, member.declared);
}

/** An attribute of a class's `Meta`. With `isOwn`, a `Meta` that it only inherits does not count. */
export function metaOf(resolver: Resolver, declared: Declared, name: string, isOwn = false): Expression | undefined {
  const meta = isOwn
    ? declared.members?.get("Meta")?.[0]
    : resolver.members.find(ownType(declared), "Meta")[0]?.declared;
  return meta && attributeOf(resolver, ownType(meta), name);
}
