/** Picks among the methods of one name, and works out what their type variables stand for in a call. */

import { has, type Use, type Value } from "../outline.ts";
import { type Member, signatureOf } from "./members.ts";
import type { Declared } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { type Bindings, bindingsOf, elementOf, lambdaType, type Type, UNKNOWN, variablesOf } from "./types.ts";

const FUNCTION_WITH_RESULT = /(Function|Supplier|Callable|^Func|^->)$/;

/** Whether a call has as many arguments as a method can take. */
export function takes({ symbol: { parameters = [] } }: Declared, use: Use): boolean {
  const count = (use.arguments?.length ?? 0) + (use.form === "call" ? use.named?.length ?? 0 : 0);
  if (count === parameters.length) return true;
  const required = parameters.filter(({ rest, value }) => !rest && value === undefined).length;
  return count >= required && (count <= parameters.length || parameters.at(-1)?.rest === true);
}

/** The parameter that takes an argument. A closing lambda may pass over parameters with defaults, as in Kotlin. */
export function parameterAt({ symbol: { parameters = [] } }: Declared, use: Use, argument: number): number {
  const last = parameters.at(-1);
  const isClosing = argument + 1 === use.arguments?.length && has(use.arguments![argument], "arity");
  const skips = isClosing && last && last.value === undefined && !last.rest &&
    parameters[argument]?.value !== undefined;
  return skips ? parameters.length - 1 : argument;
}

/** A lambda's body is left unread, since its parameters' types are known only once the overload is. */
export function argumentTypes(resolver: Resolver, use: Use, scope: Declared): Type[] {
  return (use.arguments ?? []).map((value) =>
    has(value, "arity") && value.arity > 0 && value.returning !== undefined
      ? lambdaType(UNKNOWN, value.arity)
      : resolver.typeOf(value, scope)
  );
}

/** The overloads that fit the arguments best, without those that a nearer one overrides. */
export function bestOverloads(resolver: Resolver, candidates: Member[], use: Use, scope: Declared): Member[] {
  const hasChoice = candidates.length > 1 && resolver.scopingOf(scope)?.fit;
  return hasChoice ? bestFitting(resolver, candidates, use, scope) : candidates.slice(0, 1);
}

function bestFitting(resolver: Resolver, candidates: Member[], use: Use, scope: Declared): Member[] {
  const scoping = resolver.scopingOf(scope)!;
  const distinct = new Map<string, { member: Member; parameters: Type[] }>();
  for (const member of candidates) {
    const parameters = resolver.members.parametersOf(member);
    distinct.getOrInsert(signatureOf(parameters), { member, parameters });
  }
  if (distinct.size === 1) return candidates.slice(0, 1);
  const given = argumentTypes(resolver, use, scope);
  const scored = [...distinct.values()].map(({ member, parameters }) => {
    const spreads = member.declared.symbol.parameters?.at(-1)?.rest;
    const wanted = (at: number): Type =>
      spreads && at >= parameters.length - 1 ? elementOf(parameters.at(-1)!) : parameters[at] ?? UNKNOWN;
    const usesDefaults = spreads || (use.form !== "reference" && parameters.length > given.length);
    return {
      member,
      score: given.reduce((sum, type, at) => sum + scoping.fit!(type, wanted(at)), usesDefaults ? -0.5 : 0),
    };
  });
  const best = Math.max(...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === best).map(({ member }) => member);
}

/** What the type variables of a method and its class stand for in one call. */
export function bindCall(resolver: Resolver, method: Member, use: Use, scope: Declared, readsLambdas = true): Bindings {
  if (!method.declared.symbol.typeParameters) return bindingsOf(method.owner);
  const bindings = new Map(bindingsOf(method.owner));
  variablesOf(method.declared).forEach((name, index) => {
    const written = use.typeArguments?.[index];
    if (written) bindings.set(name, resolver.types.resolve(written, scope));
  });
  // An extension's receiver is its first argument in all but name.
  const { receiver } = method.declared.symbol;
  if (receiver) unify(resolver.types.resolve(receiver, method.declared), resolver.typeOf(use.on, scope), bindings);
  resolver.members.parametersOf(method).forEach((parameter, index) => {
    const value: Value | undefined = use.arguments?.find((_, at) => parameterAt(method.declared, use, at) === index);
    if (readsLambdas || !has(value, "arity")) unify(parameter, resolver.typeOf(value, scope), bindings);
  });
  return bindings;
}

function unify(wanted: Type, given: Type, bindings: Map<string, Type>): void {
  if (!given.name) return;
  // The caller's `this` is not the receiver of the method that it is passed to.
  if (wanted.variable) bindings.getOrInsert(wanted.variable, { ...given, isSelf: undefined });
  else if (given.name === "->") {
    if (FUNCTION_WITH_RESULT.test(wanted.name)) unify(elementOf(wanted), elementOf(given), bindings);
  } else {
    wanted.arguments.forEach((argument, index) => unify(argument, given.arguments[index] ?? UNKNOWN, bindings));
  }
}
