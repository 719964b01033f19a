/** Works out which symbols one use names, by its language's rules and the type of its receiver. */

import { has, type Use, type Value } from "../outline.ts";
import type { Certainty, Relation } from "../structure/columns.ts";
import type { Expression } from "./expression.ts";
import { type Accepts, asMember, type Member, signatureOf } from "./members.ts";
import { argumentTypes, bestOverloads, bindCall, takes } from "./overloads.ts";
import { type Declared, isCallable, isData, isType } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import type { Scoping } from "./scoping.ts";
import { declaredIn, elementOf, ownType, type Type, unionOf, UNKNOWN } from "./types.ts";

export interface Meaning {
  targets: readonly Member[];
  relation: Relation;
  certainty: Certainty;
  /** Without targets: it is known to be a library's, and so is no symbol of the project's that has the same name. */
  isForeign?: boolean;
  /** Worked out on demand, since a generic result may depend on lambdas whose parameters depend on the target. */
  result(): Type;
}

export const UNRESOLVED: Meaning = {
  targets: [],
  relation: "references",
  certainty: "resolved",
  isForeign: false,
  result: () => UNKNOWN,
};

const FOREIGN: Meaning = { ...UNRESOLVED, isForeign: true };

function lazily(result: Type | (() => Type)): () => Type {
  return typeof result === "function" ? result : () => result;
}

export function resolvedTo(targets: readonly Member[], relation: Relation, result: Type | (() => Type)): Meaning {
  return { targets, relation, certainty: "resolved", isForeign: false, result: lazily(result) };
}

/** A library's name. */
export function foreign(result?: Type | (() => Type)): Meaning {
  return result ? unlinked(true, result) : FOREIGN;
}

/** A name that leads to none of the project's symbols, though its result may. */
export function unlinked(isForeign: boolean, result: Type | (() => Type)): Meaning {
  return {
    targets: UNRESOLVED.targets,
    relation: "references",
    certainty: "resolved",
    isForeign,
    result: lazily(result),
  };
}

/** Types that say nothing of what a value is. */
const ANYTHING = /^(|any|Any|unknown|object|Object|mixed|dynamic|\{\})$/;

export function resolveUse(site: Expression): Meaning {
  const { resolver, scope } = site;
  const use = site.use!;
  if (use.form === "type") {
    const type = resolver.types.resolve(use.name, scope);
    const meaning = resolvedTo(declaredIn(type).map(asMember), "references", type);
    meaning.isForeign = true;
    return meaning;
  }
  if (use.form === "new" && use.on === undefined) return creation(site, resolver.types.resolve(use.name, scope));
  if (use.on === undefined) return named(site, undefined);
  const receiver = resolver.typeOf(use.on, scope);
  if (!use.name) return { ...calledValue(site, receiver), isForeign: true };
  const meaning = receiver.alternatives ? onAnyOf(site, [receiver, ...receiver.alternatives]) : named(site, receiver);
  return receiver.isGuessed ? asGuess(meaning) : meaning;
}

function asGuess(meaning: Meaning): Meaning {
  return {
    ...meaning,
    certainty: "guessed",
    isForeign: false,
    result: () => ({ ...meaning.result(), isGuessed: true }),
  };
}

/** What it means to use some members, which a language's rules have found, as `site` does. */
export function meaningOfMembers(site: Expression, candidates: Member[], receiver?: Type): Meaning {
  const use = site.use!;
  const first = candidates[0]!;
  if (isCallable(first.declared)) return meaningOfFunctions(site, candidates, receiver);
  const isCall = use.form === "call" || use.form === "new";
  if (isCall && isType(first.declared)) return creation(site, ownType(first.declared));
  return resolvedTo([first], relationToValue(use, first.declared), () => {
    const type = isData(first.declared) ? dataType(site.resolver, first, receiver) : ownType(first.declared);
    return isCall ? calledValue(site, type).result() : type;
  });
}

