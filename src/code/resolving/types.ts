/** Which type a written one means, what it inherits, and what its type variables stand for. */

import type { WrittenType } from "../outline.ts";
import type { Expression } from "./expression.ts";
import { type Declared, isData, isType } from "./program.ts";
import type { Resolver } from "./resolver.ts";

/** A class, a module or a function stands for itself: its name has the same type as its instances. */
export interface Type {
  /** Without the package. Empty if unknown. An array is "[]", and a function "->", with its result as the argument. */
  name: string;
  /** Absent for a library's type. */
  declared?: Declared;
  /** For a library's type, where the language tells: its package or module, as the code imports it. */
  library?: string;
  arguments: readonly Type[];
  /** For a type variable: its name. The rest then describes its bound. */
  variable?: string;
  /** For a lambda: how many parameters it has. */
  arity?: number;
  /** For a list or tuple that is written out: its first items. */
  items?: readonly Type[];
  /** For an object literal: the literal. */
  literal?: Expression;
  /** The other types that it may have instead. */
  alternatives?: readonly Type[];
  /** It stands for the type of the receiver, which may be a subclass. */
  isSelf?: true;
  /** It comes from a convention and not from a declaration, so what is found through it is a guess. */
  isGuessed?: true;
}

export type Bindings = ReadonlyMap<string, Type>;

const NO_BINDINGS: Bindings = new Map();

const NO_TYPES: readonly Type[] = [];
export const UNKNOWN: Type = { name: "", arguments: NO_TYPES };

const MAX_TYPE_TOKENS = 200;
const MAX_ALTERNATIVES = 4;
const MAX_ANCESTORS = 100;
const TYPE_TOKEN = /[\p{L}\p{N}_$.]*[\p{L}\p{N}_$]|[<>,[\]|]/gu;
const VARIANCE = new Set(["extends", "super", "in", "out", "readonly"]);
const NO_VALUE = /^(null|undefined|None|void|false)$/;

export function libraryType(name: string, ...typeArguments: Type[]): Type {
  return { name, arguments: typeArguments };
}

export function lambdaType(result: Type, arity: number): Type {
  return { name: "->", arguments: [result], arity };
}

/** The type of `this` in a class, or of a module's name. */
export function ownType(declared: Declared): Type {
  return declared.ownType ??= { name: declared.symbol.name, declared, arguments: NO_TYPES };
}

/** What iterating gives; for a map, its values. */
export function elementOf(type: Type): Type {
  return type.arguments.at(-1) ?? UNKNOWN;
}

/** One of several types. The project's own come first. */
export function unionOf(types: readonly Type[]): Type {
  const all = types.some((type) => type.alternatives)
    ? types.flatMap((type) => [type, ...type.alternatives ?? []])
    : types;
  const known = all.filter(({ name }) => name && !NO_VALUE.test(name));
  if (known.length < 2) return known[0] ?? UNKNOWN;
  const own = [...new Map(known.filter(({ declared }) => declared).map((type) => [type.declared, type])).values()];
  if (own.length > 1) return { ...own[0]!, alternatives: own.slice(1, MAX_ALTERNATIVES) };
  return own[0] ?? known.find((type) => type.literal || type.arguments.length > 0) ?? known[0] ?? UNKNOWN;
}

/** The project's types in a type and its arguments, outermost first. */
export function declaredIn(type: Type): Declared[] {
  if (type.arguments.length === 0 && !type.alternatives) return type.declared ? [type.declared] : [];
  const found: Declared[] = [];
  const visit = (each: Type): void => {
    if (each.declared) found.push(each.declared);
    each.arguments.forEach(visit);
    each.alternatives?.forEach(visit);
  };
  visit(type);
  return found;
}

export function variablesOf({ symbol }: Declared): string[] {
  return symbol.typeParameters?.map((parameter) => parameter.split(" ")[0]!) ?? [];
}

