/** A value in its place in the program. Frameworks read code through this, and never see a syntax tree. */

import { has, type Use, type Value } from "../outline.ts";
import type { Certainty, Relation } from "../structure/columns.ts";
import { entriesOf, evaluate, originsOf, type TextRule, textsOf, UNKNOWN_TEXT } from "./evaluate.ts";
import { type Meaning, UNRESOLVED } from "./meanings.ts";
import { asMember } from "./members.ts";
import type { Declared } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { elementOf, type Type } from "./types.ts";
import { simpleName } from "./use_names.ts";

const MAX_CHAIN = 200;

export class Expression {
  readonly resolver: Resolver;
  readonly value: Value;
  /** The symbol whose code holds it. */
  readonly scope: Declared;
  /** The call that gives the parameters of `scope` their values, if one is being followed. */
  readonly caller: Expression | undefined;

  constructor(resolver: Resolver, value: Value, scope: Declared, caller?: Expression) {
    this.resolver = resolver;
    this.value = value;
    this.scope = scope;
    this.caller = caller;
  }

  /** Another value of the same symbol. */
  sibling(value: Value): Expression {
    return new Expression(this.resolver, value, this.scope, this.caller);
  }

  /** The same code as one call of its function runs it. */
  calledFrom(caller: Expression): Expression {
    return new Expression(this.resolver, this.value, this.scope, caller);
  }

  /** What it is without the local variables, casts and passed parameters on the way. */
  get direct(): Expression {
    let current = typeof this.value === "object" ? this.#unwrapped() : undefined;
    if (!current) return this;
    for (let steps = 1; steps < MAX_CHAIN; steps++) {
      const next: Expression | undefined = current.#unwrapped();
      if (!next) break;
      current = next;
    }
    return current;
  }

