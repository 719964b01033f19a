/** Follows a value back to where it was made, through parameters, fields, lists and the results of functions. */

import { has, type Value } from "../outline.ts";
import type { Expression } from "./expression.ts";
import { addTo, type Declared, isCallable, isData, isTest } from "./program.ts";
import type { Resolver } from "./resolver.ts";

/** Values can be built from each other without end. */
const MAX_VISITS = 3_000;
const MAX_DEPTH = 60;

/** The same for every expression that is one place in the code. */
export function placeOf(expression: Expression): string {
  const { scope, value } = expression.direct;
  return `${scope.id} ${has(value, "arity") ? value.body : JSON.stringify(value)}`;
}

/** Where `Expression.evaluated` wants one certain value, this gives every value that may arrive. */
export class Flow {
  readonly #resolver: Resolver;
  /** By language and name, then by field. */
  readonly #assignments = new Map<string, Map<Declared, Expression[]>>();
  readonly #initializers = new Map<string, Map<string, [creation: Expression, value: Value][]>>();
  readonly #additions = new Map<string, Map<Declared, Expression[]>>();
  readonly #valueCalls = new Map<string, Map<Declared, Expression[]>>();
  readonly #implementations = new Map<Declared, Declared[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** What the program assigns to a field or variable anywhere outside tests, also by a named argument of a creation. */
  assignedTo(data: Declared): readonly Expression[] {
    const { language } = data.file.outline;
    const { name } = data.symbol;
    const key = `${language} ${name}`;
    let byField = this.#assignments.get(key);
    if (!byField) {
      this.#assignments.set(key, byField = new Map());
      for (const write of this.#resolver.uses.find([language], "write", [name])) {
        const { target } = write;
        if (target && !isTest(write.scope)) addTo(byField, target, write.argument(0) ?? write.sibling(null));
      }
      for (const [creation, value] of this.#initializersIn(language).get(name) ?? []) {
        if (creation.meaning.relation !== "creates" || creation.target?.symbol.kind === "constructor") continue;
        const [field] = this.#resolver.members.find(creation.type, name, isData);
        if (field) addTo(byField, field.declared, creation.sibling(value));
      }
    }
    return byField.get(data) ?? [];
  }

