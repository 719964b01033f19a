/** Questions about the shape of a script's syntax, which record nothing. */

import type { Parameter, WrittenType } from "../../outline.ts";
import { oneLine, type SourceText, unescaped } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";

const TRANSPARENT = new Set(["await", "parenthesized", "as", "satisfies", "non_null"].map((x) => `${x}_expression`));
const FUNCTIONS = new Set(["arrow_function", "function_expression", "method_definition"]);
/** They return a function that does what their argument does. */
const FUNCTION_WRAPPER = new RegExp(
  "^(memo|forwardRef|observer|inject|connect|with[A-Z]\\w*|use(Callback|MemoizedFn|LockFn|DebounceFn|ThrottleFn)|" +
    "_?(debounce|throttle|Debounce|Throttle)|once|memoize|cache|action|flow|createAsyncThunk|" +
    "asyncHandler|catchAsync|(define(Cached)?E|e)ventHandler)$",
);
const NO_TYPE = /^(any|unknown|object|void|never|string|number|boolean|Function|)$/;
const MAX_TYPE_CHARS = 400;

export function firstChild(node: Syntax | undefined): Syntax | undefined {
  return node?.children.find(({ type }) => type !== "comment");
}

/** Without brackets, `await` and type assertions. */
export function unwrapped(node: Syntax | undefined): Syntax | undefined {
  while (node && TRANSPARENT.has(node.type)) node = firstChild(node);
  return node;
}

export function isFunction(node: Syntax | undefined): boolean {
  return node !== undefined && FUNCTIONS.has(node.type);
}

export function argumentsOf(call: Syntax | undefined): Syntax[] {
  return field(call, "arguments")?.children.filter(({ type }) => type !== "comment") ?? [];
}

/** The last name of what a call calls: "memo" in `React.memo(a)`, and "connect" in `connect(a)(b)`. */
export function calleeName(source: SourceText, call: Syntax | undefined): string {
  let callee = call;
  while (callee?.type === "call_expression") callee = unwrapped(field(callee, "function"));
  if (!callee || callee === call) return "";
  return source.of(callee.type === "identifier" ? callee : field(callee, "property"));
}

/** The function that a value is, also inside `memo()`, `debounce()` and the like. */
export function functionIn(source: SourceText, value: Syntax | undefined): Syntax | undefined {
  const node = unwrapped(value);
  if (node?.type !== "call_expression") return isFunction(node) ? node : undefined;
  if (!FUNCTION_WRAPPER.test(calleeName(source, node))) return undefined;
  return functionIn(source, argumentsOf(node).find(({ type }) => type !== "string"));
}

/** Whether an object, or a call's arguments, have a function that is not in a list. */
export function holdsFunction(value: Syntax | undefined): boolean {
  const node = unwrapped(value);
  if (node?.type === "object") return node.children.some((entry) => holdsFunction(field(entry, "value") ?? entry));
  return node?.type === "call_expression" ? argumentsOf(node).some(isFunction) : isFunction(node);
}

export function stringContent(source: SourceText, literal: Syntax): string {
  return unescaped(source.text.slice(literal.start + 1, literal.end - 1));
}

/** The node that names a declaration, or a member of an object or a class. */
export function nameNode(member: Syntax): Syntax {
  return field(member, "key") ?? field(member, "name") ?? member;
}

/** A computed name such as `[types.SET_USER]` goes by its last word. */
export function nameOf(source: SourceText, member: Syntax): string {
  let name = nameNode(member);
  if (name.type === "computed_property_name") name = field(firstChild(name), "property") ?? firstChild(name) ?? name;
  if (name.type === "string") return stringContent(source, name);
  return name.children.length === 0 ? source.of(name) : oneLine(source.of(name), 60);
}

/** The identifiers that a pattern binds. */
export function boundNames(pattern: Syntax | undefined): Syntax[] {
  if (!pattern || pattern.field === "right" || pattern.field === "key") return [];
  return pattern.type === "identifier" ? [pattern] : pattern.children.flatMap(boundNames);
}

/** A type in the outline's notation, or undefined for one that says nothing of members. */
export function writtenType(source: SourceText, node: Syntax | undefined): WrittenType | undefined {
  if (!node) return undefined;
  let text = source.text.slice(node.start, Math.min(node.end, node.start + MAX_TYPE_CHARS)).replace(/^:\s*/, "");
  if (/[^\w$.]/.test(text)) {
    if (/^[^{<]*=>|^<|^keyof | is /.test(text)) return undefined;
    text = text.replace(/\{.*(\}|$)/s, "object").replace(/\btypeof\s+|\s+/g, "").replace(/'[^']*'|"[^"]*"/g, "string")
      .replace(/^[|&]/, "").replaceAll("&", "|");
  }
  return NO_TYPE.test(text) ? undefined : text;
}

/** The types in `<A, B<C, D>>`. */
export function typeList(source: SourceText, list: Syntax | undefined): WrittenType[] | undefined {
  if (!list) return undefined;
  const types: WrittenType[] = [];
  let [depth, start] = [0, list.start + 1];
  for (const { 0: mark, index } of source.of(list).matchAll(/=>|[<>{}[\](),]/g)) {
    if (mark !== "=>" && mark !== ",") depth += "<{[(".includes(mark) ? 1 : -1;
    if (depth > 0 && (mark !== "," || depth > 1)) continue;
    const item = { ...list, start, end: list.start + index };
    types.push(
      list.type === "type_parameters" ? oneLine(source.of(item).split("=")[0]!) : writtenType(source, item) ?? "",
    );
    start = item.end + 1;
  }
  return types;
}

export function parameterNodes(code: Syntax): Syntax[] {
  const single = field(code, "parameter");
  if (single) return [single];
  return withoutComments(field(code, "parameters")).filter((node) => field(node, "pattern")?.type !== "this");
}

/** A pattern has no name, and goes by its position. */
export function parameterOf(source: SourceText, node: Syntax, position: number): Parameter {
  const pattern = field(node, "pattern") ?? node;
  const rest = pattern.type === "rest_pattern" || undefined;
  const name = rest ? firstChild(pattern) : pattern;
  const type = writtenType(source, field(node, "type"));
  return {
    name: name?.type === "identifier" ? source.of(name) : `#${position}`,
    type: rest ? type?.replace(/\[\]$/, "") : type,
    rest,
  };
}
