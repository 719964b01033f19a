/** Follows a value to what it comes to, as far as the source shows: the text of a URL, a topic or a table's name. */

import { has, hasModifier, type Value } from "../outline.ts";
import type { Expression } from "./expression.ts";
import { type Declared, isCallable, isData, membersIn } from "./program.ts";
import { StoredValues } from "./stored_values.ts";

/** Stands for a part of a text that is not known. */
export const UNKNOWN_TEXT = "{}";

/** Supplies the text of a part that the source does not hold, such as a setting's value. */
export type TextRule = (part: Expression) => string | undefined;

const MAX_STEPS = 12;
const MAX_TEXTS = 8;
const MAX_TEXT_CHARS = 20_000;
const MAX_ORIGINS = 200;
const MAX_SPREADS = 200;
const MAX_UNINDEXED_ENTRIES = 32;
/** How many parts one question may look at, since texts and objects can be built from each other without end. */
const MAX_VISITS = 2_000;

export function evaluate(start: Expression, stopsAt?: (part: Expression) => boolean): Expression {
  let current = start.direct;
  for (let steps = 0; steps < MAX_STEPS && typeof current.value === "number" && !stopsAt?.(current); steps++) {
    const next = current.resolver.bounded(undefined, () => step(current));
    if (!next) break;
    current = next.direct;
  }
  return current;
}

/** What one use stands for. */
function step(site: Expression): Expression | undefined {
  const { resolver, target, receiver } = site;
  const use = site.use!;
  if (use.form !== "call" && use.form !== "read") return undefined;
  const field = target?.symbol.kind === "accessor" ? accessedField(target) : target;
  if (receiver && (field ? field.symbol.kind === "field" : use.form === "read")) {
    const object = receiver.evaluated;
    const hasEntries = has(object.value, "entries") || object.use?.named !== undefined;
    const own = (hasEntries ? object.entry(use.name) : undefined) ?? (field && constructorArgument(object, field));
    if (own) return own;
  }
  if (field && isData(field)) {
    return resolver.shared(StoredValues).of(field) ?? resolver.scopingOf(site.scope)?.evaluate?.(site);
  }
  if (!target) return resolver.scopingOf(site.scope)?.evaluate?.(site);
  const { value } = target.symbol;
  const returns = use.form === "call" && isCallable(target) && value !== undefined;
  return returns ? resolver.expression(value, target).calledFrom(site) : undefined;
}

export function accessedField(accessor: Declared): Declared | undefined {
  return accessor.owner?.members?.get(accessor.symbol.uses?.findLast(({ form }) => form === "read")?.name ?? "")?.find(
    isData,
  );
}

/** What a constructor's call puts in a field, as an enum's value does. */
function constructorArgument(creation: Expression, field: Declared): Expression | undefined {
  const { name } = field.symbol;
  const { target, meaning, resolver } = creation;
  if (!target || meaning.relation !== "creates" || !field.owner) return undefined;
  if (target.symbol.kind === "constructor") {
    const assigned = resolver.members.assignments(field.owner, name).find(({ scope }) => scope === target);
    const position = target.symbol.parameters?.findIndex((parameter) => parameter.name === name) ?? -1;
    return assigned?.calledFrom(creation) ?? creation.argument(position, name);
  }
  // A generated constructor takes the fields in order.
  const fields = membersIn(field.owner).filter(({ symbol }) =>
    symbol.kind === "field" && !hasModifier(symbol, "static")
  );
  return creation.argument(fields.indexOf(field), name);
}

export function textsOf(start: Expression, rule?: TextRule): string[] {
  if (typeof start.value === "string") return [start.value];
  let visits = 0;
  const texts = (expression: Expression): string[] => {
    if (++visits > MAX_VISITS) return [UNKNOWN_TEXT];
    let supplied: string | undefined;
    const current = evaluate(expression, rule && ((part) => (supplied = rule(part)) !== undefined));
    const { value, resolver } = current;
    if (supplied !== undefined) return [supplied];
    if (typeof value === "string") return [value];
    if (has(value, "literal")) return [value.literal];
    return resolver.bounded(undefined, () => {
      if (has(value, "anyOf")) {
        const all = new Set(value.anyOf.flatMap((each) => texts(current.sibling(each))));
        if (all.size > 1) all.delete(UNKNOWN_TEXT);
        return [...all].slice(0, MAX_TEXTS);
      }
      if (!has(value, "parts")) return undefined;
      const parts = value.parts.map((part) => current.sibling(part));
      const choices = parts.map(texts);
      return (value.isSum ? withNumbersAdded(parts, choices) : choices).reduce(
        (heads, tails) =>
          heads.flatMap((head) => tails.map((tail) => (head + tail).slice(0, MAX_TEXT_CHARS))).slice(0, MAX_TEXTS),
        [""],
      );
    }) ?? [UNKNOWN_TEXT];
  };
  return texts(start);
}

