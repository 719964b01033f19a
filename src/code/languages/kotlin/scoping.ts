/** Kotlin's rules for names. Classes are found as in Java. */

import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Meaning, meaningOfMembers } from "../../resolving/meanings.ts";
import type { Member } from "../../resolving/members.ts";
import { type Declared, isCallable, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { libraryType, type Type } from "../../resolving/types.ts";
import { evaluateLibraryUse } from "../java/evaluate.ts";
import { fit } from "../java/fit.ts";
import { linkImplicitly } from "../java/implicit_links.ts";
import { libraryLambdaParameter } from "../java/library.ts";
import { VisibleNames } from "../java/visible_names.ts";
import { javaAccessor, topLevel, undeclaredUse } from "./names.ts";

export class KotlinScoping implements Scoping {
  readonly separatesMethods = true;
  readonly undeclared: (use: Expression, receiver: Type | undefined) => Meaning | undefined = undeclaredUse;
  readonly evaluate: (use: Expression) => Expression | undefined = evaluateLibraryUse;
  readonly #resolver: Resolver;
  readonly #names: VisibleNames;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#names = resolver.shared(VisibleNames);
  }

  /** An alias of one of the project's classes is that class. */
  findType(name: string, scope: Declared): Declared | undefined {
    const found = this.#names.findType(name, scope);
    if (!found || !hasModifier(found.symbol, "alias")) return found;
    const [aliased] = this.#resolver.types.supertypesOf(found);
    return aliased?.declared && aliased.arguments.length === 0 ? aliased.declared : found;
  }

  libraryType(name: string, scope: Declared): Type | undefined {
    return this.#names.libraryType(name, scope);
  }

  /** A bare name depends on the lambdas around its use, which only `undeclared` is given. */
  findName(): Member[] {
    return [];
  }

  /** A companion keeps the members that its class has adopted. */
  membersOf(owner: Declared, name: string): readonly Declared[] {
    const own = owner.members?.get(name) ?? [];
    if (!hasModifier(owner.symbol, "companion")) return own;
    return [...own, ...owner.parent?.members?.get(name)?.filter(({ parent }) => parent === owner) ?? []];
  }

  lambdaParameter(call: Expression, argument: number, position: number): Type {
    if (!call.name.endsWith("Indexed")) return libraryLambdaParameter(call, argument, position);
    return position === 0 ? libraryType("Int") : libraryLambdaParameter(call, argument, position);
  }

  fit(given: Type, wanted: Type): number {
    return fit(this.#resolver.types, given, wanted);
  }

  link(): void {
    const { program } = this.#resolver;
    const symbols = program.filesIn("kotlin").flatMap(({ declared }) => declared);
    // Callers write `Order.create()` for a companion's member, so it goes by its class.
    for (const companion of symbols.filter(({ symbol, parent }) => parent && hasModifier(symbol, "companion"))) {
      for (const member of membersIn(companion)) if (!isType(member)) program.adopt(companion.parent!, member);
    }
    linkImplicitly(this.#resolver, "kotlin");
    for (const symbol of symbols) this.#correct(symbol);
  }

  /** Two uses look like what they are not: a function with a capital, and a Java property over a private field. */
  #correct(scope: Declared): void {
    const resolver = this.#resolver;
    const corrections = (scope.symbol.uses ?? []).flatMap(({ form, name, on }, index): [number, Meaning][] => {
      const site = resolver.expression(index, scope);
      let meaning: Meaning | undefined;
      if (form === "new" && !site.target) {
        const functions = topLevel(resolver, site.name, scope).filter(({ declared }) => isCallable(declared));
        if (functions.length > 0) meaning = meaningOfMembers(site, functions);
      } else if ((form === "read" || form === "write") && name && site.target?.file.outline.language === "java") {
        const receiver = on === undefined ? site.meaning.targets[0]!.owner : site.receiver!.type;
        if (hasModifier(site.target.symbol, "private")) meaning = javaAccessor(site, receiver);
      }
      return meaning ? [[index, meaning]] : [];
    });
    for (const [index, meaning] of corrections) resolver.correct(index, scope, meaning);
  }
}
