/** The C# grammar, and the parts of its tree that declarations and code share. */

import wasm from "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" with { type: "bytes" };
import type { Parameter, WrittenType } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { childOfType, childrenOfType, field, type Syntax } from "../../parsing/syntax.ts";
import { grammar, type Parse } from "../../parsing/tree_sitter.ts";

export const loadParser: () => Promise<Parse> = grammar(wasm, [
  "identifier",
  "qualified_name",
  "using_directive",
  "string_literal",
  "character_literal",
  "comment",
  "modifier",
  "preproc_region",
  "preproc_endregion",
  "preproc_pragma",
]);

/** Without comments and preprocessor lines, which may stand anywhere. */
export function operands(node: Syntax | undefined): Syntax[] {
  return node?.children.filter(({ type }) => type !== "comment" && !type.startsWith("preproc_")) ?? [];
}

/** Replaces each `#if` by the nodes of all its branches. */
export function allBranches(nodes: readonly Syntax[]): Syntax[] {
  return nodes.flatMap((node) =>
    /^(preproc_(if|elif|else)|ERROR$|global_statement$)/.test(node.type)
      ? allBranches(node.children.filter((child) => child.field !== "condition"))
      : node.type.startsWith("preproc_")
      ? []
      : node
  );
}

export function writtenType(source: SourceText, node: Syntax | undefined): WrittenType | undefined {
  if (!node || node.type === "implicit_type") return undefined;
  const text = source.of(node).replaceAll("global::", "");
  if (!text.includes("(")) return text.endsWith("?") ? text.slice(0, -1) : text;
  // Tuples, without their elements' names.
  return text.replace(/\s[\p{L}_][\p{L}\p{N}_]*(?=\s?[,)])/gu, (name, at) => text[at - 1] === "," ? name : "")
    .replaceAll("(", "Tuple<").replaceAll(")", ">");
}

export interface ParameterSyntax {
  parameter: Parameter;
  node: Syntax;
  /** It is marked `this`. */
  isReceiver: boolean;
}

export function parametersOf(source: SourceText, list: Syntax | undefined): ParameterSyntax[] {
  if (list?.type === "implicit_parameter") {
    return [{ parameter: { name: source.of(list) }, node: list, isReceiver: false }];
  }
  const all = childrenOfType(list, "parameter").map((node): ParameterSyntax => {
    const [name, last] = [field(node, "name"), operands(node).at(-1)];
    const parameter: Parameter = { name: source.of(name), type: writtenType(source, field(node, "type")) };
    if (last && last !== name) parameter.value = last.type === "string_literal" ? source.of(last).slice(1, -1) : null;
    return { parameter, node, isReceiver: source.of(childOfType(node, "modifier")) === "this" };
  });
  // The grammar gives `params` no node of its own.
  const rest = field(list, "name");
  if (!rest) return all;
  const type = writtenType(source, field(list, "type"))?.replace(/\[\]$|^\w+<(.*)>$/, "$1");
  return [...all, { parameter: { name: source.of(rest), type, rest: true }, node: rest, isReceiver: false }];
}
