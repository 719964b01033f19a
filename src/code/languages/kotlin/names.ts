/** What a Kotlin name means where its receiver does not declare it: implicit receivers, extensions and the top level. */

import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, meaningOfMembers, resolvedTo, UNRESOLVED } from "../../resolving/meanings.ts";
import { type Accepts, asMember, type Member } from "../../resolving/members.ts";
import { bindCall, takes } from "../../resolving/overloads.ts";
import { type Declared, isCallable, isData, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { elementOf, libraryType, ownType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { ClassPath } from "../java/class_path.ts";
import { isMap } from "../java/containers.ts";
import { fit } from "../java/fit.ts";
import { undeclaredCall } from "../java/generated.ts";
import { libraryResult } from "../java/library.ts";
import { capitalised } from "../java/values.ts";
import { VisibleNames } from "../java/visible_names.ts";
import { EACH } from "./tree.ts";
import { RECEIVER_FUNCTION } from "./type_parser.ts";

export function undeclaredUse(site: Expression, receiver: Type | undefined): Meaning | undefined {
  const { form, name } = site.use!;
  if (form === "annotation") {
    return receiver && (receiver.declared ? meaningOfMembers(site, [asMember(receiver.declared)]) : foreign());
  }
  if (!receiver) return bareName(site);
  const found = inheritedOrSynthetic(site, receiver) ?? extension(site, receiver) ?? standard(site, receiver);
  if (found) return found;
  if (form === "call" && /^\p{Lu}/u.test(name)) {
    const type = site.resolver.types.resolve(site.path, site.scope);
    if (type.declared) return meaningOfMembers(site, [asMember(type.declared)]);
  }
  if (form === "call" || form === "reference") return undeclaredCall(site, receiver, false);
  // A class by its full name is the resolver's to find.
  if (!receiver.name) return undefined;
  const isLibrarys = site.resolver.types.lineage(receiver).some(({ declared }) =>
    !declared || declared.symbol.kind === "enum"
  );
  return { ...UNRESOLVED, isForeign: isLibrarys, result: () => libraryResult(site, receiver, name) };
}

function bareName(site: Expression): Meaning | undefined {
  const { resolver, scope } = site;
  const { form, name } = site.use!;
  const receivers = implicitReceivers(site);
  for (const receiver of receivers) {
    const own = pick(site, (accepts) => resolver.members.find(receiver, name, accepts));
    const found = own.length > 0 ? meaningOfMembers(site, own, receiver) : inheritedOrSynthetic(site, receiver);
    if (found) return found;
  }
  for (const receiver of receivers) {
    const found = isType(receiver.declared ?? scope) || !receiver.declared ? extension(site, receiver) : undefined;
    if (found) return found;
  }
  const visible = pick(site, (accepts) => topLevel(resolver, name, scope).filter(({ declared }) => accepts(declared)));
  const plain = visible.filter(({ declared }) => !declared.symbol.receiver);
  if (plain.length > 0) return meaningOfMembers(site, plain);
  // An extension of the receiver that a library's DSL gives its lambda.
  if (visible.length > 0) return meaningOfMembers(site, visible);
  const nearest = receivers.find(({ declared }) => !declared || isType(declared)) ?? UNKNOWN;
  if (form !== "call") {
    if (/^\p{Lu}/u.test(name)) return undefined;
    return name === "baseMapper" ? foreign(() => libraryResult(site, nearest, "getBaseMapper")) : undefined;
  }
  const type = /^\p{Lu}/u.test(name) ? resolver.types.resolve(name, scope) : UNKNOWN;
  if (type.declared) return meaningOfMembers(site, [asMember(type.declared)]);
  if (name === "with" || name === "run") return foreign(() => lambdaResult(site));
  const known = standard(site, nearest);
  if (known) return known;
  const meaning = undeclaredCall(site, nearest, true);
  const result = (): Type => {
    const inherited = meaning.result();
    return inherited.name ? inherited : libraryResult(site, UNKNOWN, name);
  };
  return { ...meaning, isForeign: true, result };
}

/** The candidates of the kind that a use wants. A call takes a function, or else a class or a property's lambda. */
function pick(site: Expression, find: (accepts: Accepts) => Member[]): Member[] {
  const use = site.use!;
  const isValue: Accepts = (declared) => isData(declared) || isType(declared);
  if (use.form !== "call" && use.form !== "reference") return find(isValue);
  const functions = find((declared) => isCallable(declared) && (use.form === "reference" || takes(declared, use)));
  if (functions.length > 0) return functions;
  const mayBeCalled: Accepts = (declared) =>
    isType(declared) || (isData(declared) && !/^(String|Int|Long|Boolean|List<.*)$/.test(declared.symbol.type ?? ""));
  return find(use.form === "reference" ? isData : mayBeCalled);
}

/** Innermost first: the receivers of the lambdas around a use, then those of its function and classes. */
function implicitReceivers(site: Expression): Type[] {
  const { types } = site.resolver;
  const receivers: Type[] = [];
  for (let call = site.enclosing; call; call = call.enclosing) {
    const receiver = lambdaReceiver(call);
    if (receiver?.name) receivers.push(receiver);
  }
  for (let owner: Declared | undefined = site.scope; owner && owner.symbol.kind !== "module"; owner = owner.parent) {
    // A function's members are its local functions.
    if (isType(owner) || owner.members) receivers.push({ ...ownType(owner), isSelf: true });
    if (owner.symbol.receiver) receivers.push(types.resolve(owner.symbol.receiver, owner));
  }
  return receivers;
}

function lambdaReceiver(call: Expression): Type | undefined {
  const { resolver, name, scope } = call;
  if (name === "with") return call.argument(0)?.type;
  if (name === "apply" || name === "run") return call.receiver?.type;
  const [method] = call.meaning.targets;
  const position =
    method?.declared.symbol.parameters?.findLastIndex(({ type }) => type?.startsWith(RECEIVER_FUNCTION)) ?? -1;
  if (position < 0) return undefined;
  const bindings = bindCall(resolver, method!, call.use!, scope, false);
  return resolver.members.parametersOf(method!, bindings)[position]!.arguments.at(-2);
}

/** A property that is called or referred to, what a companion inherits, or a Java getter or setter as a property. */
function inheritedOrSynthetic(site: Expression, receiver: Type): Meaning | undefined {
  const { members } = site.resolver;
  const { form, name } = site.use!;
  const { declared } = receiver;
  if (!declared) return undefined;
  const companion = companionOf(declared);
  for (const type of companion ? [receiver, ownType(companion)] : [receiver]) {
    const found = pick(site, (accepts) => members.find(type, name, accepts));
    if (found.length > 0) return meaningOfMembers(site, found, type);
  }
  return form === "call" ? undefined : javaAccessor(site, receiver);
}

export function javaAccessor(site: Expression, receiver: Type): Meaning | undefined {
  const { members } = site.resolver;
  const { form, name } = site.use!;
  const writes = form === "write";
  const names = writes ? [`set${capitalised(name.replace(/^is(?=\p{Lu})/u, ""))}`] : [`get${capitalised(name)}`];
  if (!writes && /^is\p{Lu}/u.test(name)) names.push(name);
  const accepts: Accepts = (each) => isCallable(each) && (each.symbol.parameters?.length ?? 0) === Number(writes);
  const [method] = names.flatMap((each) => members.find(receiver, each, accepts));
  if (!method) return undefined;
  const relation = method.declared.symbol.kind !== "accessor" ? "calls" : writes ? "writes" : "reads";
  return resolvedTo([method], relation, () => members.resultOf(method));
}

function companionOf(type: Declared): Declared | undefined {
  if (type.file.outline.language !== "kotlin") return undefined;
  return type.members?.get("Companion")?.[0] ??
    (type.members && type.members.size < 200 ? membersIn(type) : []).find(({ symbol }) =>
      hasModifier(symbol, "companion")
    );
}

/** The top-level names that a file sees: by an import, in its package, or imported on demand. */
export function topLevel(resolver: Resolver, name: string, { file }: Declared): Member[] {
  const [classes, names] = [resolver.shared(ClassPath), resolver.shared(VisibleNames)];
  const inside = (from: string, member: string): Member[] => {
    const owner = classes.find(from, file);
    const found = owner
      ? resolver.members.find(ownType(owner), member)
      : classes.topLevel(`${from}.${member}`, file).map(asMember);
    return found.filter(({ declared }) => declared.file === file || !hasModifier(declared.symbol, "private"));
  };
  const imported = names.importsOf(file, name);
  const found = imported.flatMap((each) => inside(each.from, each.name));
  if (imported.length > 0) return found;
  const inPackage = inside(file.outline.namespace, name);
  return inPackage.length > 0 ? inPackage : names.importsOf(file, "*").flatMap(({ from }) => inside(from, name));
}

function extension(site: Expression, receiver: Type): Meaning | undefined {
  const { resolver, scope } = site;
  const { name } = site.use!;
  const candidates = topLevel(resolver, name, scope);
  for (let owner: Declared | undefined = scope; owner; owner = owner.parent) {
    if (owner.symbol.kind !== "module") candidates.push(...resolver.members.find(ownType(owner), name));
  }
  const scored = pick(
    site,
    (accepts) => candidates.filter(({ declared }) => declared.symbol.receiver && accepts(declared)),
  )
    .map((member) => ({ member, score: receiverFit(resolver, receiver, member.declared) }));
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  const found = scored.filter(({ score }) => score === best).map(({ member }) => member);
  if (found.length === 0) return undefined;
  const meaning = meaningOfMembers(site, found, receiver);
  const isImported = resolver.shared(VisibleNames).importsOf(scope.file, name).length > 0;
  return receiver.name || (isImported && found.length === 1) ? meaning : { ...meaning, certainty: "guessed" };
}

function receiverFit({ types }: Resolver, given: Type, extension: Declared): number {
  const wanted = types.resolve(extension.symbol.receiver!.replace(/\.Companion$/, ""), extension);
  const outer = fit(types, given, wanted);
  const inner = fit(types, elementOf(given), elementOf(wanted));
  return outer < 0 || inner < 0 ? -1 : outer + inner / 4;
}

function lambdaResult(site: Expression): Type {
  return elementOf(site.arguments.at(-1)?.type ?? UNKNOWN);
}

/** What the standard library and the compiler give every value. */
function standard(site: Expression, receiver: Type): Meaning | undefined {
  const { name, form } = site.use!;
  if (name === "javaClass") return foreign(libraryType("Class", receiver));
  if (name === "entries" && receiver.declared?.symbol.kind === "enum") return foreign(libraryType("List", receiver));
  if (form !== "call") return undefined;
  switch (name) {
    case "let":
    case "run":
    case "use":
      return foreign(() => lambdaResult(site));
    case "also":
    case "apply":
    case "takeIf":
    case "takeUnless":
      return foreign(receiver);
    case "to":
      return foreign(() => libraryType("Pair", receiver, site.argument(0)?.type ?? UNKNOWN));
    case EACH:
      return foreign(isMap(receiver) ? libraryType("Entry", ...receiver.arguments) : elementOf(receiver));
    case "copy":
      return receiver.declared && resolvedTo([asMember(receiver.declared)], "creates", receiver);
  }
}
