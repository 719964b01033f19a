/** PHP's rules for names: functions and constants, methods in any case, traits, and calls that a class forwards. */

import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, meaningOfMembers, resolvedTo, unlinked } from "../../resolving/meanings.ts";
import { type Accepts, asMember, type Member } from "../../resolving/members.ts";
import { addTo, type Declared, isCallable, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { elementOf, ownType, selfOf, type Type, UNKNOWN } from "../../resolving/types.ts";
import { Forwarding } from "./forwarding.ts";
import { Globals, isTrait } from "./globals.ts";
import { libraryLambdaParameter, libraryResult, libraryValue } from "./library.ts";
import { modelOf, modelUse } from "./models.ts";
import { DYNAMIC_METHOD } from "./names.ts";
import { ViewData } from "./view_data.ts";

const MAX_TRAIT_USERS = 50;

export class PhpScoping implements Scoping {
  readonly separatesMethods = true;
  readonly lambdaParameter: (call: Expression, argument: number, position: number) => Type = libraryLambdaParameter;
  readonly evaluate: (use: Expression) => Expression | undefined = libraryValue;
  readonly #resolver: Resolver;
  readonly #globals: Globals;
  readonly #methodsInLowerCase = new Map<Declared, Map<string, Declared[]>>();
  readonly #subtypes = new Map<Declared, Declared[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#globals = resolver.shared(Globals);
  }

  findType(name: string, scope: Declared): Declared | undefined {
    return this.#globals.findClass(name, scope.file);
  }

  libraryType(name: string): Type {
    const dot = name.lastIndexOf(".");
    return { name: name.slice(dot + 1), arguments: [], library: name.slice(0, Math.max(0, dot)) };
  }

  /** An imported function or constant, one of the namespace, or a global one. An attribute names a class. */
  findName(name: string, { file }: Declared, accepts: Accepts): Member[] {
    const imported = file.outline.imports.find(({ local }) => local === name);
    return [...imported ? [`${imported.from}.${imported.name}`] : [], `${file.outline.namespace}.${name}`, name]
      .flatMap((full) => [this.#globals.findValue(full, file), this.#globals.findClass(full, file)])
      .flatMap((declared) =>
        declared && accepts(declared) && (!isType(declared) || imported) ? asMember(declared) : []
      );
  }

  membersOf(owner: Declared, name: string): readonly Declared[] {
    const exact = owner.members?.get(name) ?? [];
    // A relation is often documented as a property too, and reading that runs the method.
    if (exact.some(isCallable)) return exact.filter(({ symbol }) => !hasModifier(symbol, "documented"));
    const methods = this.#methodsInLowerCase.getOrInsertComputed(
      owner,
      () => Map.groupBy(membersIn(owner).filter(isCallable), ({ symbol }) => symbol.name.toLowerCase()),
    );
    return [...exact, ...methods.get(name.toLowerCase()) ?? []];
  }

  parameterType(callable: Declared, position: number): Type | undefined {
    return callable.symbol.language ? this.#resolver.shared(ViewData).typeOf(callable, position) : undefined;
  }

  link(): void {
    const { program, types } = this.#resolver;
    for (const type of program.filesIn("php").flatMap(({ declared }) => declared).filter(isType)) {
      for (const { declared } of types.lineage(ownType(type)).slice(1)) {
        if (declared) addTo(this.#subtypes, declared, type);
      }
    }
  }

  undeclared(site: Expression, receiver: Type | undefined): Meaning | undefined {
    const resolver = this.#resolver;
    const { form, name, on } = site.use!;
    if (!receiver) return foreign(() => form === "call" ? libraryResult(site, undefined) : UNKNOWN);
    if (name === DYNAMIC_METHOD) return foreign();
    const isCall = form === "call" || form === "reference";
    const declared = isCall && this.#methodElsewhere(site, receiver);
    if (declared) return declared;
    const model = modelOf(resolver, receiver);
    if (model) return modelUse(site, receiver, model);
    if (!isCall) {
      if (receiver.declared?.symbol.kind === "enum") return foreign();
      if (/^(\[\]|array|list)$/.test(receiver.name)) return foreign(elementOf(receiver));
      return has(on, "self") ? foreign(() => resolver.members.assignedType(receiver, name)) : undefined;
    }
    if (receiver.declared?.symbol.kind === "enum") return foreign(receiver);
    const [documented] = resolver.shared(Forwarding).documented(receiver, `@method ${name}`);
    const result = (): Type => documented?.isSelf ? receiver : documented ?? libraryResult(site, receiver);
    const isLibrarys = receiver.name !== "" && resolver.types.lineage(receiver).some((type) => !type.declared);
    return unlinked(isLibrarys && !/^(object|mixed)$/.test(receiver.name), result);
  }

  #methodElsewhere(site: Expression, receiver: Type): Meaning | undefined {
    const { members } = this.#resolver;
    const { name, on } = site.use!;
    if (has(on, "self") && on.self === "super") return this.#parentCall(site);
    if (receiver.name === "Class") return this.#firstMethod(site, [elementOf(receiver)]);
    const forwarded = this.#resolver.shared(Forwarding).targetsOf(receiver);
    const found = this.#firstMethod(site, forwarded) ??
      this.#firstMethod(site, forwarded.flatMap((type) => this.#resolver.shared(Forwarding).targetsOf(type)));
    if (found || !receiver.declared) return found;
    const model = forwarded.find((type) => modelOf(this.#resolver, type));
    if (model) return modelUse(site, model, model);
    // A trait calls methods of the classes that use it, and loosely typed code those of a subclass.
    const subtypes = this.#subtypes.get(receiver.declared) ?? [];
    const inSubtypes = subtypes.length > MAX_TRAIT_USERS
      ? []
      : subtypes.flatMap((type) => members.find(ownType(type), name, isCallable).slice(0, 1));
    const methods = [...new Map(inSubtypes.map((member) => [member.declared, member])).values()];
    if (
      methods.length === 0 || methods.length > 8 || (!isTrait(receiver.declared) && modelOf(this.#resolver, receiver))
    ) return undefined;
    if (isTrait(receiver.declared)) return resolvedTo(methods, "calls", () => members.resultOf(methods[0]!));
    return { ...resolvedTo(methods, "calls", UNKNOWN), certainty: "guessed" };
  }

  #firstMethod(site: Expression, types: Type[]): Meaning | undefined {
    for (const type of types) {
      const found = this.#resolver.members.find(type, site.name, isCallable);
      if (found.length > 0) return meaningOfMembers(site, found, type);
    }
  }

  /** The resolver takes a class's first supertype for its parent, and here that may be a trait. */
  #parentCall(site: Expression): Meaning {
    const self = selfOf(site.scope);
    const [parent = UNKNOWN] = self ? this.#resolver.shared(Forwarding).documented(ownType(self), "parent") : [];
    const [method] = this.#resolver.members.find(parent, site.name, ({ symbol }) => symbol.kind !== "field");
    if (method) return resolvedTo([method], "calls", () => this.#resolver.members.resultOf(method));
    return self && modelOf(this.#resolver, ownType(self)) ? modelUse(site, ownType(self), ownType(self)) : foreign();
  }
}
