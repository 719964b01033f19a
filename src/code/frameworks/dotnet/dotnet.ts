/** What the .NET frameworks share: attributes with inheritance, object properties, and route templates. */

import { Assemblies } from "../../languages/csharp/assemblies.ts";
import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isTest, membersIn } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import { type Codebase, routePath } from "../codebase.ts";

const GUARD = /Auth|Permission|Permit|Verify|Anonymous|Role|Policy|Login|AntiForgery/;

export function lineageOf(code: Codebase, type: Declared): Type[] {
  return code.resolver.types.lineage(ownType(type));
}

/** The product's classes that can be created, each partial class once. */
export function concreteClasses(code: Codebase): Declared[] {
  const assemblies = code.resolver.shared(Assemblies);
  return code.symbols.filter((type) =>
    type.symbol.kind === "class" && !isTest(type) && assemblies.partsOf(type)[0] === type &&
    !assemblies.partsOf(type).some(({ symbol }) => hasModifier(symbol, "abstract"))
  );
}

/** The matching attributes of a class or method, or else of the nearest that it inherits from or overrides. */
export function attributesOf(code: Codebase, declared: Declared, name: RegExp): Expression[] {
  const ancestors = declared.symbol.kind === "class"
    ? lineageOf(code, declared).flatMap((type) => type.declared ?? [])
    : [declared, ...code.program.targets(declared, "overrides")];
  for (const ancestor of ancestors) {
    const found = code.resolver.shared(Assemblies).partsOf(ancestor).flatMap((part) => code.annotationsOf(part))
      .filter((attribute) => name.test(attribute.name));
    if (found.length > 0) return found;
  }
  return [];
}

/** The public instance methods of a class, inherited ones too, without those that override a library's. */
export function publicMethods(code: Codebase, type: Declared): Declared[] {
  const all = lineageOf(code, type).flatMap(({ declared }) =>
    declared?.symbol.kind === "class" ? membersIn(declared) : []
  )
    .filter(({ symbol }) =>
      symbol.kind === "method" && hasModifier(symbol, "public") && !hasModifier(symbol, "static")
    );
  const overridden = new Set(all.flatMap((method) => code.program.targets(method, "overrides")));
  return all.filter((method) =>
    !overridden.has(method) && !hasModifier(method.symbol, "abstract") &&
    !/^(On(Action|Result|Exception|Authorization|PageHandler)\w*|Dispose|ToString|this\[\])$/.test(method.symbol.name)
  );
}

/** The attributes that restrict who may call, as written. */
export function guardsOf(code: Codebase, ...guarded: Declared[]): string[] {
  return guarded.flatMap((declared) => attributesOf(code, declared, GUARD)).map((attribute) =>
    `[${written(attribute)}]`
  );
}

/** A call or an attribute with its arguments' values. */
export function written(call: Expression): string {
  const shown = (value: Expression): string =>
    value.type.name.toLowerCase() === "string" && value.constant !== undefined
      ? `"${value.constant}"`
      : value.path || value.text;
  const given = [...call.arguments.map(shown), ...call.entries.map(([name, value]) => `${name} = ${shown(value)}`)];
  return given.length > 0 ? `${call.name}(${given.join(", ")})` : call.name;
}

/** What the code sets a new object's property to, in its initializer or afterwards. */
export function propertyOf(creation: Expression, name: string): Expression | undefined {
  return creation.continuations.find((each) => each.use!.form === "write" && each.name === name)?.argument(0);
}

/** Joins route templates, and drops their constraints and defaults. One that starts at the root ends those before it. */
export function templatePath(...templates: string[]): string {
  const first = Math.max(0, templates.findLastIndex((template) => /^~?\//.test(template)));
  const plain = templates.slice(first).map((template) =>
    template.replace(/^~/, "").replace(/\{\{|\}\}(?!\})/g, "")
      .replace(/\{(\*{0,2})(\w+)([^{}]*)\}/g, (_, rest, name, rules) =>
        `{${rest && "*"}${name}${!rest && /\?$|=[^()]*$/.test(rules) ? "?" : ""}}`)
  );
  return routePath(...plain);
}
