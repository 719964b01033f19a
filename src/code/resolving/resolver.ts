/** Tells what the uses and values of a program mean, each by the rules of its own language. Answers are lazy. */

import { LANGUAGES } from "../languages/table.ts";
import { hasModifier, type Value } from "../outline.ts";
import { Expression } from "./expression.ts";
import { type Meaning, resolveUse, UNRESOLVED } from "./meanings.ts";
import { asMember, Members } from "./members.ts";
import { bindCall, parameterAt } from "./overloads.ts";
import { type Declared, membersIn, type Program } from "./program.ts";
import type { Scoping } from "./scoping.ts";
import { elementOf, lambdaType, libraryType, ownType, selfOf, type Type, Types, unionOf, UNKNOWN } from "./types.ts";
import { UseIndex } from "./use_index.ts";

/** What is known so far of one symbol's uses and locals, by their numbers. */
interface Answers {
  meanings: (Meaning | undefined)[];
  results: (Type | undefined)[];
  locals: (Type | undefined)[];
}

/** Inference follows chains of any length through the program, and the stack is finite. */
const MAX_DEPTH = 150;
/** Values that are built from each other can take a question exponential time. A program full of those gets less. */
const MAX_STEPS = 20_000;
const FEW_STEPS = 500;
const MOST_HARD_QUESTIONS = 100;
const MAX_ITEMS = 16;
const STRING = libraryType("String");

export class Resolver {
  readonly program: Program;
  readonly types: Types = new Types(this);
  readonly members: Members = new Members(this);
  readonly uses: UseIndex = new UseIndex(this);
  readonly #scopings = new Map<string, Scoping>();
  readonly #answers: (Answers | undefined)[];
  readonly #corrections = new Map<Declared, Map<number, Meaning>>();
  readonly #constructors = new Map<Declared, Declared[]>();
  readonly #shared = new Map<unknown, unknown>();
  #depth = 0;
  #stepsLeft = 0;
  #hardQuestions = 0;

  private constructor(program: Program) {
    this.program = program;
    this.#answers = new Array(program.declared.length).fill(undefined);
  }

  static async open(program: Program): Promise<Resolver> {
    const resolver = new Resolver(program);
    for (const { name, scoping } of LANGUAGES) {
      if (scoping && program.filesIn(name).length > 0) resolver.#scopings.set(name, await scoping(resolver));
    }
    return resolver;
  }

