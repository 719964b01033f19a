/** Links a call to the few functions of its name. With no types or imports to go by, each link is a guess. */

import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, resolvedTo, UNRESOLVED } from "../../resolving/meanings.ts";
import { asMember, type Member } from "../../resolving/members.ts";
import { addTo, closestTo, type Declared, isCallable, isTest, isType } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { UNKNOWN } from "../../resolving/types.ts";
import { LANGUAGES } from "../table.ts";

const MAX_GUESSES = 3;
/** On a receiver of unknown type these are far more often a standard library's. */
const STANDARD_METHOD =
  /^(new|get|set|len|size|push|push_back|pop|insert|remove|erase|find|contains|clear|clone|empty|is_empty|iter|next|begin|end|map|filter|into|from|to_string|as_str|c_str|unwrap|lock|read|write|send|parse|join|data|at|reset|count|fmt)$/;

export class NameGuessing implements Scoping {
  readonly separatesMethods = true;
  /** By repository and name. */
  readonly #functions = new Map<string, Declared[]>();

  constructor({ program }: Resolver, family: string) {
    const languages = LANGUAGES.filter((language) => (language.family ?? language.name) === family);
    const all = program.filesIn(...languages.map(({ name }) => name)).flatMap(({ declared }) => declared);
    const types = Map.groupBy(all.filter(isType), ({ file, symbol }) => keyOf(file.repository, symbol.name));
    for (const callable of all.filter(isCallable)) {
      const { file, symbol: { name, receiver } } = callable;
      const [owner] = closestTo(file, types.get(keyOf(file.repository, receiver ?? "")) ?? []);
      if (owner && callable.owner !== owner) program.adopt(owner, callable);
      addTo(this.#functions, keyOf(file.repository, name), callable);
    }
  }

  findType(): undefined {}

  findName(): Member[] {
    return [];
  }

  /** The core would call a link to a member of `self` certain, and a macro or an overload may make it wrong. */
  membersOf(): Declared[] {
    return [];
  }

  isDistinctive(): boolean {
    return false;
  }

  undeclared(site: Expression): Meaning {
    const { scope, receiver, name } = site;
    const named = (this.#functions.get(keyOf(scope.file.repository, name)) ?? []).filter((each) =>
      !isTest(each) || isTest(scope)
    );
    const ownerOf = ({ symbol, owner }: Declared): string | undefined => symbol.receiver ?? owner?.symbol.name;
    const free = named.filter(({ symbol }) => symbol.kind === "function");
    const qualifier = !receiver || has(receiver.value, "self") ? ownerOf(scope) : receiver.name;
    const qualified = named.filter((each) => ownerOf(each) === qualifier);
    // A qualifier that starts in lower case may be a namespace.
    const others = !receiver || /^\p{Ll}/u.test(receiver.name) && receiver.name !== "std"
      ? free
      : receiver.name || STANDARD_METHOD.test(name)
      ? []
      : named.filter(({ symbol }) => symbol.kind === "method");
    const candidates = qualified.length > 0 ? qualified : others;
    const defined = candidates.filter(({ symbol }) => !hasModifier(symbol, "abstract"));
    const all = defined.length > 0 ? defined : candidates;
    const chosen = receiver && qualified.length === 0 ? all : closestTo(scope.file, all);
    if (named.length === 0) return foreign();
    if (chosen.length === 0 || chosen.length > MAX_GUESSES) return UNRESOLVED;
    return { ...resolvedTo(chosen.map(asMember), "calls", UNKNOWN), certainty: "guessed" };
  }
}

function keyOf(repository: string, name: string): string {
  return `${repository} ${name}`;
}
