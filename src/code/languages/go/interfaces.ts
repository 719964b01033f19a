/** A Go type implements every interface whose methods it has. */

import { hasModifier } from "../../outline.ts";
import { asMember, type Member } from "../../resolving/members.ts";
import { addTo, closestTo, type Declared, isCallable, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { declaredIn, ownType, type Type } from "../../resolving/types.ts";
import { Packages } from "./packages.ts";

/** The most types that one interface is compared with, which keeps the work linear. */
const MAX_CANDIDATES = 300;

export function linkInterfaces(resolver: Resolver): void {
  const types = resolver.program.filesIn("go").flatMap(({ declared }) => declared)
    .filter((type) => isType(type) && !hasModifier(type.symbol, "alias"));
  const methods = new Map(types.map((type) => [type, methodsOf(resolver, type)]));
  const isInterface = ({ symbol }: Declared): boolean => symbol.kind === "interface";
  /** By a method's name, alone and with its project. */
  const owners = new Map<string, Declared[]>();
  for (const type of types.filter((type) => !isInterface(type))) {
    for (const name of methods.get(type)!.keys()) {
      addTo(owners, name, type);
      addTo(owners, `${name} ${type.file.project}`, type);
    }
  }
  for (const wanted of types.filter(isInterface)) {
    const required = [...methods.get(wanted)!];
    if (required.length === 0) continue;
    const rarest = (suffix: string): Declared[] =>
      required.map(([name]) => owners.get(name + suffix) ?? []).reduce((a, b) => b.length < a.length ? b : a);
    const candidates = rarest("").length > MAX_CANDIDATES ? rarest(` ${wanted.file.project}`) : rarest("");
    const fitting = candidates.slice(0, MAX_CANDIDATES).filter((type) =>
      required.every(([name, method]) => satisfies(resolver, methods.get(type)!.get(name), method))
    );
    linkImplementations(resolver, wanted, fitting, methods);
  }
}

function linkImplementations(
  resolver: Resolver,
  wanted: Declared,
  fitting: Declared[],
  methods: Map<Declared, Map<string, Member>>,
): void {
  const required = [...methods.get(wanted)!.values()];
  const namesOwnType = required.some((method) => signatureOf(resolver, method).flatMap(declaredIn).length > 0);
  // Types far away may have a method such as `Close() error` by chance.
  const isPlain = required.length === 1 && !namesOwnType;
  const nearest = new Set(closestTo(wanted.file, fitting));
  for (const type of fitting) {
    if (!namesOwnType && type.file.repository !== wanted.file.repository) continue;
    const certainty = isPlain && !nearest.has(type) ? "guessed" : "resolved";
    resolver.program.link(type, wanted, "extends", type.symbol.line, certainty);
    for (const { declared } of required) {
      const own = methods.get(type)!.get(declared.symbol.name)!.declared;
      // A method that comes from an embedded interface has no code.
      if (own.symbol.receiver) resolver.program.link(own, declared, "overrides", own.symbol.line, certainty);
    }
  }
}

/** Its own methods and those that embedding promotes, by name. */
function methodsOf({ types }: Resolver, type: Declared): Map<string, Member> {
  const methods = new Map<string, Member>();
  for (const owner of types.lineage(ownType(type))) {
    for (const declared of owner.declared ? membersIn(owner.declared).filter(isCallable) : []) {
      methods.getOrInsert(declared.symbol.name, { ...asMember(declared), owner });
    }
  }
  return methods;
}

function signatureOf({ members }: Resolver, method: Member): Type[] {
  return [...members.parametersOf(method), members.resultOf(method)];
}

function satisfies(resolver: Resolver, given: Member | undefined, wanted: Member): boolean {
  if (!given) return false;
  const packages = resolver.shared(Packages);
  const isHidden = !/^\p{Lu}/u.test(wanted.declared.symbol.name);
  if (isHidden && packages.of(given.declared.file) !== packages.of(wanted.declared.file)) return false;
  return areSame(signatureOf(resolver, given), signatureOf(resolver, wanted));
}

function areSame(given: readonly Type[], wanted: readonly Type[]): boolean {
  return given.length === wanted.length && given.every((type, index) => {
    const other = wanted[index]!;
    if (type.variable || other.variable) return true;
    return type.declared === other.declared && type.name === other.name && areSame(type.arguments, other.arguments);
  });
}