  get scopings(): Scoping[] {
    return [...new Set(this.#scopings.values())];
  }

  scopingOf({ language }: Declared): Scoping | undefined {
    return this.#scopings.get(language);
  }

  /** The one instance of an index that several languages or frameworks need. */
  shared<Index>(Class: new (resolver: Resolver) => Index): Index {
    return this.#shared.getOrInsertComputed(Class, () => new Class(this)) as Index;
  }

  expression(value: Value, scope: Declared): Expression {
    return new Expression(this, value, scope);
  }

  /** The result of `work`, or `fallback` where one question has taken inference too deep or too far. */
  bounded<Result>(fallback: Result, work: () => Result): Result {
    if (this.#depth === 0) this.#stepsLeft = this.#hardQuestions < MOST_HARD_QUESTIONS ? MAX_STEPS : FEW_STEPS;
    if (this.#stepsLeft-- === 0) this.#hardQuestions++;
    if (this.#depth >= MAX_DEPTH || this.#stepsLeft < 0) return fallback;
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  meaningOf(use: number, scope: Declared): Meaning {
    const { meanings } = this.#answersOf(scope);
    const known = meanings[use] ?? this.#corrections.get(scope)?.get(use);
    if (known || !this.scopingOf(scope)) return known ?? UNRESOLVED;
    meanings[use] = UNRESOLVED;
    return (meanings[use] = this.bounded(undefined, () => resolveUse(this.expression(use, scope)))) ?? UNRESOLVED;
  }

  /** Replaces the meaning of a use, where a framework knows better than the language. */
  correct(use: number, scope: Declared, meaning: Meaning): void {
    this.#corrections.getOrInsertComputed(scope, () => new Map()).set(use, meaning);
    this.forget(scope);
  }

  /** Frees what is known of a symbol's uses. It is worked out again if it is needed. */
  forget(scope: Declared): void {
    this.#answers[scope.id] = undefined;
  }

  constructorsOf(type: Declared): readonly Declared[] {
    return this.#constructors.getOrInsertComputed(
      type,
      () => membersIn(type).filter(({ symbol }) => symbol.kind === "constructor"),
    );
  }

  typeOf(value: Value | undefined, scope: Declared): Type {
    if (value === undefined || value === null) return UNKNOWN;
    if (typeof value === "string") return STRING;
    if (typeof value === "number") {
      const { results } = this.#answersOf(scope);
      return results[value] ?? this.#cached(results, value, () => this.meaningOf(value, scope).result());
    }
    if ("local" in value) {
      const { type, value: initial } = scope.symbol.locals![value.local]!;
      if (type) return this.types.resolve(type, scope);
      return this.#cached(this.#answersOf(scope).locals, value.local, () => this.typeOf(initial, scope));
    }
    if ("parameter" in value) return this.#parameterType(scope, value.parameter);
    if ("self" in value) return this.#selfType(value.self, scope);
    if ("type" in value) return this.types.resolve(value.type, scope);
    if ("parts" in value) {
      return value.parts.some((part) => typeof part === "string") ? STRING : this.typeOf(value.parts[0], scope);
    }
    if ("outer" in value) return this.typeOf(value.outer, scope.parent!);
    if ("anyOf" in value) return unionOf(value.anyOf.map((each) => this.typeOf(each, scope)));
    if ("classOf" in value) return libraryType("Class", this.typeOf(value.classOf, scope));
    if ("items" in value) {
      return this.#listType(value.items.slice(0, MAX_ITEMS).map((item) => this.typeOf(item, scope)));
    }
    if ("entries" in value) return { name: "{}", arguments: [], literal: this.expression(value, scope) };
    if ("symbol" in value) return this.members.typeOf(asMember(scope.file.declared[value.symbol]!));
    if ("lambdaOf" in value) return this.#lambdaParameter(value.lambdaOf, value.argument, value.position, scope);
    if ("arity" in value) {
      const result = value.returning === undefined ? libraryType("void") : this.typeOf(value.returning, scope);
      return lambdaType(result, value.arity);
    }
    return this.#elementType(this.typeOf(value.elementOf, scope), value.position);
  }

  #answersOf(scope: Declared): Answers {
    return this.#answers[scope.id] ??= { meanings: [], results: [], locals: [] };
  }

  /** A value that depends on itself is unknown. */
  #cached(types: (Type | undefined)[], index: number, work: () => Type): Type {
    if (types[index]) return types[index];
    types[index] = UNKNOWN;
    return (types[index] = this.bounded(undefined, work)) ?? UNKNOWN;
  }

  #parameterType(scope: Declared, position: number): Type {
    const { type, rest } = scope.symbol.parameters![position]!;
    if (!type) return this.bounded(undefined, () => this.scopingOf(scope)?.parameterType?.(scope, position)) ?? UNKNOWN;
    return rest ? libraryType("[]", this.types.resolve(type, scope)) : this.types.resolve(type, scope);
  }

  #selfType(word: "this" | "super", scope: Declared): Type {
    const self = selfOf(scope);
    if (!self) return UNKNOWN;
    return word === "this"
      ? { ...ownType(self), isSelf: true }
      : this.types.lineage(ownType(self))[1] ?? libraryType("Base");
  }

  /** A list of several classes holds what they all inherit from, or else any of them. */
  #listType(items: Type[]): Type {
    const own = items.filter(({ declared }) => declared);
    const shared = own[0] &&
      this.types.lineage(own[0]).find(({ declared }) =>
        declared && own.every((item) => this.types.lineage(item).some((ancestor) => ancestor.declared === declared))
      );
    return { ...libraryType("[]", shared ?? unionOf(items)), items };
  }

  #elementType(container: Type, position: number | undefined): Type {
    const item = position === undefined ? undefined : container.items?.[position];
    if (item) return item;
    if (position !== undefined && /^tuple$/i.test(container.name)) return container.arguments[position] ?? UNKNOWN;
    return elementOf(this.types.lineage(container).find((type) => type.arguments.length > 0) ?? UNKNOWN);
  }

  #lambdaParameter(call: number, argument: number, position: number, scope: Declared): Type {
    const [method] = this.meaningOf(call, scope).targets;
    if (!method?.declared.symbol.parameters) {
      return this.scopingOf(scope)?.lambdaParameter?.(this.expression(call, scope), argument, position) ?? UNKNOWN;
    }
    const bindings = bindCall(this, method, scope.symbol.uses![call]!, scope, false);
    const parameters = this.members.parametersOf(method, bindings);
    const declared = parameters[parameterAt(method.declared, scope.symbol.uses![call]!, argument)] ??
      parameters.at(-1) ?? UNKNOWN;
    const wanted = /^(\[\]|Expression)$/.test(declared.name) ? elementOf(declared) : declared;
    if (!wanted.declared) return wanted.arguments[position] ?? wanted.arguments[0] ?? UNKNOWN;
    const single = membersIn(wanted.declared).find(({ symbol }) => hasModifier(symbol, "abstract"));
    return (single && this.members.parametersOf({ declared: single, owner: wanted })[position]) ?? UNKNOWN;
  }
}
