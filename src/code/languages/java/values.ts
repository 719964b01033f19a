/** What Java and Kotlin record alike, and how it is read back. */

import type { OutlineSymbol, Parameter, Value, WrittenType } from "../../outline.ts";
import type { Recorder } from "../../parsing/recorder.ts";
import type { Span } from "../../parsing/source_text.ts";

export const HTTP_METHOD = /^(GET|POST|PUT|DELETE|PATCH|HEAD|OPTIONS)$/;

const LOGICAL_OPERATOR = /^(&&|\|\||!)$/;

export function numberValue(text: string): Value {
  if (/^-?0[xXbB]/.test(text)) return { literal: text, type: /[lL]$/.test(text) ? "long" : "int" };
  const type = /[lL]$/.test(text) ? "long" : /[fF]$/.test(text) ? "float" : /[.eEdD]/.test(text) ? "double" : "int";
  return { literal: text.replace(/_|[lLfFdDuU]$/g, ""), type };
}

/** A condition as entries of its operator and each operand, so that a framework can read a predicate. */
export function condition(operator: string, operands: readonly Value[]): Value {
  if (!LOGICAL_OPERATOR.test(operator)) return null;
  return { cast: { entries: operands.map((operand) => [operator, operand]) }, type: "boolean" };
}

/** An annotation goes by its last name. If it is written with more, its receiver has the whole as its type. */
export function recordAnnotation(recorder: Recorder, written: string, at: number): number {
  const dot = written.lastIndexOf(".");
  return recorder.use("annotation", written.slice(dot + 1), at, dot < 0 ? undefined : { cast: null, type: written });
}

/** One part of a value that is taken apart. Kotlin calls `component1()` for it, and Java's patterns do the like. */
export function component(recorder: Recorder, whole: Value, position: number, at: number): Value {
  return recorder.use("call", `component${position + 1}`, at, whole);
}

/** The lambda that a route is given is a symbol of its own, so that its calls are not mixed with its neighbours'. */
export function inlineHandler(
  recorder: Recorder,
  route: number,
  span: Span,
  parameters: Parameter[],
  read: () => void,
): Value {
  const { name, arguments: [path] = [] } = recorder.useAt(route);
  const symbol = recorder.declare("function", name.toUpperCase() + (typeof path === "string" ? ` ${path}` : ""), span);
  symbol.signature = symbol.name;
  symbol.parameters = parameters;
  recorder.within(symbol, read);
  return recorder.symbolValue(symbol);
}

/** No code can spell this name, so an anonymous class is never taken for the type that it extends. */
export function anonymousName(supertype: WrittenType): string {
  return `new ${supertype.split("<", 1)[0]!.split(".").at(-1)!.trim()}`;
}

export function isAnonymous({ kind, name }: OutlineSymbol): boolean {
  return kind === "class" && name.startsWith("new ");
}

export function isAnnotated({ uses }: OutlineSymbol, name: RegExp): boolean {
  return uses?.some((use) => use.form === "annotation" && use.parameter === undefined && name.test(use.name)) ?? false;
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function decapitalised(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

export function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}