function meaningOfFunctions(site: Expression, candidates: Member[], receiver: Type | undefined): Meaning {
  const { resolver, scope } = site;
  const use = site.use!;
  const { kind, symbol: { name } } = candidates[0]!.declared;
  const targets = bestOverloads(resolver, candidates, use, scope);
  const target = targets[0]!;
  return {
    targets,
    relation: use.form === "render"
      ? "renders"
      : kind !== "accessor"
      ? "calls"
      : /^set/i.test(name)
      ? "writes"
      : "reads",
    certainty: targets.length > 1 ? "guessed" : "resolved",
    isForeign: false,
    result: () => {
      if (use.form === "read") return resolver.members.typeOf(target);
      const type = resolver.members.resultOf(target, bindCall(resolver, target, use, scope));
      return type.isSelf ? receiver ?? type : type;
    },
  };
}

function named(site: Expression, receiver: Type | undefined): Meaning {
  const { resolver, scope } = site;
  const use = site.use!;
  const scoping = resolver.scopingOf(scope)!;
  const accepts = acceptsFor(site, scoping);
  const found = receiver
    ? resolver.members.find(receiver, use.name, accepts)
    : scoping.findName(use.name, scope, accepts);
  if (found.length > 0) return meaningOfMembers(site, found, receiver);
  const inLiteral = receiver && hasLiteral(resolver, receiver) && entryMeaning(site, receiver);
  if (inLiteral) return inLiteral;
  const byLanguage = scoping.undeclared?.(site, receiver);
  if (byLanguage) return byLanguage;
  if (!receiver?.name && /^\p{Lu}/u.test(use.name) && !(use.form === "call" && scoping.separatesMethods)) {
    const type = resolver.types.resolve(dottedName(use.name, use.on, scope), scope);
    if (type.declared) return meaningOfMembers(site, [asMember(type.declared)]);
    if (!receiver) return foreign(type);
  }
  if (!receiver || ANYTHING.test(receiver.name)) return UNRESOLVED;
  return undeclaredMember(resolver, receiver, use.name);
}

function undeclaredMember({ types, members }: Resolver, receiver: Type, name: string): Meaning {
  const isLibrarys = types.lineage(receiver).some(({ declared, literal }) => !declared && !literal);
  return unlinked(isLibrarys, () => members.assignedType(receiver, name));
}

function acceptsFor(site: Expression, { separatesMethods, fit }: Scoping): Accepts {
  const { form } = site.use!;
  if (form === "reference") return isCallable;
  if (form === "call" && fit) return acceptsOverloads(site, separatesMethods);
  if (!separatesMethods) return isNamed;
  return form === "annotation" ? isType : form === "call" ? isCallable : isNamedValue;
}

function acceptsOverloads(site: Expression, separatesMethods: boolean | undefined): Accepts {
  const use = site.use!;
  const accepts: Accepts = (declared) =>
    isCallable(declared) ? takes(declared, use) : !separatesMethods && isNamed(declared);
  accepts.signature = () => signatureOf(argumentTypes(site.resolver, use, site.scope));
  return accepts;
}

function isNamedValue(declared: Declared): boolean {
  return isNamed(declared) && !isCallable(declared);
}

/** A constructor may have its class's name, which then means the class. */
function isNamed({ kind, symbol }: Declared): boolean {
  return kind !== "constructor" || symbol.name.startsWith("__");
}

function onAnyOf(site: Expression, receivers: Type[]): Meaning {
  const all = receivers.map((receiver) => named(site, receiver));
  const linked = all.filter(({ targets }) => targets.length > 0);
  if (linked.length < 2) return linked[0] ?? all[0]!;
  const result = (): Type => unionOf(linked.map((meaning) => meaning.result()));
  return { ...linked[0]!, targets: linked.flatMap(({ targets }) => targets), result };
}

