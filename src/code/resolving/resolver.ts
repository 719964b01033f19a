/** Tells what the uses and values of a program mean, each by the rules of its own language. Answers are lazy. */

import { LANGUAGES } from "../languages/table.ts";
import { hasModifier, type Value } from "../outline.ts";
import { type Dependencies, noDependencies } from "./dependencies.ts";
import { Expression } from "./expression.ts";
import { type Meaning, resolveUse, UNRESOLVED } from "./meanings.ts";
import { asMember, Members } from "./members.ts";
import { bindCall, parameterAt } from "./overloads.ts";
import { type Declared, membersIn, type Program } from "./program.ts";
import type { Scoping } from "./scoping.ts";
import { type Side, sideOf } from "./sides.ts";
import { elementOf, lambdaType, libraryType, ownType, selfOf, type Type, Types, unionOf, UNKNOWN } from "./types.ts";
import { UseIndex } from "./use_index.ts";
import type { UseNames } from "./use_names.ts";

/** What is known so far of one symbol's uses and locals, by their numbers. */
interface Answers {
  meanings: (Meaning | undefined)[];
  results: (Type | undefined)[];
  locals: (Type | undefined)[] | undefined;
}

type Compound = Exclude<
  Extract<Value, object>,
  { local: unknown } | { parameter: unknown } | { self: unknown } | { type: unknown }
>;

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
  readonly types: Types;
  readonly members: Members = new Members(this);
  readonly uses: UseIndex;
  /** By symbol and use: the meanings that frameworks have given. */
  readonly corrections = new Map<Declared, Map<number, Meaning>>();
  /** The side that is being linked. */
  side: Side = "shared";
  /** Those of the pass that is running. */
  dependencies: Dependencies = noDependencies();
  /** Whether the linking of one side has looked into the code of the other. */
  hasCrossedSides = false;
  readonly #scopings = new Map<string, Scoping>();
  readonly #answers: (Answers | undefined)[];
  readonly #constructors = new Map<Declared, Declared[]>();
  readonly #shared = new Map<unknown, unknown>();
  #depth = 0;
  #stepsLeft = 0;
  #hardQuestions = 0;

  constructor(program: Program, useNames: UseNames) {
    this.program = program;
    this.types = new Types(this);
    this.uses = new UseIndex(this, useNames);
    this.#answers = new Array(program.declared.length).fill(undefined);
  }

  /** Loads the rules for those of the side's languages that the program has. */
  async loadScopings(): Promise<Scoping[]> {
    const loaded = new Set<Scoping>();
    for (const { name, scoping } of LANGUAGES) {
      if (!scoping || sideOf(name) !== this.side || !this.program.hasFilesIn(name)) continue;
      const rules = await scoping(this);
      this.#scopings.set(name, rules);
      loaded.add(rules);
      if (rules.notesDependencies) this.dependencies.languages.add(name);
    }
    return [...loaded];
  }

  scopingOf({ language, side }: Declared): Scoping | undefined {
    if (side !== this.side && side !== "shared") this.hasCrossedSides = true;
    return this.#scopings.get(language);
  }

  /** With so many hard questions, the budget that one part of the program gets may depend on the others. */
  get isStrained(): boolean {
    return 2 * this.#hardQuestions >= MOST_HARD_QUESTIONS;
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
    if (!this.#descend()) return fallback;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  #descend(): boolean {
    if (this.#depth === 0) this.#stepsLeft = this.#hardQuestions < MOST_HARD_QUESTIONS ? MAX_STEPS : FEW_STEPS;
    if (this.#stepsLeft-- === 0) this.#hardQuestions++;
    if (this.#depth >= MAX_DEPTH || this.#stepsLeft < 0) return false;
    this.#depth++;
    return true;
  }

  meaningOf(use: number, scope: Declared): Meaning {
    const { meanings } = this.#answersOf(scope);
    const known = meanings[use];
    if (known || !this.scopingOf(scope)) return known ?? UNRESOLVED;
    return this.#answer(meanings, use, scope, UNRESOLVED, findMeaning);
  }

  /** Replaces the meaning of a use, where a framework knows better than the language. */
  correct(use: number, scope: Declared, meaning: Meaning): void {
    this.corrections.getOrInsertComputed(scope, () => new Map()).set(use, meaning);
    this.forget(scope);
  }

  /** Frees what is known of a symbol's uses. It is worked out again if it is needed. */
  forget(scope: Declared): void {
    // Until a full collection, dead lists in the old generation would keep their young items alive.
    this.#answers[scope.id]?.meanings.fill(undefined);
    this.#answers[scope.id]?.results.fill(undefined);
    this.#answers[scope.id] = undefined;
  }

  constructorsOf(type: Declared): readonly Declared[] {
    return this.#constructors.getOrInsertComputed(
      type,
      () => membersIn(type).filter(({ kind }) => kind === "constructor"),
    );
  }

  typeOf(value: Value | undefined, scope: Declared): Type {
    if (value === undefined || value === null) return UNKNOWN;
    if (typeof value === "string") return STRING;
    if (typeof value === "number") {
      const { results } = this.#answersOf(scope);
      return results[value] ?? this.#answer(results, value, scope, UNKNOWN, findResult);
    }
    if ("local" in value) {
      const { type } = scope.symbol.locals![value.local]!;
      if (type) return this.types.resolve(type, scope);
      const locals = this.#answersOf(scope).locals ??= new Array(scope.symbol.locals!.length);
      return locals[value.local] ?? this.#answer(locals, value.local, scope, UNKNOWN, findLocalType);
    }
    if ("parameter" in value) return this.#parameterType(scope, value.parameter);
    if ("self" in value) return this.#selfType(value.self, scope);
    if ("type" in value) return this.types.resolve(value.type, scope);
    return this.#compoundType(value, scope);
  }

  #compoundType(value: Compound, scope: Declared): Type {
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
    const known = this.#answers[scope.id];
    if (known) return known;
    const count = scope.symbol.uses?.length ?? 0;
    const answers: Answers = { meanings: new Array(count), results: new Array(count), locals: undefined };
    const corrected = this.corrections.get(scope);
    if (corrected) { for (const [use, meaning] of corrected) answers.meanings[use] = meaning; }
    return this.#answers[scope.id] = answers;
  }

  /** Fills in one answer. What depends on itself is `unknown`, and so for now is what would go beyond the bounds. */
  #answer<Answer>(
    answers: (Answer | undefined)[],
    index: number,
    scope: Declared,
    unknown: Answer,
    find: (resolver: Resolver, index: number, scope: Declared) => Answer,
  ): Answer {
    if (!this.#descend()) {
      this.dependencies.unstable.add(scope.file.number);
      return unknown;
    }
    answers[index] = unknown;
    try {
      return answers[index] = find(this, index, scope);
    } finally {
      this.#depth--;
    }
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

function findMeaning(resolver: Resolver, use: number, scope: Declared): Meaning {
  return resolveUse(resolver.expression(use, scope));
}

function findResult(resolver: Resolver, use: number, scope: Declared): Type {
  return resolver.meaningOf(use, scope).result();
}

function findLocalType(resolver: Resolver, local: number, scope: Declared): Type {
  return resolver.typeOf(scope.symbol.locals![local]!.value, scope);
}