export function bindingsOf(type: Type): Bindings {
  if (type.arguments.length === 0 || !type.declared?.symbol.typeParameters) return NO_BINDINGS;
  const bindings = new Map<string, Type>();
  variablesOf(type.declared).forEach((name, index) => {
    if (type.arguments[index]?.name) bindings.set(name, type.arguments[index]);
  });
  return bindings;
}

export function substitute(type: Type, bindings: Bindings): Type {
  if (bindings.size === 0) return type;
  if (type.variable) return bindings.get(type.variable) ?? type;
  if (type.arguments.length === 0) return type;
  return { ...type, arguments: type.arguments.map((argument) => substitute(argument, bindings)) };
}

/** What `this` means in the code of `scope`: the nearest class, component, or object with methods. */
export function selfOf(scope: Declared): Declared | undefined {
  for (let owner: Declared | undefined = scope; owner; owner = owner.owner) {
    const { kind } = owner;
    if (isType(owner) || kind === "component" || kind === "module" || (kind === "variable" && owner.members)) {
      return owner;
    }
  }
}

function tokensOf(written: WrittenType): string[] {
  return written.replace(/@[\w.]+/g, "").match(TYPE_TOKEN)?.slice(0, MAX_TYPE_TOKENS).reverse() ?? [];
}

function opens(token: string | undefined): boolean {
  return token === "<" || token === "[";
}

/** The end of the text closes all that is open. */
function closes(token: string | undefined): boolean {
  return token === undefined || token === ">" || token === "]";
}

