/** What Java's syntax tree leaves as text: literals and operators. */

import type { Value } from "../../outline.ts";
import { type SourceText, unescaped } from "../../parsing/source_text.ts";
import { field, type Syntax } from "../../parsing/syntax.ts";
import { numberValue } from "./values.ts";

/** A number, a character or a boolean, or else null. */
export function literalValue(source: SourceText, node: Syntax): Value {
  switch (node.type) {
    case "character_literal":
      return { literal: unescaped(source.of(node).slice(1, -1)), type: "char" };
    case "true":
    case "false":
      return { literal: node.type, type: "boolean" };
    case "number":
      return numberValue(source.of(node));
    default:
      return null;
  }
}

/** A text block loses the line break after its opening quotes, and keeps its lines' indentation. */
export function stringContent(literal: string): string {
  if (!literal.startsWith('"""')) return unescaped(literal.slice(1, -1));
  return unescaped(literal.slice(3, -3).replace(/\\\r?\n[ \t]*/g, "").trim());
}

export function operatorOf(source: SourceText, node: Syntax): string {
  const [left, right] = [field(node, "left"), field(node, "right")];
  if (!left || !right) return "";
  let [operator, from] = ["", left.end];
  for (const { start, end } of node.children) {
    if (start < from) continue;
    operator += source.text.slice(from, start);
    from = end;
  }
  return operator.trim();
}
