/** What the PHP frameworks share: classes and methods by the ways that code names them, and which framework a file is in. */

import { Globals } from "../../languages/php/globals.ts";
import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, isData, isTest, membersIn, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType, type Type } from "../../resolving/types.ts";

/** The projects that are built on ThinkPHP. Its facades have the names of Laravel's. */
class ThinkProjects {
  readonly folders = new Set<string>();

  constructor({ program }: Resolver) {
    for (const { outline: { imports, symbols }, project } of program.filesIn("php")) {
      const names = [...imports.map(({ from }) => `${from}.`), ...symbols.flatMap(({ supertypes = [] }) => supertypes)];
      // webman and others borrow only its ORM and its validator.
      if (names.some((name) => /^think\.(facade\.$|App$|Controller$|$)/i.test(name))) this.folders.add(project);
    }
  }
}

export function isThinkPhp(resolver: Resolver, file: SourceFile): boolean {
  return resolver.shared(ThinkProjects).folders.has(file.project);
}

export function classOf(value: Expression | undefined): Declared | undefined {
  return value?.resolver.shared(Globals).classOf(value);
}

/** The first of these methods that a class has or inherits. */
export function methodOf(resolver: Resolver, type: Declared | undefined, ...names: string[]): Declared | undefined {
  return type && names.flatMap((name) => resolver.members.find(ownType(type), name, isCallable))[0]?.declared;
}

/** The method that `[A::class, 'b']`, `'A@b'` or `'A::b'` names; for a class alone, the first of `defaults`. */
export function callableOf(value: Expression | undefined, ...defaults: string[]): Declared | undefined {
  if (!value) return undefined;
  const { resolver, scope, direct } = value;
  if (has(direct.value, "symbol") && isCallable(value.target!)) return value.target;
  const [owner, method] = value.items;
  const [written, name] = method ? ["", method.text] : value.text.split(/@|::/);
  const type = name && !method ? resolver.shared(Globals).findClass(written!, scope.file) : classOf(owner);
  return methodOf(resolver, type, ...name ? [name] : defaults);
}

/** The initial value of a property that a class has or inherits. */
export function propertyOf(resolver: Resolver, type: Declared, name: string): Expression | undefined {
  const field = resolver.members.find(ownType(type), name, isData).find(({ declared }) =>
    declared.symbol.value !== undefined
  )?.declared;
  return field && resolver.expression(field.symbol.value!, field);
}

export function lineageOf(resolver: Resolver, type: Declared): Type[] {
  return resolver.types.lineage(ownType(type));
}

export function isConcrete(type: Declared): boolean {
  const { symbol } = type;
  return symbol.kind === "class" && !hasModifier(symbol, "abstract") && !hasModifier(symbol, "trait") && !isTest(type);
}

/** A class's own methods that a URL may name. */
export function actionsOf(type: Declared): Declared[] {
  return membersIn(type).filter(({ symbol }) =>
    symbol.kind === "method" && !symbol.modifiers?.length && !/^(_|initialize$)/.test(symbol.name)
  );
}

/** The class before `::` at the start of a chain of calls, by its full name. */
export function facadeOf(call: Expression): string | undefined {
  const { use } = call.receivers.at(-1)!;
  return use?.form === "type" ? use.name : undefined;
}

/** The names of the middleware in a list, a string or a class constant. */
export function middlewareIn(values: readonly (Expression | undefined)[]): string[] {
  return values.flatMap((value) => value?.items ?? [])
    .flatMap((each) => has(each.direct.value, "classOf") ? each.namedType.name : each.constant ?? []);
}
