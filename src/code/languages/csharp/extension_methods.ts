/** Finds the extension method that a call means, by the namespaces in scope and the type of its receiver. */

import type { Expression } from "../../resolving/expression.ts";
import { type Meaning, meaningOfMembers } from "../../resolving/meanings.ts";
import { asMember } from "../../resolving/members.ts";
import { argumentTypes, takes } from "../../resolving/overloads.ts";
import { addTo, type Declared } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Type } from "../../resolving/types.ts";
import { Assemblies } from "./assemblies.ts";
import { fit, keywordOf, RELATED } from "./fit.ts";
import { isLibraryMethod } from "./library.ts";

/** No other type inherits from these. */
const SEALED = /^(string|bool|char|u?int|u?long|short|byte|double|float|decimal|DateTime|Guid|\[\]|->)$/;
const ANY_RECEIVER = 1.5;
/** The source does not show what a library's types inherit from. */
const POSSIBLE = 1;

export class ExtensionMethods {
  readonly #resolver: Resolver;
  readonly #assemblies: Assemblies;
  readonly #byName = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#assemblies = resolver.shared(Assemblies);
    for (const { declared } of resolver.program.filesIn("csharp")) {
      for (const method of declared) if (method.symbol.receiver) addTo(this.#byName, method.symbol.name, method);
    }
  }

  meaningOf(site: Expression, receiver: Type | undefined): Meaning | undefined {
    const use = site.use!;
    const all = this.#byName.get(use.name);
    if (!all) return undefined;
    // Called as the static method that it is, it takes its receiver first.
    const asStatic = { ...use, arguments: use.arguments?.slice(1) };
    const owner = receiver ? receiver.declared : site.scope.owner;
    const own = all.find((method) => method.owner === owner && takes(method, asStatic));
    if (own) return meaningOfMembers(site, [asMember(own)]);
    if (!receiver) return undefined;
    const scored = all.filter((method) =>
      takes(method, use) && this.#isInScope(method, site.scope) && !this.#misfits(site, method)
    )
      .map((method) => ({ method, score: this.#score(receiver, method) }));
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    if (best === 0 || (best < RELATED && isLibraryMethod(use.name))) return undefined;
    const chosen = scored.filter(({ score }) => score === best).map(({ method }) => method);
    const meaning = meaningOfMembers(site, chosen.map(asMember), receiver);
    const receivers = new Set(chosen.map(({ symbol }) => symbol.receiver));
    const isDoubtful = best === POSSIBLE && (receivers.size > 1 || !/.\p{Lu}/u.test(use.name));
    return isDoubtful ? { ...meaning, certainty: "guessed" } : meaning;
  }

  #isInScope(method: Declared, scope: Declared): boolean {
    const assemblies = this.#assemblies;
    const namespace = assemblies.namespaceOf(method);
    if (!assemblies.sees(scope.file, method.file)) return false;
    return namespace === "" ||
      `${assemblies.namespaceOf(scope)}.`.startsWith(`${namespace}.`) ||
      assemblies.importsOf(scope.file).some(({ from }) =>
        from === namespace || from === `${namespace}.${method.owner?.symbol.name}`
      );
  }

  /** A library may have an extension of the same name, which the arguments are meant for. */
  #misfits(site: Expression, method: Declared): boolean {
    const { types, members } = this.#resolver;
    const wanted = members.parametersOf(asMember(method));
    return !method.symbol.parameters?.at(-1)?.rest && argumentTypes(this.#resolver, site.use!, site.scope)
      .some((given, at) =>
        SEALED.test(keywordOf(given)) && !wanted[at]!.declared && fit(types, given, wanted[at]!) < 0
      );
  }

  #score(receiver: Type, method: Declared): number {
    const { types } = this.#resolver;
    const wanted = types.resolve(method.symbol.receiver, method);
    if (/^(object|)$/.test(keywordOf(wanted))) return ANY_RECEIVER;
    if (!receiver.name) return POSSIBLE;
    if (wanted.declared) {
      const height = types.lineage(receiver).findIndex(({ declared }) => declared === wanted.declared);
      return height < 0 ? 0 : RELATED + 1 / (1 + height);
    }
    if (wanted.name === "Enum" && receiver.declared?.symbol.kind === "enum") return RELATED;
    const score = fit(types, receiver, wanted);
    if (score >= RELATED) return score;
    const isSealed = SEALED.test(keywordOf(receiver)) || SEALED.test(keywordOf(wanted)) ||
      (wanted.arguments.length > 0 && receiver.arguments.length > 0 && !/^I\p{Lu}/u.test(wanted.name));
    return isSealed || types.lineage(receiver).every(({ declared }) => declared) ? 0 : POSSIBLE;
  }
}