  /** All that a field or variable is given, from its initial value on. */
  valuesOf(data: Declared): Expression[] {
    const initial = data.symbol.value === undefined ? [] : [this.#resolver.expression(data.symbol.value, data)];
    return [...initial, ...this.assignedTo(data), ...this.#additionsIn(data.file.outline.language).get(data) ?? []];
  }

  /** The calls of a function outside tests: by its name, or else as a value that was passed around. */
  callersOf(callable: Declared): readonly Expression[] {
    const named = this.#resolver.uses.callsOf(callable).filter(({ scope }) => !isTest(scope));
    return named.length > 0 ? named : this.#valueCallsIn(callable.file.outline.language).get(callable) ?? [];
  }

  /** The methods that may run for a call of `method`: those that override it, or else itself. */
  implementationsOf(method: Declared): readonly Declared[] {
    const { program } = this.#resolver;
    if (this.#implementations.size === 0) {
      this.#implementations.set(method, []);
      for (const from of program.declared) {
        for (const to of isTest(from) ? [] : program.targets(from, "overrides")) addTo(this.#implementations, to, from);
      }
    }
    const found = method.symbol.modifiers?.includes("abstract") ? this.#implementations.get(method) : undefined;
    return found?.length ? found : [method];
  }

  /**
   * The literals, creations, libraries' calls, functions and classes that a value may be. What cannot be followed
   * further, such as a parameter that nothing passes, is its own source. So is whatever `stopsAt` accepts.
   */
  sourcesOf(start: Expression, stopsAt?: (part: Expression) => boolean): Expression[] {
    const open = new Set<string>();
    let visits = 0;
    const sources = (expression: Expression): Expression[] => {
      const current = expression.direct;
      if (current.value === null || ++visits > MAX_VISITS) return [];
      if (stopsAt?.(current) || open.size > MAX_DEPTH) return [current];
      const place = has(current.value, "anyOf") ? `${visits}` : placeOf(current);
      if (open.has(place)) return [];
      open.add(place);
      const found = this.#earlier(current, sources)?.flatMap(sources) ?? [current];
      open.delete(place);
      return found;
    };
    return this.#resolver.bounded([], () => sources(start));
  }

  /** The sources of the items of a list, or of the values of a map. */
  itemsOf(list: Expression, stopsAt?: (part: Expression) => boolean): Expression[] {
    return this.sourcesOf(list.sibling({ elementOf: list.value }), stopsAt);
  }

  /** One step back, or undefined at a source. */
  #earlier(current: Expression, sources: (part: Expression) => Expression[]): readonly Expression[] | undefined {
    const { value, scope } = current;
    if (has(value, "anyOf")) return value.anyOf.map((each) => current.sibling(each));
    if (has(value, "elementOf")) {
      return sources(current.sibling(value.elementOf)).flatMap((container) => elementsIn(container, value.position));
    }
    if (has(value, "parameter")) {
      const calls = this.callersOf(scope);
      if (calls.length === 0) return undefined;
      if (!scope.symbol.parameters![value.parameter]!.rest) return calls.map((call) => current.calledFrom(call));
      return calls.map((call) => call.sibling({ items: call.use!.arguments?.slice(value.parameter) ?? [] }));
    }
    const { target, use } = current;
    if (!use || use.form === "write") return undefined;
    if (!target) {
      const key = /^(get|__getitem__)$/.test(use.name) ? use.arguments?.[0] : undefined;
      const entries = typeof key === "string" && current.receiver
        ? sources(current.receiver).flatMap((each) => each.entry(key) ?? [])
        : [];
      if (entries.length > 0) return entries;
      const evaluated = this.#resolver.scopingOf(scope)?.evaluate?.(current);
      return evaluated && [evaluated];
    }
    if (use.form === "call") {
      const bodies = isCallable(target)
        ? this.implementationsOf(target).filter(({ symbol }) => symbol.value !== undefined)
        : [];
      const results = bodies.map((body) => this.#resolver.expression(body.symbol.value!, body).calledFrom(current));
      return results.length > 0 ? results : undefined;
    }
    const values = isData(target) ? this.valuesOf(target) : [];
    return values.length > 0 ? values : undefined;
  }

  /** What `append` and `extend` add to the lists in fields and variables, each as a list. */
  #additionsIn(language: string): Map<Declared, Expression[]> {
    let found = this.#additions.get(language);
    if (found) return found;
    this.#additions.set(language, found = new Map());
    for (const call of this.#resolver.uses.find([language], "call", ["append", "extend", "insert"])) {
      const [list, added = null] = [call.receiver?.target, call.use!.arguments?.at(-1)];
      if (list && !isTest(call.scope)) {
        addTo(found, list, call.sibling(call.name === "extend" ? added : { items: [added] }));
      }
    }
    return found;
  }

  #initializersIn(language: string): Map<string, [Expression, Value][]> {
    return this.#initializers.getOrInsertComputed(language, () => {
      const found = new Map<string, [Expression, Value][]>();
      for (const declared of this.#resolver.program.filesIn(language).flatMap((file) => file.declared)) {
        if (isTest(declared)) continue;
        declared.symbol.uses?.forEach(({ form, named = [] }, index) => {
          if (form === "annotation") return;
          for (const [name, value] of named) addTo(found, name, [this.#resolver.expression(index, declared), value]);
        });
      }
      return found;
    });
  }

  #valueCallsIn(language: string): Map<Declared, Expression[]> {
    let found = this.#valueCalls.get(language);
    if (found) return found;
    this.#valueCalls.set(language, found = new Map());
    for (const call of this.#resolver.uses.find([language], "call", [""])) {
      if (isTest(call.scope) || !call.use!.arguments) continue;
      const called = this.sourcesOf(call.receiver!).filter(({ use }) => use?.form !== "call");
      for (const target of new Set(called.map(({ target }) => target))) if (target) addTo(found, target, call);
    }
    return found;
  }
}

/** A library's call stands for its first result, and for whatever is taken from it. */
function elementsIn(container: Expression, position: number | undefined): Expression[] {
  const { value } = container;
  if (has(value, "entries")) return value.entries.map(([, item]) => container.sibling(item));
  if (has(value, "parts")) return value.parts.map((list) => container.sibling({ elementOf: list }));
  if (!has(value, "items")) return position ? [] : [container];
  return (position === undefined ? value.items : value.items.slice(position, position + 1))
    .map((item) => container.sibling(item));
}
