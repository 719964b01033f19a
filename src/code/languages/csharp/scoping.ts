/** C#'s rules for names: namespaces, usings, partial classes, method groups and extension methods. */

import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, meaningOfMembers, resolvedTo, unlinked } from "../../resolving/meanings.ts";
import { type Accepts, asMember, type Member } from "../../resolving/members.ts";
import { type Declared, isCallable, isData, isType } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { elementOf, ownType, type Type } from "../../resolving/types.ts";
import { Assemblies, isTypeOrComponent, qualified } from "./assemblies.ts";
import { ExtensionMethods } from "./extension_methods.ts";
import { fit } from "./fit.ts";
import { libraryLambdaParameter, libraryResult } from "./library.ts";
import { libraryValue } from "./library_values.ts";

export class CSharpScoping implements Scoping {
  readonly separatesMethods = true;
  readonly transparentTypes = /^(Task|ValueTask|Nullable)$/;
  readonly lambdaParameter: (call: Expression, argument: number, position: number) => Type = libraryLambdaParameter;
  readonly evaluate: (use: Expression) => Expression | undefined = libraryValue;
  readonly #resolver: Resolver;
  readonly #assemblies: Assemblies;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#assemblies = resolver.shared(Assemblies);
  }

  findType(name: string, scope: Declared, arity = 0): Declared | undefined {
    const assemblies = this.#assemblies;
    const { file } = scope;
    const [first, ...rest] = name.split(".");
    const imports = assemblies.importsOf(file);
    const alias = imports.find(({ local }) => local === first);
    const written = alias ? [alias.from, ...rest].join(".") : name;
    if (!assemblies.declares(written.slice(written.lastIndexOf(".") + 1))) return undefined;
    let found = alias ? undefined : this.#nestedType(first!, scope);
    for (const part of rest) found = found?.members?.get(part)?.find(isType);
    for (const namespace of enclosingNamespaces(assemblies.namespaceOf(scope))) {
      found ??= assemblies.find(qualified(namespace, written), file, arity);
    }
    for (const { local, from } of imports) {
      if (local === "*") found ??= assemblies.find(`${from}.${written}`, file, arity);
    }
    return found;
  }

  libraryType(name: string, scope: Declared): Type {
    const full = this.#assemblies.importsOf(scope.file).find(({ local }) => local === name)?.from ?? name;
    const dot = full.lastIndexOf(".");
    return { name: full.slice(dot + 1), arguments: [], library: dot < 0 ? undefined : full.slice(0, dot) };
  }

  /** In the functions and classes around `scope`, then in its static usings. */
  findName(name: string, scope: Declared, accepts: Accepts): Member[] {
    const { members } = this.#resolver;
    for (let owner: Declared | undefined = scope; owner; owner = owner.owner) {
      const found = members.find(ownType(this.#assemblies.partsOf(owner)[0]!), name, accepts);
      if (found.length > 0) return found;
    }
    return this.#assemblies.importsOf(scope.file).flatMap((using) => {
      const owner = using.name === "static" && this.#assemblies.find(using.from, scope.file);
      return owner ? members.find(ownType(owner), name, accepts) : [];
    });
  }

  supertypesOf(declared: Declared): Type[] {
    if (!isTypeOrComponent(declared)) return [];
    return this.#assemblies.partsOf(declared).flatMap((part) => this.#resolver.types.writtenSupertypes(part));
  }

  fit(given: Type, wanted: Type): number {
    return fit(this.#resolver.types, given, wanted);
  }

  isDistinctive(name: string): boolean {
    return /^(\p{Lu}[\p{Ll}\d]+){3}/u.test(name.replace(/Async$/, ""));
  }

  undeclared(site: Expression, receiver: Type | undefined): Meaning | undefined {
    const { form, name } = site.use!;
    if (form === "annotation") {
      return this.#typeMeaning(site, `${name}Attribute`) ?? this.#typeMeaning(site, name) ?? foreign();
    }
    if (form === "render") return this.#typeMeaning(site, name) ?? foreign();
    const other = this.#find(site, receiver, form === "call" ? isData : isCallable);
    if (other.length > 0) return form === "call" ? this.#delegateCall(other[0]!) : this.#methodGroup(site, other);
    const own = form === "call"
      ? this.#resolver.shared(ExtensionMethods).meaningOf(site, receiver)
      : receiver?.declared || (receiver && !this.#assemblies.declares(name))
      ? undefined
      : this.#typeMeaning(site, site.receivers.map((each) => each.name).reverse().join("."));
    if (own) return own;
    if (receiver?.literal) return undefined;
    const result = (): Type => libraryResult(site, receiver);
    const isKnown = !receiver || !/^(|dynamic)$/.test(receiver.name);
    return unlinked(isKnown, result);
  }

  #find(site: Expression, receiver: Type | undefined, accepts: Accepts): Member[] {
    if (!receiver) return this.findName(site.name, site.scope, accepts);
    // `orders.Count()` is LINQ's, whatever property the class has.
    const found = this.#resolver.members.find(receiver, site.name, accepts);
    return found.filter(({ declared: { symbol } }) =>
      !/^(int|long|bool|string)$/.test(symbol.type ?? "") || accepts !== isData
    );
  }

  #typeMeaning(site: Expression, name: string): Meaning | undefined {
    const type = this.findType(name, site.scope);
    return type && meaningOfMembers(site, [asMember(type)]);
  }

  #delegateCall(member: Member): Meaning {
    return resolvedTo([member], "reads", () => elementOf(this.#resolver.members.resultOf(member)));
  }

  /** A method that is passed on will be called, unless only its name is taken. */
  #methodGroup(site: Expression, methods: Member[]): Meaning {
    const overloads = methods.filter(({ owner }) => owner.declared === methods[0]!.owner.declared);
    const relation = site.takers.some(({ name }) => name === "nameof") ? "references" : "calls";
    const meaning = resolvedTo(overloads, relation, () => ({
      name: "->",
      arguments: [this.#resolver.members.resultOf(methods[0]!)],
    }));
    return overloads.length > 1 ? { ...meaning, certainty: "guessed" } : meaning;
  }

  #nestedType(name: string, scope: Declared): Declared | undefined {
    for (let owner: Declared | undefined = scope; owner; owner = owner.owner) {
      const ancestors = this.#resolver.types.knownAncestors(owner).map(({ declared }) => declared);
      for (const type of [this.#assemblies.partsOf(owner)[0], ...ancestors]) {
        const found = type?.members?.get(name)?.find(isType);
        if (found) return found;
      }
    }
  }
}

/** "A.B", "A" and "" for "A.B". */
function enclosingNamespaces(namespace: string): string[] {
  const parts = namespace ? namespace.split(".") : [];
  return [...parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join(".")), ""];
}
