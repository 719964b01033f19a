/** Links that no use states: those of anonymous classes, enum values with bodies, and generated constructors. */

import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, isData, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType } from "../../resolving/types.ts";
import { JVM_LANGUAGES } from "./language.ts";
import { isAnnotated, isAnonymous } from "./values.ts";

export function linkImplicitly(resolver: Resolver, language: string): void {
  const { program } = resolver;
  const symbols = program.symbolsIn(language);
  const types = program.typesIn(language);
  const isMixed = program.hasFilesIn("kotlin");
  for (const type of types) if (isAnonymous(type.symbol)) linkAnonymous(resolver, type);
  for (const declared of symbols) {
    if ((isData(declared) || (isMixed && isType(declared))) && declared.members) linkOverrides(resolver, declared);
  }
  const generated = new Map<Declared, (Declared | undefined)[][]>();
  const names = [...new Set(types.map(({ symbol }) => symbol.name))];
  for (const creation of resolver.uses.find(JVM_LANGUAGES, "new", names)) linkFields(creation, language, generated);
}

/** Its methods run for the code that makes it, as a lambda's body does. */
function linkAnonymous({ program }: Resolver, type: Declared): void {
  const holder = type.parent;
  if (!holder) return;
  // It is no member, and a field that holds it keeps its declared type.
  holder.members?.delete(type.symbol.name);
  if (holder.members?.size === 0) holder.members = undefined;
  for (const method of membersIn(type)) {
    const isEntry = isCallable(method) && !hasModifier(method.symbol, "private");
    if (isEntry) program.link(holder, method, "calls", method.symbol.line);
  }
}

/** By name and number of parameters, where an enum value overrides, or two languages spell a type differently. */
function linkOverrides({ program, members }: Resolver, owner: Declared): void {
  for (const member of membersIn(owner)) {
    const { name, line, parameters = [] } = member.symbol;
    const isMarked = hasModifier(member.symbol, "override") || isAnnotated(member.symbol, /^Override$/);
    if (!(isMarked || (isData(owner) && isCallable(member))) || program.targets(member, "overrides").length > 0) {
      continue;
    }
    const inherited = members.find(
      ownType(owner),
      name,
      (other) =>
        other.owner !== owner && isCallable(other) === isCallable(member) &&
        (other.symbol.parameters?.length ?? 0) === parameters.length,
    );
    for (const overloads of Map.groupBy(inherited, ({ declared }) => declared.owner).values()) {
      const certainty = overloads.length > 1 ? "guessed" : "resolved";
      for (const { declared } of overloads) program.link(member, declared, "overrides", line, certainty);
    }
  }
}

/** For each constructor that a record, a Kotlin class or Lombok provides: the field that each argument goes to. */
function generatedConstructors(type: Declared): (Declared | undefined)[][] {
  const { symbol } = type;
  if (symbol.parameters) return [symbol.parameters.map(({ name }) => type.members?.get(name)?.find(isData))];
  if (!isAnnotated(symbol, /^((All|Required)ArgsConstructor|Value|Data)$/)) return [];
  const fields = membersIn(type).filter(({ symbol }) => symbol.kind === "field" && !hasModifier(symbol, "static"));
  const isSet = ({ symbol }: Declared): boolean => hasModifier(symbol, "final") && symbol.value !== undefined;
  const all = fields.filter((field) => !isSet(field));
  const required = all.filter(({ symbol }) => hasModifier(symbol, "final") || isAnnotated(symbol, /^NonNull$/));
  return [isAnnotated(symbol, /^(AllArgsConstructor|Value)$/) ? all : [], required].filter(({ length }) => length > 0);
}

function linkFields(
  creation: Expression,
  language: string,
  generated: Map<Declared, (Declared | undefined)[][]>,
): void {
  const count = creation.use!.arguments?.length ?? 0;
  const type = count > 0 ? creation.target : undefined;
  if (type?.kind !== "class" || type.language !== language) return;
  const constructors = generated.getOrInsertComputed(type, generatedConstructors);
  const fields = type.symbol.parameters ? constructors[0] : constructors.find(({ length }) => length === count);
  for (const field of fields?.slice(0, count) ?? []) {
    if (field) creation.resolver.program.link(creation.scope, field, "writes", creation.line);
  }
}