  #unwrapped(): Expression | undefined {
    const { value, scope, caller } = this;
    if (typeof value !== "object" || value === null) return undefined;
    if (has(value, "local")) return this.sibling(scope.symbol.locals![value.local]!.value ?? null);
    if (has(value, "cast")) return this.sibling(value.cast);
    if (has(value, "outer")) return this.resolver.expression(value.outer, scope.parent!);
    if (!caller || !has(value, "parameter")) return undefined;
    const { name, value: fallback } = scope.symbol.parameters![value.parameter]!;
    return caller.argument(value.parameter, name) ?? this.sibling(fallback ?? null);
  }

  /** The call, name or annotation that it is, if it is one. */
  get use(): Use | undefined {
    const { value, scope } = typeof this.value === "number" ? this : this.direct;
    return typeof value === "number" ? scope.symbol.uses![value] : undefined;
  }

  /** The name of its use, or "". */
  get name(): string {
    const { use } = this;
    return use ? simpleName(use) : "";
  }

  /** Its names from the root on, such as "app.router.get". Calls on the way count as names. */
  get path(): string {
    const { receiver, name, direct: { value } } = this;
    return has(value, "self") ? value.self : receiver ? `${receiver.path}.${name}` : name;
  }

  get line(): number {
    return this.use?.line ?? this.scope.symbol.line;
  }

  get receiver(): Expression | undefined {
    const { direct } = this;
    const on = direct.use?.on;
    return on === undefined ? undefined : direct.sibling(on);
  }

  get arguments(): Expression[] {
    const { direct } = this;
    return direct.use?.arguments?.map((value) => direct.sibling(value)) ?? [];
  }

  /** The argument with one of these names, or else the one at `position`. Pass -1 for names alone. */
  argument(position: number, ...names: string[]): Expression | undefined {
    const { direct } = this;
    const named = direct.use?.named?.find(([name]) => names.includes(name));
    const value = named ? named[1] : direct.use?.arguments?.[position];
    return value === undefined ? undefined : direct.sibling(value);
  }

  get typeArguments(): Type[] {
    return this.use?.typeArguments?.map((written) => this.resolver.types.resolve(written, this.direct.scope)) ?? [];
  }

  /** The declared type where there is one, and else the inferred one. */
  get type(): Type {
    const type = this.resolver.typeOf(this.value, this.scope);
    if (type.name || !this.caller) return type;
    const { value, scope } = this.direct;
    return this.resolver.typeOf(value, scope);
  }

  /** The class that `Order.class` names, or else its own type. */
  get namedType(): Type {
    const { type } = this;
    return type.name === "Class" ? elementOf(type) : type;
  }

  get meaning(): Meaning {
    const { value, scope } = this.direct;
    return typeof value === "number" ? this.resolver.meaningOf(value, scope) : UNRESOLVED;
  }

  /** The symbol that it names, calls or declares on the spot. */
  get target(): Declared | undefined {
    const { value, scope } = this.direct;
    if (has(value, "symbol")) return scope.file.declared[value.symbol];
    if (has(value, "classOf")) return this.namedType.declared;
    return this.meaning.targets[0]?.declared;
  }

  /** Links this use to other symbols than the language would, as a framework's dispatch does. */
  retarget(targets: readonly Declared[], relation: Relation, certainty: Certainty = "resolved", type?: Type): void {
    const { value, scope } = this.direct;
    if (typeof value !== "number") return;
    const result = type ? (): Type => type : this.meaning.result;
    this.resolver.correct(value, scope, {
      targets: targets.map(asMember),
      relation,
      certainty,
      isForeign: true,
      result,
    });
  }

  /** What it comes to, through constants, fields, properties and the results of functions. */
  get evaluated(): Expression {
    return evaluate(this);
  }

  /** The texts that it may be, each unknown part as "{}". `rule` may supply the text of a part. */
  texts(rule?: TextRule): string[] {
    return textsOf(this, rule);
  }

  /** Its first text, with each unknown part as "{}". */
  get text(): string {
    return this.texts()[0] ?? UNKNOWN_TEXT;
  }

  /** Its text if all of it is known. */
  get constant(): string | undefined {
    const texts = this.texts();
    return texts.length === 1 && !texts[0]!.includes(UNKNOWN_TEXT) ? texts[0] : undefined;
  }

  /** A list's items. Anything else is a list of itself, as in an annotation. */
  get items(): Expression[] {
    const list = this.evaluated;
    return has(list.value, "items") ? list.value.items.map((item) => list.sibling(item)) : [this];
  }

  /** The entries of an object or dictionary, or the named arguments of a call. */
  get entries(): [key: string, value: Expression][] {
    return entriesOf(this);
  }

  entry(...keys: string[]): Expression | undefined {
    return entriesOf(this, keys).at(-1)?.[1];
  }

  /** What it may be: each branch of a condition, and for a parameter what each caller passes. */
  get origins(): Expression[] {
    return originsOf(this);
  }

  /** For a lambda: the uses in it. */
  get body(): Expression[] {
    const { direct } = this;
    if (!has(direct.value, "arity")) return [];
    const [first, end] = direct.value.body;
    return Array.from({ length: end - first }, (_, index) => direct.sibling(first + index));
  }

  /** The call whose lambda holds this use. */
  get enclosing(): Expression | undefined {
    const inside = this.use?.inside;
    return inside === undefined ? undefined : this.direct.sibling(inside);
  }

  /** This use and its receivers, back to the start of the chain: `c()`, `b()`, `a` for `a.b().c()`. */
  get receivers(): Expression[] {
    const chain: Expression[] = [this];
    for (let next = this.receiver; next && chain.length < MAX_CHAIN; next = next.receiver) chain.push(next);
    return chain;
  }

  /** The uses that are made on its result, then on theirs, also through local variables. */
  get continuations(): Expression[] {
    const { direct } = this;
    if (typeof direct.value !== "number") return [];
    const { asReceiver } = this.resolver.uses.takersOf(direct.scope);
    const reached = new Set([direct.value]);
    for (const use of reached) for (const taker of asReceiver.get(use) ?? []) reached.add(taker);
    return [...reached].slice(1).map((use) => direct.sibling(use));
  }

  /** The uses that take its result as an argument. */
  get takers(): Expression[] {
    const { direct } = this;
    if (typeof direct.value !== "number") return [];
    return this.resolver.uses.takersOf(direct.scope).asArgument.get(direct.value)?.map((use) => direct.sibling(use)) ??
      [];
  }
}