export class Types {
  readonly #resolver: Resolver;
  /** Both by the number of a symbol. */
  readonly #resolved: (Map<WrittenType, Type> | undefined)[];
  readonly #ancestors: (readonly Type[] | undefined)[];
  /** Reversed. */
  readonly #tokens = new Map<WrittenType, string[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#resolved = new Array(resolver.program.declared.length).fill(undefined);
    this.#ancestors = new Array(resolver.program.declared.length).fill(undefined);
  }

  /** The type that `written` means in the code of `scope`. */
  resolve(written: WrittenType | undefined, scope: Declared): Type {
    if (!written) return UNKNOWN;
    // Members that declare no type of their own see the same names as their parent, and share its cache.
    const isOwnScope = isType(scope) || scope.members || scope.symbol.typeParameters || scope.owner !== scope.parent;
    const owner = isOwnScope ? scope : scope.parent ?? scope;
    const known = this.#resolved[owner.id] ??= new Map<WrittenType, Type>();
    let type = known.get(written);
    if (type) return type;
    // A bound may mention its own variable, as in `T extends Comparable<T>`.
    known.set(written, UNKNOWN);
    type = /^\w+$/.test(written)
      ? this.#named(written, owner)
      : this.#union(this.#tokens.getOrInsertComputed(written, tokensOf).slice(), owner);
    known.set(written, type);
    return type;
  }

  /** What a type directly inherits from. An object with methods inherits from its declared type or its value. */
  supertypesOf(declared: Declared): Type[] {
    const resolver = this.#resolver;
    return resolver.scopingOf(declared)?.supertypesOf?.(declared) ?? this.writtenSupertypes(declared);
  }

  writtenSupertypes(declared: Declared): Type[] {
    const written = declared.symbol.supertypes?.map((supertype) => this.resolve(supertype, declared)) ?? [];
    return isData(declared) ? [...written, this.#resolver.members.declaredType(declared)] : written;
  }

  /** A type and all that it inherits from, nearest first, with their type arguments filled in. */
  lineage(type: Type): Type[] {
    if (!type.declared) return [type];
    const ancestors = this.ancestorsOf(type.declared);
    if (ancestors.length === 0) return [type];
    if (type.arguments.length === 0) return [type, ...ancestors];
    const bindings = bindingsOf(type);
    return [type, ...ancestors.map((ancestor) => substitute(ancestor, bindings))];
  }

  /** The nearest of a type and its ancestors whose name matches. */
  ancestor(type: Type, name: RegExp): Type | undefined {
    return this.lineage(type).find((ancestor) => name.test(ancestor.name));
  }

  /** The library's generic type that `type` is or inherits from. */
  genericLibraryBase(type: Type): Type | undefined {
    return this.lineage(type).find((each) => !each.declared && each.arguments.length > 0);
  }

  /** The ancestors that are worked out so far. A rule for names can ask this without running in a circle. */
  knownAncestors(declared: Declared): readonly Type[] {
    return this.#ancestors[declared.id] ?? NO_TYPES;
  }

  /** Nearest first, in terms of its own type variables. */
  ancestorsOf(declared: Declared): readonly Type[] {
    return this.#ancestors[declared.id] ??= this.#findAncestors(declared);
  }

  #findAncestors(declared: Declared): readonly Type[] {
    // Broken code may inherit from itself.
    this.#ancestors[declared.id] = NO_TYPES;
    const all = this.#resolver.bounded([], () => this.supertypesOf(declared).flatMap((type) => this.lineage(type)));
    if (all.length === 0) return NO_TYPES;
    const seen = new Set<unknown>([declared, ""]);
    // A base that two supertypes share comes after both.
    return all.toReversed().filter((type) => seen.size < seen.add(type.declared ?? type.name).size).reverse()
      .slice(0, MAX_ANCESTORS);
  }

  /** Takes a type and its alternatives off the end of `tokens`, which are reversed. */
  #union(tokens: string[], scope: Declared): Type {
    const types = [this.#single(tokens, scope)];
    while (tokens.at(-1) === "|") {
      tokens.pop();
      types.push(this.#single(tokens, scope));
    }
    return types.length === 1 ? types[0]! : unionOf(types);
  }

  #single(tokens: string[], scope: Declared): Type {
    while (VARIANCE.has(tokens.at(-1)!)) tokens.pop();
    if (closes(tokens.at(-1)) || tokens.at(-1) === "," || tokens.at(-1) === "|") return UNKNOWN;
    const name = opens(tokens.at(-1)) ? undefined : tokens.pop();
    let type = name ? this.#named(name, scope) : libraryType("Tuple");
    while (opens(tokens.at(-1))) {
      const isArray = tokens.at(-1) === "[" && tokens.at(-2) === "]";
      const typeArguments: Type[] = [];
      while (!closes(tokens.pop())) {
        if (!closes(tokens.at(-1))) typeArguments.push(this.#union(tokens, scope));
      }
      // In C#, `Result` and `Result<T>` are two types.
      if (name && !isArray && type.declared) type = this.#named(name, scope, typeArguments.length);
      type = isArray ? libraryType("[]", type) : { ...type, arguments: typeArguments.slice() };
      const isWrapper = !type.declared && this.#resolver.scopingOf(scope)?.transparentTypes?.test(type.name);
      if (isWrapper) type = type.arguments[0] ?? UNKNOWN;
    }
    return type;
  }

  #named(name: string, scope: Declared, arity?: number): Type {
    if (name === "this") {
      const self = selfOf(scope);
      return self ? { ...ownType(self), isSelf: true } : UNKNOWN;
    }
    for (let owner: Declared | undefined = scope; owner; owner = owner.owner) {
      const index = owner.symbol.typeParameters ? variablesOf(owner).indexOf(name) : -1;
      if (index < 0) continue;
      return { ...this.resolve(owner.symbol.typeParameters![index]!.split(" extends ")[1], owner), variable: name };
    }
    const scoping = this.#resolver.scopingOf(scope);
    const declared = scoping?.findType(name, scope, arity);
    if (declared) return ownType(declared);
    return scoping?.libraryType?.(name, scope) ?? libraryType(name.slice(name.lastIndexOf(".") + 1));
  }
}
