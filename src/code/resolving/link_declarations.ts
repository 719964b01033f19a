/** Links what declarations state: supertypes, overrides, and the types of fields, parameters and results. */

import { hasModifier, type WrittenType } from "../outline.ts";
import { type Accepts, asMember, type Member, signatureOf } from "./members.ts";
import { type Declared, isCallable, isType, membersIn } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import type { Scoping } from "./scoping.ts";
import { declaredIn, type Type } from "./types.ts";

export function linkDeclarations(resolver: Resolver, scopings: readonly Scoping[]): void {
  const scoped = resolver.program.declared.filter((each) => each.side === resolver.side && resolver.scopingOf(each));
  for (const type of scoped) if (isType(type) || type.symbol.supertypes) linkSupertypes(resolver, type);
  const link = (from: Declared, written: WrittenType | undefined): void => {
    if (written) linkTypes(resolver, from, resolver.types.resolve(written, from));
  };
  for (const declared of scoped) {
    const { type, parameters } = declared.symbol;
    link(declared, type);
    if (parameters) { for (const parameter of parameters) link(declared, parameter.type); }
    if (isType(declared)) linkOverrides(resolver, declared);
  }
  for (const scoping of scopings) scoping.link?.();
}

function linkSupertypes(resolver: Resolver, type: Declared): void {
  resolver.types.ancestorsOf(type);
  for (const { declared, arguments: typeArguments } of resolver.types.supertypesOf(type)) {
    if (declared) resolver.program.link(type, declared, "extends", type.symbol.line);
    for (const argument of typeArguments) linkTypes(resolver, type, argument);
  }
}

function linkTypes({ program }: Resolver, from: Declared, type: Type): void {
  for (const to of declaredIn(type)) if (to !== from.owner) program.link(from, to, "references", from.symbol.line);
}

function linkOverrides(resolver: Resolver, type: Declared): void {
  const ancestors = resolver.types.ancestorsOf(type).filter(({ declared }) => declared && declared !== type);
  if (ancestors.length === 0) return;
  const link = (method: Member, owners: Type[]): void => {
    for (const overridden of overriddenBy(resolver, method, owners)) {
      resolver.program.link(method.declared, overridden, "overrides", method.declared.symbol.line);
    }
  };
  for (const method of membersIn(type).filter(isCallable)) link(asMember(method), ancestors);
  // A class may leave an interface's methods to a superclass that does not know that interface.
  const isInterface = ({ declared }: Type): boolean => declared!.symbol.kind === "interface";
  if (type.symbol.kind !== "class" || (type.symbol.supertypes?.length ?? 0) < 2) return;
  for (const owner of ancestors.filter((ancestor) => !isInterface(ancestor))) {
    const known = new Set(resolver.types.lineage(owner).map(({ declared }) => declared));
    const added = ancestors.filter((ancestor) => isInterface(ancestor) && !known.has(ancestor.declared));
    for (const declared of added.length > 0 ? membersIn(owner.declared!).filter(isCallable) : []) {
      if (!type.members?.has(declared.symbol.name)) link({ declared, owner }, added);
    }
  }
}

function overriddenBy(resolver: Resolver, method: Member, owners: Type[]): Declared[] {
  const { members } = resolver;
  const { symbol } = method.declared;
  const hasOverloads = resolver.scopingOf(method.declared)?.fit !== undefined;
  if (hasOverloads && hasModifier(symbol, "static")) return [];
  const own = members.parametersOf(method);
  const accepts: Accepts = (other) =>
    isCallable(other) && !hasModifier(other.symbol, "private") && !hasModifier(other.symbol, "final") &&
    (!hasOverloads || (other.symbol.parameters?.length ?? 0) === own.length);
  accepts.signature = () => signatureOf(own);
  const isSame = (wanted: Type, index: number): boolean =>
    wanted.variable !== undefined || own[index]!.variable !== undefined || wanted.name === own[index]!.name;
  return owners.flatMap((owner) =>
    members.own(owner.declared!, symbol.name, accepts)
      .filter((declared) => !hasOverloads || members.parametersOf({ declared, owner }).every(isSame))
  );
}
