/** Python's type hints in the outline's notation. */

import type { WrittenType } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { plainText } from "./strings.ts";

/** The name before the brackets and what is in them, or undefined for a hint without brackets. */
export function partsOf(hint: Syntax): [name: Syntax, ...inner: Syntax[]] | undefined {
  const [name, ...rest] = withoutComments(hint);
  if (hint.type === "type") return name && partsOf(name);
  if (hint.type === "generic_type") return name && [name, ...withoutComments(rest[0])];
  return hint.type === "subscript" && name ? [name, ...rest] : undefined;
}

/** `readExtra` is given what `Annotated` adds to a type. */
export function writtenType(
  source: SourceText,
  hint: Syntax | undefined,
  readExtra?: (node: Syntax) => void,
): WrittenType {
  const written = (node: Syntax | undefined): WrittenType => writtenType(source, node, readExtra);
  const parts = hint && partsOf(hint);
  if (parts) {
    const [name, ...inner] = parts;
    const last = source.of(name).split(".").at(-1);
    if (last === "Annotated") inner.slice(1).forEach((extra) => readExtra?.(extra));
    if (last === "Annotated" || last === "Optional") return written(inner[0]);
    if (last === "Literal") return "str";
    return last === "Union" ? inner.map(written).join("|") : `${source.of(name)}<${inner.map(written)}>`;
  }
  switch (hint?.type) {
    case "type":
    case "parenthesized_expression":
      return written(withoutComments(hint)[0]);
    case "union_type":
    case "binary_operator":
      return withoutComments(hint).map(written).join("|");
    case "string":
      return plainText(source, hint).replace(/^Self$/, "this");
    case "identifier":
    case "attribute":
    case "member_type":
    case "none":
      return source.of(hint).replace(/^(\w+\.)?Self$/, "this");
    default:
      return "Any";
  }
}
