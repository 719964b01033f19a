/** Reads JSX for the components that it renders, and for its labels. */

import type { OutlineSymbol, Value } from "../../outline.ts";
import { field, type Syntax } from "../../parsing/syntax.ts";
import { readCallee } from "./calls.ts";
import type { ScriptReader } from "./reader.ts";
import { stringContent, unwrapped } from "./syntax.ts";

/** The attributes whose values are kept: those that hold an address. A route keeps all, and its children. */
export const ADDRESS_ATTRIBUTE = /^(action|method|href|url|[\w-]+(Url|-url))$/;

export function readJsx(reader: ScriptReader, node: Syntax): Value {
  const { source, recorder, labels, markup } = reader;
  const tag = field(node, "open_tag") ?? node;
  const name = field(tag, "name");
  const written = source.of(name);
  const owner = recorder.current!;
  const firstLabel = labels.position;
  const handlers: OutlineSymbol[] = [];
  const isRoute = written.endsWith("Route");
  let use = name && /^[A-Z]|\./.test(written) ? readCallee(reader, "render", name) : undefined;
  reader.markup ??= { hasImplicitThis: false };
  for (const attribute of tag.children) {
    if (attribute === name) continue;
    const [key, value] = attribute.type === "jsx_attribute" ? attribute.children : [undefined, attribute];
    const keyText = source.of(key);
    const read = (): Value => {
      if (value?.type !== "string") return value ? reader.read(value) : { literal: "true", type: "boolean" };
      labels.addIfVisible(owner, stringContent(source, value), keyText);
      return /^(className|class|style)$/.test(keyText) ? null : recorder.text(stringContent(source, value));
    };
    if (!key || !(isRoute || ADDRESS_ATTRIBUTE.test(keyText))) read();
    else recorder.argument(use ??= recorder.use("render", written, tag.start, null), read, keyText);
    if (/^on[A-Z]/.test(keyText)) handlers.push(...handlerIn(reader, value?.children[0]));
  }
  for (const child of tag === node ? [] : node.children) {
    if (child.type === "jsx_text") labels.add(owner, source.of(child));
    else if (child.field) continue;
    else if (isRoute && use !== undefined) recorder.argument(use, () => reader.read(child));
    else reader.read(child);
  }
  reader.markup = markup;
  labels.describe(handlers, firstLabel);
  return use ?? null;
}

/** The function that `save`, `this.save`, `save(row)` or `() => save(row)` runs. */
export function handlerIn(reader: ScriptReader, code: Syntax | undefined): OutlineSymbol[] {
  const node = unwrapped(code);
  switch (node?.type) {
    case "identifier":
    case "property_identifier": {
      const symbol = reader.declared.get(reader.source.of(node));
      return symbol?.kind === "function" || symbol?.kind === "method" ? [symbol] : [];
    }
    case "member_expression":
      return node.children[0]?.type === "this" ? handlerIn(reader, field(node, "property")) : [];
    case "arrow_function":
      return handlerIn(reader, field(node, "body"));
    case "call_expression":
    case "expression_statement":
    case "statement_block":
      return handlerIn(reader, node.children[0]);
    default:
      return [];
  }
}
