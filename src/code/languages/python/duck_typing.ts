/** Guesses at the class of a value that no hint describes, by its name and by what is asked of it. */

import { has, type Use } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, closestTo, type Declared, isCallable, isTest, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import { libraryBase } from "./names.ts";

/** Dictionaries, lists, texts, files and libraries' objects have these. */
const COMMON =
  /^(__|(get|set|pop|add|keys|items|values|update|append|extend|copy|format|join|read|write|close|send|run|start)$)/;
const COMMON_PAIR =
  /^((get|set|is|to|from|as|add|on|model|select|order|values|bulk|read|write|group|filter|sort)_[a-z]+)$/;
const MAX_NAMESAKES = 400;

/** The name of a use, a parameter or a local variable. */
export function nameOf({ value, scope, name, resolver }: Expression): string {
  if (has(value, "outer")) return nameOf(resolver.expression(value.outer, scope.parent!));
  if (has(value, "local")) return scope.symbol.locals![value.local]!.name;
  return has(value, "parameter") ? scope.symbol.parameters![value.parameter]!.name : name;
}

export function isDistinctive(name: string): boolean {
  return /\p{L}_\p{L}/u.test(name) && !COMMON.test(name) && !COMMON_PAIR.test(name);
}

export class DuckTyping {
  readonly #resolver: Resolver;
  /** By name in lower case. */
  readonly #classes = new Map<string, Declared[]>();
  readonly #methods = new Map<string, Declared[]>();
  readonly #roots = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    for (const type of resolver.program.filesIn("python").flatMap(({ declared }) => declared)) {
      if (!isType(type) || isTest(type)) continue;
      addTo(this.#classes, type.symbol.name.toLowerCase(), type);
      for (const method of membersIn(type).filter(isCallable)) addTo(this.#methods, method.symbol.name, method);
    }
  }

  /** The class that the receiver of `site` likely has. */
  receiverOf(site: Expression): Type | undefined {
    const { name, scope } = site;
    if (COMMON.test(name)) return undefined;
    const word = nameOf(site.receiver!).replaceAll("_", "").toLowerCase();
    const isNear = ({ file }: Declared): boolean => file.repository === scope.file.repository;
    const only = (types: readonly Declared[]): Type | undefined =>
      types.length === 1 ? { ...ownType(types[0]!), isGuessed: true } : undefined;
    // `host.verify()` is likely a `Host`'s.
    const namesakes = (this.#classes.get(word) ?? []).slice(0, MAX_NAMESAKES).filter((type) =>
      isNear(type) && (this.#resolver.members.find(ownType(type), name).length > 0 || this.#isStored(type, name))
    );
    if (namesakes.length > 0 || site.use!.form !== "call" || !name.includes("_")) {
      return only(closestTo(scope.file, namesakes));
    }
    const owners = this.#rootsOf(name).filter((method) => isNear(method) && takes(method, site.use!)).map(({ owner }) =>
      owner!
    );
    const fitting = owners.filter(({ symbol }) => word.length > 2 && symbol.name.toLowerCase().endsWith(word));
    const abstract = owners.filter((owner) => owner.members!.get(name)![0]!.symbol.modifiers?.includes("abstract"));
    return only(fitting) ?? (isDistinctive(name) ? only(owners) ?? only(abstract) : undefined);
  }

  /** Whether a subclass of the project's may override a method of a library's class. */
  mayOverride(library: string, name: string): boolean {
    const root = library.split(/[._]/, 1)[0]!;
    return name.includes("_") &&
      this.#rootsOf(name).some(({ owner }) => libraryBase(this.#resolver, ownType(owner!))?.library?.startsWith(root));
  }

  #isStored(type: Declared, method: string): boolean {
    return /^(save|delete)$/.test(method) && libraryBase(this.#resolver, ownType(type), /\.Model$|User$/) !== undefined;
  }

  /** The methods of a name that override none. */
  #rootsOf(name: string): Declared[] {
    return this.#roots.getOrInsertComputed(name, () =>
      (this.#methods.get(name) ?? []).slice(0, MAX_NAMESAKES)
        .filter(({ owner }) =>
          this.#resolver.members.find(ownType(owner!), name).every(({ declared }) => declared.owner === owner)
        ));
  }
}

function takes({ symbol: { parameters = [] } }: Declared, { arguments: given = [], named = [] }: Use): boolean {
  const required = parameters.filter(({ rest, value, type }) => !rest && value === undefined && type !== "dict").length;
  const isSpread = named.some(([name]) => name === "**") || given.some((value) => has(value, "elementOf"));
  return (isSpread || given.length + named.length >= required) &&
    (given.length <= parameters.length || parameters.some(({ rest }) => rest));
}
