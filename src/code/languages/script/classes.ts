/** Reads classes, interfaces, type aliases, enums and namespaces. */

import type { OutlineSymbol } from "../../outline.ts";
import { childOfType, field, isComment, type Syntax, visitDocumented, withoutComments } from "../../parsing/syntax.ts";
import { readArguments, readCallee } from "./calls.ts";
import { isAccessor } from "./objects.ts";
import type { ScriptReader } from "./reader.ts";
import { firstChild, functionIn, nameOf, parameterNodes, typeList, writtenType } from "./syntax.ts";

/** An interface's other properties hold plain data, and would crowd the outline. */
const LEADS_TO_CODE = /=>|\b(?!(Date|Array|Record|String|Number|Boolean|Object)\b)[A-Z]/;

/** Returns undefined if `node` declares no type. `span` is the statement that exports it. */
export function readTypeDeclaration(
  reader: ScriptReader,
  node: Syntax,
  name?: string,
  span = node,
): OutlineSymbol | undefined {
  const { source, recorder } = reader;
  const declare = (kind: OutlineSymbol["kind"], body: Syntax | undefined): OutlineSymbol => {
    const symbol = reader.declare(kind, name ?? (source.of(field(node, "name")) || "default"), node, body);
    symbol.startLine = source.lineAt(span.start);
    symbol.typeParameters = typeList(source, field(node, "type_parameters"));
    return symbol;
  };
  const members = (symbol: OutlineSymbol, read: () => void): OutlineSymbol => (recorder.within(symbol, read), symbol);
  switch (node.type) {
    case "class": {
      const symbol = declare("class", field(node, "body"));
      return members(symbol, () => {
        readDecorators(reader, span === node ? node.children : [...span.children, ...node.children]);
        readHeritage(reader, symbol, node);
        readClassBody(reader, field(node, "body")?.children ?? []);
      });
    }
    case "type_declaration": {
      const body = field(node, "body");
      const symbol = declare("interface", body);
      const parts = body?.type === "intersection_type" ? body.children : body ? [body] : [];
      const isBody = ({ type }: Syntax): boolean => type === "object_type";
      const supertypes = [...withoutComments(childOfType(node, "extends_clause")), ...parts]
        .flatMap((type) => isBody(type) || isComment(type) ? [] : writtenType(source, type) ?? []);
      if (supertypes.length > 0) symbol.supertypes = supertypes;
      return members(symbol, () => {
        for (const part of parts) isBody(part) ? readSignatures(reader, part.children) : reader.read(part);
      });
    }
    case "enum_declaration": {
      const symbol = declare("enum", field(node, "body"));
      return members(symbol, () =>
        visitDocumented(
          source,
          field(node, "body")?.children.filter(({ type }) => type !== "stray_code") ?? [],
          symbol,
          (member) => reader.value(nameOf(source, member), member, field(member, "value"), "constant"),
        ));
    }
    case "namespace_declaration":
      return members(declare("variable", field(node, "body")), () => {
        reader.statements(field(node, "body")?.children ?? [], true);
      });
  }
}

/** Records the decorators among `nodes` as those of the current symbol, or of one of its parameters. */
export function readDecorators(reader: ScriptReader, nodes: readonly Syntax[], parameter?: number): void {
  for (const node of nodes) {
    const applied = node.type === "decorator" ? firstChild(node) : undefined;
    if (!applied) continue;
    const isCall = applied.type === "call_expression" && applied.children.length > 0;
    const use = readCallee(reader, "annotation", isCall ? applied.children[0]! : applied);
    if (isCall) readArguments(reader, use, applied, false);
    reader.recorder.useAt(use).parameter = parameter;
  }
}

function readHeritage(reader: ScriptReader, symbol: OutlineSymbol, declaration: Syntax): void {
  const { source } = reader;
  const extended = childOfType(declaration, "extends_clause");
  const parent = firstChild(extended);
  const supertypes = withoutComments(childOfType(declaration, "implements_clause"));
  if (parent?.type === "call_expression") {
    // `extends mixins(A, B)` and `extends PartialType(A)` inherit from their arguments.
    reader.read(parent);
    supertypes.unshift(...withoutComments(field(parent, "arguments")).filter(({ type }) => type === "identifier"));
  } else if (parent) supertypes.unshift({ ...parent, end: extended!.end });
  if (supertypes.length > 0) symbol.supertypes = supertypes.flatMap((type) => writtenType(source, type) ?? []);
}

function readClassBody(reader: ScriptReader, nodes: readonly Syntax[]): void {
  // A member's decorators stand beside it in the syntax, and its comment above them.
  const members: Syntax[] = [];
  let decorators: Syntax[] = [];
  for (const node of nodes) {
    if (node.type === "decorator") decorators.push(node);
    else if (decorators.length === 0 || node.type === "comment") members.push(node);
    else {
      members.push({ ...node, start: decorators[0]!.start, children: [...decorators, ...node.children] });
      decorators = [];
    }
  }
  visitDocumented(reader.source, members, reader.recorder.current, (member) => readMember(reader, member));
}

function readMember(reader: ScriptReader, member: Syntax): OutlineSymbol | undefined {
  const { source } = reader;
  if (member.type === "abstract_method_signature") return readSignature(reader, member);
  const isField = member.type === "field_definition";
  if (!isField && member.type !== "method_definition") return void reader.read(member);
  const name = nameOf(source, member);
  const value = isField ? field(member, "value") : member;
  if (!functionIn(source, value)) return reader.value(name, member, value, "field");
  const kind = name === "constructor" ? "constructor" : isAccessor(reader, member) ? "field" : "method";
  const symbol = reader.function(kind, name, member, value!, [...member.children]);
  for (const parameter of kind === "constructor" ? parameterNodes(member) : []) {
    const pattern = field(parameter, "pattern");
    const isProperty = pattern &&
      /\b(private|protected|public|readonly)\s+$/.test(source.text.slice(parameter.start, pattern.start));
    if (!isProperty) continue;
    reader.declare("field", source.of(pattern), parameter).type = writtenType(source, field(parameter, "type"));
  }
  return symbol;
}

function readSignatures(reader: ScriptReader, nodes: readonly Syntax[]): void {
  const { source } = reader;
  visitDocumented(source, nodes, reader.recorder.current, (member) => {
    if (member.type === "method_signature") return readSignature(reader, member);
    const type = member.type === "property_signature" ? field(member, "type") : undefined;
    if (!LEADS_TO_CODE.test(source.of(type))) return undefined;
    if (/^:\s*\([^{]*=>/.test(source.of(type))) return readSignature(reader, member);
    return reader.value(nameOf(source, member), member, undefined, "field");
  });
}

function readSignature(reader: ScriptReader, member: Syntax): OutlineSymbol {
  const symbol = reader.function("method", nameOf(reader.source, member), member, member);
  symbol.modifiers = ["abstract"];
  return symbol;
}
