/** Python's string literals, and the ways to fill them in. */

import type { Value } from "../../outline.ts";
import { concatenation } from "../../parsing/recorder.ts";
import { type SourceText, unescaped } from "../../parsing/source_text.ts";
import { field, type Syntax } from "../../parsing/syntax.ts";

/** A literal's texts and, in an f-string, the expressions between them. */
export function piecesOf(source: SourceText, literal: Syntax): (string | Syntax)[] {
  if (literal.type === "concatenated_string") return literal.children.flatMap((child) => piecesOf(source, child));
  const prefix = source.of(literal.children[0]).toLowerCase();
  return literal.children.flatMap((child): string | Syntax | [] => {
    if (child.type === "interpolation") return field(child, "expression") ?? [];
    if (child.type !== "string_content") return [];
    const text = prefix.includes("f") ? source.of(child).replace(/([{}])\1/g, "$1") : source.of(child);
    return prefix.includes("r") ? text : unescaped(text.replace(/\\\r?\n/g, ""));
  });
}

export function plainText(source: SourceText, literal: Syntax): string {
  return piecesOf(source, literal).filter((piece) => typeof piece === "string").join("");
}

const PERCENT_FIELD = /(%(?:\(\w+\))?[-+#\d.]{0,8}[sdrif])/;
const BRACE_FIELD = /(\{[\w.]*(?:[!:][^{}]{0,20})?\})/;

/** `template % values`, or `template.format(values)`. */
export function formatted(
  template: string,
  style: "%" | "{}",
  positional: readonly Value[],
  named: readonly (readonly [Value, Value, unknown?])[],
): Value {
  let next = 0;
  const byName = new Map(named.map(([name, value]) => [name, value]));
  return concatenation(
    template.split(style === "%" ? PERCENT_FIELD : BRACE_FIELD).map((piece, index) => {
      if (index % 2 === 0) return piece;
      const name = /^(?:%\(|\{)([\w.]+)/.exec(piece)?.[1];
      return (name === undefined ? positional[next++] : byName.get(name) ?? positional[Number(name)]) ?? null;
    }),
  );
}
