/** Go's composite literals: structs, slices and maps. */

import type { Value } from "../../outline.ts";
import type { Recorder } from "../../parsing/recorder.ts";
import { field, isComment, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { namesIn, noteType, writtenType } from "./written_types.ts";

/** `type` is that of the enclosing literal's elements where this one leaves its own out. */
export function readLiteral(
  recorder: Recorder,
  read: (node: Syntax | undefined) => Value,
  body: Syntax,
  type: Syntax | undefined,
  at: number,
): Value {
  const { source } = recorder;
  const inner = type?.type === "map_type" ? field(type, "value") : field(type, "element");
  const element = (node: Syntax | undefined): Value => {
    const nested = node?.children[0];
    return nested?.type === "literal_value" ? readLiteral(recorder, read, nested, inner, nested.start) : read(node);
  };
  for (const child of body.children) if (isComment(child)) read(child);
  const elements = withoutComments(body);
  const valueOf = (node: Syntax): Value => element(node.type === "keyed_element" ? field(node, "value") : node);
  const keyOf = (node: Syntax): Syntax | undefined => field(node, "key")?.children[0];
  // A named type such as `gin.H` is a map if a key is no field's name.
  const isMap = type?.type === "map_type" ||
    (!inner && elements.some((node) => (keyOf(node)?.type ?? "identifier") !== "identifier"));
  if (inner || isMap) {
    const cast: Value = isMap
      ? {
        entries: elements.map((
          node,
        ) => [element(field(node, "key")) ?? "", valueOf(node), source.lineAt(node.start)]),
      }
      : { items: elements.map(valueOf) };
    return { cast, type: noteType(recorder, type) };
  }
  const use = recorder.use("new", writtenType(source, type), at);
  // A struct that is written out in place has no symbol to tell its fields' order.
  const fields = type?.type === "struct_type" ? withoutComments(type.children[0]).flatMap(namesIn) : [];
  elements.forEach((node, index) => {
    recorder.argument(use, () => valueOf(node), source.of(keyOf(node) ?? fields[index]) || undefined, node.start);
  });
  return use;
}
