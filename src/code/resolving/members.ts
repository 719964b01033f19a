/** Finds a field or method in a type and its ancestors, and tells its type. */

import { has } from "../outline.ts";
import type { Expression } from "./expression.ts";
import { addTo, type Declared, isCallable, isData, membersIn } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { type Bindings, bindingsOf, libraryType, ownType, substitute, type Type, unionOf, UNKNOWN } from "./types.ts";

export interface Member {
  declared: Declared;
  /** The type that declares it, as the receiver sees it. */
  owner: Type;
}

export interface Accepts {
  (declared: Declared): boolean;
  /** The names of a call's argument types, to pick from a very long list of overloads without reading it. */
  signature?(): string;
}

const MAX_OVERLOADS = 64;
const NONE: readonly Declared[] = [];

/** A symbol that is found without a receiver, such as an imported function. */
export function asMember(declared: Declared): Member {
  return { declared, owner: declared.owner ? ownType(declared.owner) : UNKNOWN };
}

export function signatureOf(types: readonly Type[]): string {
  return types.map(({ name }) => name).join();
}

function anything(): boolean {
  return true;
}

function ownedBy(owner: Type, members: readonly Declared[]): Member[] {
  return members.length === 0 ? [] : members.map((declared) => ({ declared, owner }));
}

export class Members {
  readonly #resolver: Resolver;
  readonly #inferred = new Map<Declared, Type>();
  readonly #assignments = new Map<Declared, Map<string, Expression[]>>();
  readonly #bySignature = new Map<readonly Declared[], Map<string, Declared[]>>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** The members of a name, nearest first. */
  find(type: Type, name: string, accepts: Accepts = anything): Member[] {
    if (!type.declared) return [];
    const ancestors = this.#resolver.types.ancestorsOf(type.declared);
    const found = ownedBy(type, this.own(type.declared, name, accepts));
    const bindings = bindingsOf(type);
    for (let height = 0; height < ancestors.length; height++) {
      const ancestor = ancestors[height]!;
      const holder = (ancestor.variable ? substitute(ancestor, bindings) : ancestor).declared;
      const own = holder ? this.own(holder, name, accepts) : NONE;
      if (own.length > 0) { for (const member of ownedBy(substitute(ancestor, bindings), own)) found.push(member); }
    }
    return found;
  }

  /** The members of a name that a symbol has itself. */
  own(owner: Declared, name: string, accepts: Accepts): readonly Declared[] {
    const all = this.#resolver.scopingOf(owner)?.membersOf?.(owner, name) ?? owner.members?.get(name);
    if (!all) return NONE;
    if (all.length === 1) return accepts(all[0]!) ? all : NONE;
    return all.length <= MAX_OVERLOADS || !accepts.signature ? all.filter(accepts) : this.#withSignature(all, accepts);
  }

  #withSignature(all: readonly Declared[], accepts: Accepts): readonly Declared[] {
    const index = this.#bySignature.getOrInsertComputed(
      all,
      () => Map.groupBy(all, (declared) => signatureOf(this.parametersOf(asMember(declared)))),
    );
    return index.get(accepts.signature!())?.filter(accepts) ?? [];
  }

  /** The type of a member's name: a field's type, or else the class, module or function itself. */
  typeOf(member: Member): Type {
    const { declared } = member;
    if (isCallable(declared)) return { name: "->", declared, arguments: [] };
    return isData(declared) && !declared.members ? this.resultOf(member) : ownType(declared);
  }

  /** A field's type, or a function's return type. */
  resultOf({ declared, owner }: Member, bindings: Bindings = bindingsOf(owner)): Type {
    return substitute(this.declaredType(declared), bindings);
  }

  /** The type as written, or else that of its value. */
  declaredType(declared: Declared): Type {
    const resolver = this.#resolver;
    const { type, value } = declared.symbol;
    if (type || value === undefined) return resolver.types.resolve(type, declared);
    let inferred = this.#inferred.get(declared);
    if (inferred) return inferred;
    this.#inferred.set(declared, UNKNOWN);
    this.#inferred.set(declared, inferred = resolver.typeOf(value, declared));
    return inferred;
  }

  /** The last is an array if it takes any number of arguments. */
  parametersOf({ declared, owner }: Member, bindings: Bindings = bindingsOf(owner)): Type[] {
    return (declared.symbol.parameters ?? []).map(({ type, rest }) => {
      const resolved = substitute(this.#resolver.types.resolve(type, declared), bindings);
      return rest ? libraryType("[]", resolved) : resolved;
    });
  }

  /** The values that a class's own methods assign to one of its fields, as in `this.orders = orders`. */
  assignments(owner: Declared, name: string): readonly Expression[] {
    return this.#assignments.getOrInsertComputed(owner, () => this.assignmentsIn(membersIn(owner))).get(name) ?? [];
  }

  /** By name: the values that some symbols' code assigns to a bare name, or to a field of `this`. */
  assignmentsIn(scopes: readonly Declared[]): Map<string, Expression[]> {
    const found = new Map<string, Expression[]>();
    for (const scope of scopes) {
      for (const { form, name, on, arguments: values } of scope.symbol.uses ?? []) {
        const isOwn = form === "write" && (on === undefined || has(on, "self"));
        if (isOwn) addTo(found, name, this.#resolver.expression(values?.[0] ?? null, scope));
      }
    }
    return found;
  }

  /** The type of a field that declares none, by what the nearest class that assigns it puts there. */
  assignedType(receiver: Type, name: string): Type {
    for (const { declared } of this.#resolver.types.lineage(receiver)) {
      const values = declared ? this.assignments(declared, name).slice(0, MAX_OVERLOADS) : [];
      const type = unionOf(values.map((value) => value.type));
      if (type.name) return type;
    }
    return UNKNOWN;
  }
}
