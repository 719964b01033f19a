/** What one source file declares and uses, worked out from that file alone. Plain data, alike in every language. */

import type { FileKind } from "../source/file_kind.ts";

export const SYMBOL_KINDS = [
  /** Also a struct, a record, a trait or a Kotlin object. */
  "class",
  /** Also a type alias, whose supertype is the type that it names. */
  "interface",
  "enum",
  "method",
  "constructor",
  /** A getter or setter that does nothing else. */
  "accessor",
  /** Also a property, with or without code of its own. */
  "field",
  /** A value that cannot change, or an enum's value. */
  "constant",
  "function",
  /** A top-level value, such as a router or an object of API functions. */
  "variable",
  /** A whole Vue file or template. Its script's symbols are its children. */
  "component",
  /** The top-level code of a file, or the mapper of a MyBatis file. It spans the file. */
  "module",
  /** A MyBatis statement, fragment or result map. */
  "statement",
  "table",
  "column",
  /** A run of lines that no parser reads. It has no name. */
  "window",
] as const;

export type SymbolKind = typeof SYMBOL_KINDS[number];

/**
 * A type as written, in one notation: a dotted name, its arguments in `<>` or `[]`, `[]` after an array's element,
 * and `|` between alternatives. `?`, `*` and `&` are ignored. "this" is the type of a method's receiver.
 */
export type WrittenType = string;

/** An expression. Its numbers refer to the lists of the symbol that holds it. */
export type Value =
  /** Unknown. */
  | null
  /** A string literal's content. */
  | string
  /** The result of that use. */
  | number
  /** A number or a boolean. */
  | { literal: string; type: WrittenType }
  /** Concatenated or interpolated text. With `isSum`, the parts are operands of `+`, and may start with numbers. */
  | { parts: Value[]; isSum?: true }
  /** A list, an array or a tuple. */
  | { items: Value[] }
  /** An object or a dictionary. The key of a spread is null. */
  | { entries: [key: Value, value: Value, line?: number][] }
  /** The branches of a condition, or a function's several results. */
  | { anyOf: Value[] }
  | { cast: Value; type: WrittenType }
  /** `Order.class`, `Order::class`, `typeof(Order)`. */
  | { classOf: Value }
  | { self: "this" | "super" }
  | { local: number }
  | { parameter: number }
  /** What iterating or indexing gives. `position` picks from a tuple. */
  | { elementOf: Value; position?: number }
  | Lambda
  /** A parameter of the lambda that is an argument of a call. */
  | { lambdaOf: number; argument: number; position: number }
  /** A function or class that is declared on the spot: its position in the file's symbols. */
  | { symbol: number }
  /** A value of the parent symbol, as a closure captures it. */
  | { outer: Value };

export interface Lambda {
  /** Absent if it returns nothing. */
  returning?: Value;
  arity: number;
  /** The uses in its body: the first, and one past the last. */
  body: [number, number];
}

/**
 * "reference" is Java's `A::b`, "render" a component's tag, "type" a type in a local declaration, cast or test,
 * and "annotation" also a decorator or an attribute.
 */
export const USE_FORMS = ["call", "read", "write", "type", "annotation", "new", "reference", "render"] as const;

/** A place where code names something. */
export interface Use {
  form: typeof USE_FORMS[number];
  /** A `WrittenType` for "new" and "type". Empty where the value of `on` is itself called. */
  name: string;
  line: number;
  /** What stands before the dot. Absent for a bare name. */
  on?: Value;
  /** For "write", the value that is assigned. */
  arguments?: Value[];
  /** Keyword arguments, an annotation's elements, or the fields in an object's initializer, with their lines. */
  named?: [name: string, value: Value, line?: number][];
  typeArguments?: WrittenType[];
  /** The call whose lambda holds this use. */
  inside?: number;
  /** For an annotation on a parameter: the parameter's position. */
  parameter?: number;
  /** It lists a function for others to call, as `return { save }` does, and is no call itself. */
  isListing?: true;
}