/** The operands of `+` are added until one is text. `choices` has the texts of each. */
function withNumbersAdded(operands: readonly Expression[], choices: string[][]): string[][] {
  const isUnknown = (at: number): boolean => choices[at]!.length === 1 && choices[at]![0] === UNKNOWN_TEXT;
  const mayBeNumber = (at: number): boolean => /^-?\.?\d/.test(choices[at]![0] ?? "") && isNumber(operands[at]!);
  let count = 0;
  while (count < operands.length && (isUnknown(count) || mayBeNumber(count))) count++;
  const leading = choices.slice(0, count);
  // Without a number among them, unknown operands are more likely texts.
  if (count < 2 || leading.every((_, at) => isUnknown(at))) return choices;
  const total = leading.reduce((sum, [text, other]) => sum + (other ? NaN : Number(text!.replaceAll("_", ""))), 0);
  return [[Number.isSafeInteger(total) ? `${total}` : UNKNOWN_TEXT], ...choices.slice(count)];
}

/** As against a text or a character that reads like one. */
function isNumber(operand: Expression, depthLeft = MAX_STEPS): boolean {
  const current = evaluate(operand);
  const { value } = current;
  if (has(value, "literal")) return value.type !== "char";
  const inner = has(value, "anyOf") ? value.anyOf : has(value, "parts") && value.isSum ? value.parts : undefined;
  const areNumbers = (): boolean => inner!.every((each) => isNumber(current.sibling(each), depthLeft - 1));
  return inner !== undefined && depthLeft > 0 && current.resolver.bounded(false, areNumbers);
}

/** Later entries win, as in the source. With `keys`, only those. */
export function entriesOf(start: Expression, keys?: readonly string[]): [string, Expression][] {
  let visits = 0;
  const found: [string, Expression][] = [];
  const collect = (expression: Expression, depth: number): void => {
    if (depth >= MAX_STEPS || ++visits > MAX_SPREADS) return;
    const { direct } = expression;
    const object = direct.use?.named ? direct : evaluate(direct);
    const pairs = has(object.value, "entries") ? object.value.entries : object.use?.named ?? [];
    for (const [key, value] of keys ? pairsThatMayHave(pairs, keys) : pairs) {
      const text = key === null || typeof key === "string" ? key : object.sibling(key).text;
      if (text === null) collect(object.sibling(value), depth + 1);
      else if (!keys || keys.includes(text)) found.push([text, object.sibling(value)]);
    }
  };
  start.resolver.bounded(undefined, () => collect(start, 0));
  return found;
}

type Pairs = readonly (readonly [key: Value, value: Value, line?: number])[];

const positionsByKey = new WeakMap<Pairs, Map<Value, number[]>>();

/** A table of thousands of URLs or messages is asked for each of them. Spreads and computed keys are under null. */
function pairsThatMayHave(pairs: Pairs, keys: readonly string[]): Pairs {
  if (pairs.length <= MAX_UNINDEXED_ENTRIES) return pairs;
  const positions = positionsByKey.getOrInsertComputed(
    pairs,
    () => Map.groupBy(pairs.keys(), (at) => typeof pairs[at]![0] === "string" ? pairs[at]![0] : null),
  );
  return [null, ...keys].flatMap((key) => positions.get(key) ?? []).sort((a, b) => a - b).map((at) => pairs[at]!);
}

export function originsOf(start: Expression): Expression[] {
  const found: Expression[] = [];
  const pending = [start];
  const expanded = new Set<string>();
  for (const expression of pending) {
    if (pending.length > MAX_VISITS || found.length >= MAX_ORIGINS) break;
    const current = expression.evaluated;
    const { value, scope, resolver } = current;
    const calls = has(value, "parameter") ? resolver.uses.callsOf(scope) : [];
    if (has(value, "anyOf")) pending.push(...value.anyOf.map((each) => current.sibling(each)));
    else if (!has(value, "parameter") || calls.length === 0) found.push(current);
    else if (expanded.size < expanded.add(`${scope.id} ${value.parameter}`).size) {
      for (const call of calls.slice(0, MAX_ORIGINS)) pending.push(current.calledFrom(call));
    }
  }
  return found;
}
