/** The parameters of Java's methods, records and lambdas. */

import type { Parameter } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";

const FUNCTIONAL_TYPE = /^\w*(Function|Consumer|Predicate|Comparator|Operator)\s*<(.*)>$/s;

export function parametersOf(source: SourceText, list: Syntax | undefined): Parameter[] {
  return withoutComments(list).filter(({ type }) => type !== "receiver_parameter").map((node) => {
    const type = source.of(field(node, "type")) + source.of(field(node, "dimensions"));
    if (node.type === "spread_parameter") return { name: source.of(field(node, "name")), type, rest: true };
    return { name: source.of(field(node, "name") ?? node), type: type && type !== "var" ? type : undefined };
  });
}

/** `declared` is the type of the variable or result that the lambda is the value of. */
export function lambdaParameters(source: SourceText, list: Syntax | undefined, declared = ""): Parameter[] {
  const parameters = list?.type === "identifier" ? [{ name: source.of(list) }] : parametersOf(source, list);
  const written = FUNCTIONAL_TYPE.exec(declared)?.[2];
  if (!written) return parameters;
  const types = splitAtCommas(written);
  return parameters.map((parameter, at) => ({ ...parameter, type: parameter.type ?? types[at] ?? types[0] }));
}

function splitAtCommas(typeArguments: string): string[] {
  const types = [""];
  let depth = 0;
  for (const char of typeArguments) {
    depth += char === "<" ? 1 : char === ">" ? -1 : 0;
    if (char === "," && depth === 0) types.push("");
    else types[types.length - 1] += char;
  }
  return types.map((type) => type.trim());
}