export interface Variable {
  name: string;
  type?: WrittenType;
  /** A local's initial value, or a parameter's default. */
  value?: Value;
}

export interface Parameter extends Variable {
  /** It takes any number of arguments, and `type` is that of one. */
  rest?: true;
}

/** Lists are left out when empty. Texts and uses belong to the innermost symbol only. */
export interface OutlineSymbol {
  kind: SymbolKind;
  name: string;
  /** Position in the file's `symbols`, or -1. A parent comes before its children. */
  parent: number;
  /** The first line, with the doc comment and annotations. */
  startLine: number;
  /** The line of the name. */
  line: number;
  endLine: number;
  /** The declaration on one line, without annotations or body. */
  signature: string;
  /** The comment before (or, for a field, after) the declaration, without comment marks. */
  doc: string;
  /** Comments inside, without comment marks. */
  comments?: string[];
  /** String literals inside, those of annotations left out. A window has its text here. */
  strings?: string[];
  /** A page has all its visible text, and an event handler that of its elements. */
  labels?: string[];
  /** Its annotations come first. */
  uses?: Use[];
  locals?: Variable[];
  /** Without the receiver (`self`, or the type that a function extends). */
  parameters?: Parameter[];
  /** A field's declared type, or a function's return type. */
  type?: WrittenType;
  /** A field's initial value, or what a function returns. */
  value?: Value;
  /** Such as "T" or "T extends Order". */
  typeParameters?: string[];
  supertypes?: WrittenType[];
  /** For the server's code in a template: its language, which is not the file's. */
  language?: string;
  /** For a top-level type: its namespace, where that is not the file's. */
  namespace?: string;
  /** The type that a Go method or an extension function is declared for. */
  receiver?: WrittenType;
  /** Those that bear on linking, such as "abstract" (also for a method without a body), "static" or "partial". */
  modifiers?: string[];
}

export interface Import {
  /** The name in this file, or "*" for all that `from` has. */
  local: string;
  /** The package, namespace or module. */
  from: string;
  /** The name in `from`, or "*" for `from` itself. */
  name: string;
  /** Only for an import inside a function or class. */
  line?: number;
}

/** One value of a settings, translation or project file. */
export interface Entry {
  /** The keys from the top down, joined by dots. A list's items are numbered from 0. */
  key: string;
  value: string;
  line: number;
}

export interface Outline {
  /** The package or namespace, with dots. */
  namespace: string;
  imports: Import[];
  /** In the order of the file. */
  symbols: OutlineSymbol[];
  entries?: Entry[];
  /** The name of what a script exports by default, if it has one. */
  defaultExport?: string;
  /** A sentence on what a limit has left out. It becomes the file's gap, and is not stored with the outline. */
  omission?: string;
}

export interface FileOutline extends Outline {
  /** Relative to source/. */
  path: string;
  /** A name in the table of languages. */
  language: string;
  kind: FileKind;
}

/** Narrows a value to the form that has `key`. */
export function has<Key extends string>(
  value: Value | undefined,
  key: Key,
): value is Extract<Value, Record<Key, unknown>> {
  return typeof value === "object" && value !== null && (value as Record<string, unknown>)[key] !== undefined;
}

export function hasModifier(symbol: OutlineSymbol, modifier: string): boolean {
  return symbol.modifiers?.includes(modifier) ?? false;
}

/** The string literals among an annotation's arguments, each with its element's name or "". */
export function literalArguments({ arguments: positional = [], named = [] }: Use): [name: string, text: string][] {
  const literals = (value: Value): string[] =>
    typeof value === "string"
      ? [value]
      : has(value, "items")
      ? value.items.flatMap(literals)
      : has(value, "parts")
      ? [value.parts.flatMap(literals).join("")]
      : [];
  const found: [string, string][] = [];
  for (const value of positional) for (const text of literals(value)) found.push(["", text]);
  for (const [name, value] of named) for (const text of literals(value)) found.push([name, text]);
  return found;
}
