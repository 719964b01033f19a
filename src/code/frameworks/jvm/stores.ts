/** Calls of the methods that mappers, repositories and services inherit, such as `save` and `selectById`. */

import type { Access } from "../../facts/fact.ts";
import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import { type Type, variablesOf } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import { Entities, type Entity } from "./entities.ts";

export interface StoreCall {
  call: Expression;
  access: Access;
  /** Types among which is the entity, or a type variable that stands for it. */
  subjects: readonly Type[];
}

export interface EntityCall {
  call: Expression;
  entity: Entity;
}

/** MyBatis-Plus's query builders. */
export const WRAPPER = /^(\w*(Query|Update|Lambda|Chain)Wrapper\w*|EntityWrapper|Wrapper)$/;

/** Goes by the start of its chain, since what a library's method returns is not known. */
export function isWrapper({ receivers }: Expression): boolean {
  return receivers.some(({ type, name }) => WRAPPER.test(type.name) || name === "Wrappers");
}

export function receiverType(call: Expression): Type {
  return call.receiver?.type ?? call.resolver.typeOf({ self: "this" }, call.scope);
}

/** The library's type, among a type and its ancestors, whose name matches. */
export function libraryBase(code: Codebase, type: Type, name: RegExp): Type | undefined {
  return code.resolver.types.lineage(type).find((ancestor) => !ancestor.declared && name.test(ancestor.name));
}

/** The project's method that a call runs. One that its arguments do not fit only shares a name with a library's. */
export function ownMethod(call: Expression): Declared | undefined {
  const { resolver, scope, meaning: { targets: [member] } } = call;
  if (!member || !isCallable(member.declared) || member.declared === scope) return undefined;
  const scoping = resolver.scopingOf(scope);
  const given = call.arguments;
  const isMisfit = resolver.members.parametersOf(member).some((wanted, index) =>
    given[index] && wanted.declared && !wanted.variable &&
    (isWrapper(given[index]) ? !WRAPPER.test(wanted.name) : (scoping?.fit?.(given[index].type, wanted) ?? 0) < 0)
  );
  return isMisfit ? undefined : member.declared;
}

/** The calls with these names on a type that has one of the library's `bases`, unless the project has code for them. */
export function inheritedCalls(code: Codebase, bases: RegExp, names: Record<Access, RegExp>): StoreCall[] {
  return (["writes", "reads"] as const).flatMap((access) =>
    code.calls(names[access]).flatMap((call) => {
      const base = libraryBase(code, receiverType(call), bases);
      const method = base && ownMethod(call);
      if (base && !method && call.target && isCallable(call.target)) call.retarget([], "calls");
      // Without a body it is still the library's in a repository, or in a base that has methods injected.
      const isDeclaredOnly = method && hasModifier(method.symbol, "abstract") &&
        (base.name.endsWith("Repository") || (base.name.endsWith("Mapper") && method.owner?.symbol.typeParameters));
      const isOwn = method && !isDeclaredOnly;
      return base && !isOwn ? { call, access, subjects: base.arguments } : [];
    })
  );
}

/**
 * States the table of each call. One in generic code, such as `repository.save(entity)` in a `BaseService<E>`,
 * makes its method an operation too, whose own callers then tell the entity.
 */
export function stateStoreCalls(code: Codebase, calls: readonly StoreCall[]): EntityCall[] {
  const entities = code.resolver.shared(Entities);
  const operations = new Map<Declared, Access>();
  const stated: EntityCall[] = [];
  const pending = [...calls];
  for (const { call, access, subjects } of pending) {
    const types = subjects.flatMap((type) => type.declared ? type : [type, ...type.arguments]);
    const entity = types.map((type) => type.variable ? undefined : entities.of(type)).find(Boolean);
    const { scope, line } = call;
    if (entity) {
      code.consume("table", {
        key: entity.table,
        symbol: scope,
        line,
        access,
        certainty: call.meaning.certainty === "guessed" ? "guessed" : entity.certainty,
      });
      stated.push({ call, entity });
    } else if (
      types.some(({ variable }) => variable) && isCallable(scope) &&
      ![access, "writes"].includes(operations.get(scope) ?? "")
    ) {
      operations.set(scope, access);
      for (const caller of code.resolver.uses.callsOf(scope)) {
        const { owner } = caller.meaning.targets[0]!;
        // Inside a generic class, its own variables stand for its arguments.
        const variables = variablesOf(caller.scope.owner ?? caller.scope).map((name) =>
          code.resolver.types.resolve(name, caller.scope)
        );
        const bound = owner.arguments.length === 0 && owner.declared === caller.scope.owner
          ? variables
          : owner.arguments;
        const subjects = types.some(({ variable }) => variablesOf(scope).includes(variable!))
          ? caller.arguments.map(({ namedType }) => namedType)
          : bound;
        pending.push({ call: caller, access, subjects });
      }
    }
  }
  return stated;
}
