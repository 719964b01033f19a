/** Annotations as Spring reads them: through a project's own annotations that carry them, and their `@AliasFor`. */

import { VisibleNames } from "../../languages/java/visible_names.ts";
import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { addTo, type Declared, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";

/** The annotation on a symbol, then those that it carries, down to the one that was looked for. */
export type Composed = readonly Expression[];

const MAX_COMPOSITION = 5;

/** The symbols that carry one of some annotations, at first hand or not. */
export function carriersOf(code: Codebase, names: RegExp): Map<Declared, Composed[]> {
  const carriers = new Map<Declared, Composed[]>();
  // A project's annotation of the same name is another one, unless it carries the library's.
  const chains: Composed[] = code.annotations(names).filter(({ target }) => !target).map((annotation) => [annotation]);
  const seen = new Set<Declared>();
  for (const chain of chains) {
    const { scope, use } = chain[0]!;
    if (use!.parameter !== undefined) continue;
    if (!hasModifier(scope.symbol, "annotation")) addTo(carriers, scope, chain);
    else if (chain.length < MAX_COMPOSITION && seen.size < seen.add(scope).size) {
      for (const outer of code.annotations(scope.symbol.name)) {
        if (outer.target === scope) chains.push([outer, ...chain]);
      }
    }
  }
  return carriers;
}

/** The values of an element, which has these names in the last annotation of the chain. */
export function elementOf(code: Codebase, chain: Composed, ...names: string[]): Expression[] {
  let values: Expression[] = [];
  let wanted = names;
  for (const annotation of chain.toReversed()) {
    const type = annotation === chain.at(-1) ? undefined : annotation.target;
    const elements = type ? membersIn(type).filter((element) => wanted.includes(aliasOf(code, element))) : [];
    if (type) wanted = elements.map(({ symbol }) => symbol.name);
    const defaults = elements.filter(({ symbol }) => symbol.value).flatMap((element) => code.valueOf(element).items);
    const positional = wanted.includes("value") || (type && wanted.includes(type.symbol.parameters?.[0]?.name ?? ""));
    const given = [annotation.argument(-1, ...wanted) ?? (positional ? annotation.arguments : [])].flat();
    if (given.length > 0) values = given.flatMap(({ items }) => items);
    else if (defaults.length > 0) values = defaults;
  }
  return values;
}

/** Without `@AliasFor`, an element other than `value` stands for that of its own name. */
function aliasOf(code: Codebase, element: Declared): string {
  const { name } = element.symbol;
  const alias = code.annotationOf(element, /^AliasFor$/);
  return alias ? alias.argument(0, "attribute", "value")?.constant ?? name : name === "value" ? "" : name;
}

/** A class and the project's types that it inherits from, nearest first. */
export function hierarchyOf({ resolver }: Codebase, type: Declared): Declared[] {
  return resolver.types.lineage(ownType(type)).flatMap(({ declared }) => declared ?? []);
}

/** The package that an annotation or a bare name is imported from. Empty if no import names it. */
export function packageOf({ resolver, scope, name, use }: Expression): string {
  if (has(use?.on, "cast")) return use.on.type;
  return resolver.shared(VisibleNames).importsOf(scope.file, name)[0]?.from ?? "";
}

export function imports({ scope }: Expression, packages: RegExp): boolean {
  return scope.file.outline.imports.some(({ from }) => packages.test(from));
}

/** An annotation or a call with its arguments, much as the source has it, and with constants filled in. */
export function asWritten(expression: Expression, depth = 0): string {
  const { direct, use, path } = expression;
  const { value } = direct;
  const inner = (part: Expression): string => depth < 3 ? asWritten(part, depth + 1) : "…";
  if (has(value, "literal")) return value.literal;
  if (has(value, "classOf")) return `${direct.namedType.name}.class`;
  if (has(value, "items")) return `{${direct.items.map(inner).join(", ")}}`;
  if (use?.form !== "annotation" && (depth > 0 || use?.form !== "call")) {
    const isEnum = direct.target?.owner?.symbol.kind === "enum";
    return use && (isEnum || direct.constant === undefined) ? path : `"${direct.text}"`;
  }
  const named = use.named?.map(([name, given]) => `${name} = ${inner(direct.sibling(given))}`) ?? [];
  const given = [...direct.arguments.filter(({ value }) => !has(value, "arity")).map(inner), ...named].join(", ");
  return use.form === "call" ? `${use.name}(${given})` : `@${use.name}${given && `(${given})`}`;
}