function hasLiteral({ types }: Resolver, { literal, declared }: Type): boolean {
  return literal !== undefined || (declared !== undefined && types.ancestorsOf(declared).some(mayBeLiteral));
}

function mayBeLiteral({ literal, variable }: Type): boolean {
  return literal !== undefined || variable !== undefined;
}

/** A property of an object literal means what its value names, as in `return { load, save }`. */
function entryMeaning(site: Expression, receiver: Type): Meaning | undefined {
  const { name, form } = site.use!;
  for (const { literal } of site.resolver.types.lineage(receiver)) {
    const entry = literal?.entry(name);
    if (!entry) continue;
    const target = entry.use?.form === "call" || entry.use?.form === "new" ? undefined : entry.target;
    if (target) return meaningOfMembers(site, [asMember(target)]);
    return foreign(() => form === "call" ? calledValue(site, entry.type).result() : entry.type);
  }
}

/** A subclass may give an untyped field a value of its own. */
function dataType({ members }: Resolver, member: Member, receiver: Type | undefined): Type {
  const { declared } = member;
  const isUntyped = !declared.symbol.type && declared.symbol.kind === "field";
  const assigned = isUntyped ? members.assignedType(receiver ?? member.owner, declared.symbol.name) : UNKNOWN;
  return assigned.declared ? assigned : unionOf([members.typeOf(member), assigned]);
}

function relationToValue({ form }: Use, declared: Declared): Relation {
  if (form === "render" || declared.symbol.kind === "component") return "renders";
  if (form === "annotation") return "uses";
  if (form === "call" && declared.symbol.kind === "constructor") return "calls";
  if (!isData(declared)) return "references";
  if (form === "call") return "calls";
  return form === "write" ? "writes" : declared.symbol.kind === "field" ? "reads" : "uses";
}

/** Calling a value: a function, a lambda or a class. */
function calledValue(site: Expression, type: Type): Meaning {
  const { declared } = type;
  if (declared?.symbol.kind === "interface") return foreign();
  if (declared && (isCallable(declared) || isType(declared))) return meaningOfMembers(site, [asMember(declared)]);
  if (type.name === "Class") return creation(site, elementOf(type));
  // The hook of a store, such as `useCart()`, gives the store.
  if (declared?.symbol.kind === "variable") return foreign(type);
  return foreign(/^(->|Func|Callable)$/.test(type.name) ? elementOf(type) : UNKNOWN);
}

function creation(site: Expression, created: Type): Meaning {
  const { resolver, scope } = site;
  const use = site.use!;
  const given = use.typeArguments?.map((written) => resolver.types.resolve(written, scope));
  const type = given ? { ...created, arguments: given } : created;
  if (!type.declared) return foreign(type);
  const hasOverloads = resolver.scopingOf(scope)!.fit !== undefined;
  const constructors = resolver.constructorsOf(type.declared)
    .filter((declared) => !hasOverloads || takes(declared, use))
    .map((declared) => ({ declared, owner: type }));
  const [best] = bestOverloads(resolver, constructors, use, scope);
  if (best || hasOverloads) return resolvedTo([best ?? { declared: type.declared, owner: type }], "creates", type);
  // Without overloads, a class that has no constructor runs its base's.
  const [inherited] = resolver.types.lineage(type).flatMap((owner) =>
    owner.declared ? resolver.constructorsOf(owner.declared).map((declared) => ({ declared, owner })) : []
  );
  return resolvedTo([{ declared: type.declared, owner: type }, ...inherited ? [inherited] : []], "creates", type);
}

/** The whole of a name such as `com.shop.Order`, which reads like a chain of fields. */
function dottedName(name: string, on: Value | undefined, scope: Declared): string {
  if (on === undefined) return name;
  const before = typeof on === "number" ? scope.symbol.uses![on] : undefined;
  return before?.form === "read" && !has(before.on, "self")
    ? dottedName(`${before.name}.${name}`, before.on, scope)
    : "";
}
