/** Go's types and signatures in the outline's notation. */

import type { Parameter, WrittenType } from "../../outline.ts";
import type { Recorder } from "../../parsing/recorder.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";

export const BUILT_IN_TYPE = /^(u?int\d*|uintptr|float\d+|complex\d+|string|bool|byte|rune|error|any|comparable)$/;

export function writtenType(source: SourceText, node: Syntax | undefined): WrittenType {
  const written = (child: Syntax | undefined): WrittenType => writtenType(source, child);
  switch (node?.type) {
    case "identifier":
    case "type_identifier":
    case "qualified_type":
    case "selector_expression":
      return source.of(node);
    case "pointer_type":
    case "parenthesized_type":
    case "negated_type":
    case "unary_expression":
      return written(withoutComments(node)[0]);
    case "type_elem":
    case "type_constraint":
      return withoutComments(node).map(written).join("|");
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      return `${written(field(node, "element"))}[]`;
    case "map_type":
      return `map<${written(field(node, "key"))},${written(field(node, "value"))}>`;
    case "channel_type":
      return `chan<${written(field(node, "value"))}>`;
    case "generic_type":
      return `${written(field(node, "type"))}<${withoutComments(field(node, "type_arguments")).map(written)}>`;
    case "function_type": {
      const parameters = parametersOf(source, field(node, "parameters")).map(({ type }) => type);
      return `Func<${[...parameters, resultType(source, node) ?? "void"]}>`;
    }
    default:
      return "any";
  }
}

/** A type that code names, which is also recorded as a use. */
export function noteType(recorder: Recorder, node: Syntax | undefined): WrittenType {
  const written = writtenType(recorder.source, node);
  if (node && !BUILT_IN_TYPE.test(written)) recorder.type(written, node.start);
  return written;
}

/** A parameter without a name is called "_". */
export function parametersOf(source: SourceText, list: Syntax | undefined): Parameter[] {
  return withoutComments(list).flatMap((declaration) => {
    const type = writtenType(source, field(declaration, "type"));
    const rest = declaration.type === "variadic_parameter_declaration" || undefined;
    const names = namesIn(declaration).map((name) => source.of(name));
    return (names.length > 0 ? names : ["_"]).map((name) => ({ name, type, rest }));
  });
}

export function resultsOf(source: SourceText, signature: Syntax): Parameter[] {
  const result = field(signature, "result");
  if (!result) return [];
  return result.type === "parameter_list"
    ? parametersOf(source, result)
    : [{ name: "_", type: writtenType(source, result) }];
}

/** Several results are a tuple. */
export function resultType(source: SourceText, signature: Syntax): WrittenType | undefined {
  const types = resultsOf(source, signature).map(({ type }) => type);
  return types.length > 1 ? `Tuple<${types}>` : types[0];
}

export function typeParametersOf(source: SourceText, node: Syntax): string[] | undefined {
  const list = field(node, "type_parameters");
  return list && parametersOf(source, list).map(({ name, type }) => `${name} extends ${type}`);
}

export function namesIn(node: Syntax): Syntax[] {
  return node.children.filter((child) => child.field === "name");
}
