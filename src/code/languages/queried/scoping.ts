/** Links a call to the few functions of its name. With no types or imports to go by, each link is a guess. */

import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, resolvedTo, UNRESOLVED } from "../../resolving/meanings.ts";
import { asMember, type Member } from "../../resolving/members.ts";
import { addTo, closestTo, type Declared, isCallable, isTest, isType } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { languagesOfFamily } from "../../resolving/sides.ts";
import { UNKNOWN } from "../../resolving/types.ts";

const MAX_GUESSES = 3;
const MAX_NAMESAKES = 100;
/** On a receiver of unknown type these are far more often a standard library's. */
const STANDARD_METHOD =
  /^(new|get|set|len|size|push|push_back|pop|insert|remove|erase|find|contains|clear|clone|empty|is_empty|iter|next|begin|end|map|filter|into|from|to_string|as_str|c_str|unwrap|lock|read|write|send|parse|join|data|at|reset|count|fmt)$/;

export class NameGuessing implements Scoping {
  readonly separatesMethods = true;
  /** By repository and name, and also by `Owner::name`. */
  readonly #functions = new Map<string, Declared[]>();

  constructor({ program }: Resolver, family: string) {
    const all = program.symbolsIn(...languagesOfFamily(family));
    const types = Map.groupBy(all.filter(isType), ({ file, symbol }) => keyOf(file.repository, symbol.name));
    for (const callable of all.filter(isCallable)) {
      const { file, symbol: { name, receiver } } = callable;
      const [owner] = closestTo(file, types.get(keyOf(file.repository, receiver ?? "")) ?? []);
      if (owner && callable.owner !== owner) program.adopt(owner, callable);
      for (const key of [name, `${ownerOf(callable)}::${name}`]) {
        addTo(this.#functions, keyOf(file.repository, key), callable);
      }
    }
  }

  findType(): undefined {}

  findName(): Member[] {
    return [];
  }

  /** The resolver would call a link to a member of `self` certain, and a macro or an overload may make it wrong. */
  membersOf(): Declared[] {
    return [];
  }

  isDistinctive(): boolean {
    return false;
  }

  undeclared({ scope, receiver, name }: Expression): Meaning {
    const find = (key: string): Declared[] => {
      const all = this.#functions.get(keyOf(scope.file.repository, key)) ?? [];
      return all.length > MAX_NAMESAKES ? [] : all.filter((each) => !isTest(each) || isTest(scope));
    };
    if (!this.#functions.has(keyOf(scope.file.repository, name))) return foreign();
    const qualified = find(`${!receiver || has(receiver.value, "self") ? ownerOf(scope) : receiver.name}::${name}`);
    // A qualifier that starts in lower case may be a namespace.
    const isFree = !receiver || /^(?!std$)\p{Ll}/u.test(receiver.name);
    const isOpen = isFree || (!receiver.name && !STANDARD_METHOD.test(name));
    const candidates = qualified.length > 0 || !isOpen
      ? qualified
      : find(name).filter(({ symbol }) => symbol.kind === (isFree ? "function" : "method"));
    const defined = candidates.filter(({ symbol }) => !hasModifier(symbol, "abstract"));
    const all = defined.length > 0 ? defined : candidates;
    const chosen = receiver && qualified.length === 0 ? all : closestTo(scope.file, all);
    if (chosen.length === 0 || chosen.length > MAX_GUESSES) return UNRESOLVED;
    return { ...resolvedTo(chosen.map(asMember), "calls", UNKNOWN), certainty: "guessed" };
  }
}

function keyOf(repository: string, name: string): string {
  return `${repository} ${name}`;
}

/** The type of a method, or the module of a function. */
function ownerOf({ symbol, owner }: Declared): string | undefined {
  return symbol.receiver ?? owner?.symbol.name;
}
