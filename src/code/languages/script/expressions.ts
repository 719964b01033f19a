/** Reads a script's expressions, and the statements that declare nothing, for their uses, comments and strings. */

import type { Value } from "../../outline.ts";
import { ARITHMETIC_ASSIGNMENT, concatenation, oneOf, sum } from "../../parsing/recorder.ts";
import { commentText, unescaped } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { readCall, readCreation, readLoad } from "./calls.ts";
import { readTypeDeclaration } from "./classes.ts";
import { loadedModule } from "./imports.ts";
import { readJsx } from "./jsx.ts";
import { readObject } from "./objects.ts";
import type { ScriptReader } from "./reader.ts";
import { firstChild, stringContent, unwrapped, writtenType } from "./syntax.ts";

export function readExpression(reader: ScriptReader, node: Syntax, declares: boolean): Value {
  const { source, recorder } = reader;
  switch (node.type) {
    case "identifier":
    case "shorthand_property_identifier": {
      const name = source.of(node);
      const printed = reader.interpolated?.(node);
      if (printed !== undefined) return printed;
      const isMember = reader.markup?.hasImplicitThis && recorder.lookUp(name) === undefined;
      return isMember ? reader.property(recorder.self, name, node.start) : recorder.name(name, node.start);
    }
    case "member_expression": {
      const name = node.children.at(-1);
      return name ? reader.property(reader.read(node.children[0]), source.of(name), name.start) : null;
    }
    case "meta_property":
      return recorder.name(source.of(node), node.start);
    case "subscript_expression": {
      const [object, index] = [reader.read(field(node, "object")), field(node, "index")];
      if (index?.type === "string") return reader.property(object, stringContent(source, index), index.start);
      reader.read(index);
      if (node.children[0]?.type === "identifier") reader.lookedUp.add(source.of(node.children[0]));
      return { elementOf: object };
    }
    case "this":
      return recorder.self;
    case "super":
      return { self: "super" };
    case "string":
      return reader.interpolated?.({ start: node.start + 1, end: node.end - 1 }) ??
        readText(reader, stringContent(source, node));
    case "string_fragment":
      return reader.interpolated?.(node) ?? readText(reader, unescaped(source.of(node)));
    case "template_string":
      return concatenation(valuesOf(reader, node));
    case "number":
      return { literal: source.of(node), type: "number" };
    case "true":
    case "false":
      return { literal: node.type, type: "boolean" };
    case "comment":
      recorder.comment(commentText(source.of(node)));
      return null;
    case "call_expression":
      return readCall(reader, node, declares);
    case "new_expression":
      return readCreation(reader, node, declares);
    case "object":
      return readObject(reader, node, declares);
    case "array":
      return { items: valuesOf(reader, node) };
    case "arrow_function":
    case "function_expression":
    case "method_definition": {
      // `() => import("./Page.vue")` stands for the component.
      const body = unwrapped(field(node, "body"));
      const from = loadedModule(source, body);
      return from ? recorder.lambda([], () => readLoad(reader, from, body!, "render")) : reader.lambda(node, declares);
    }
    case "function_signature":
    case "method_signature":
    case "call_signature":
      // The names in an overload or a type are declared there, not used.
      return null;
    case "class":
      return recorder.symbolValue(readTypeDeclaration(reader, node)!);
    case "await_expression":
    case "parenthesized_expression":
    case "non_null_expression":
    case "template_substitution":
    case "spread_element":
    case "jsx_expression":
    case "sequence_expression":
    case "type_assertion":
      return valuesOf(reader, node, declares).at(-1) ?? null;
    case "as_expression":
    case "satisfies_expression": {
      const value = reader.read(firstChild(node), declares);
      const type = node.children.length > 1 ? writtenType(source, node.children.at(-1)) : undefined;
      if (type) recorder.type(type, node.children.at(-1)!.start);
      return type && node.type === "as_expression" ? { cast: value, type } : value;
    }
    case "ternary_expression":
      return oneOf(valuesOf(reader, node).slice(1));
    case "binary_expression": {
      const [operands, operator] = [valuesOf(reader, node), operatorOf(reader, node)];
      if (operator === "+") return sum(operands);
      return operator === "||" || operator === "??" ? oneOf(operands) : operator === "&&" ? operands[1] ?? null : null;
    }
    case "assignment_expression":
      return assign(reader, field(node, "left"), reader.read(field(node, "right")));
    case "augmented_assignment_expression": {
      const [left, right] = [field(node, "left"), reader.read(field(node, "right"))];
      const operator = operatorOf(reader, node);
      if (operator !== "+=") return assign(reader, left, ARITHMETIC_ASSIGNMENT.test(operator) ? null : right);
      return assign(reader, left, sum([left?.type === "identifier" ? reader.read(left) : null, right]));
    }
    case "update_expression":
      return assign(reader, firstChild(node), null);
    case "jsx_element":
    case "jsx_self_closing_element":
      return readJsx(reader, node);
    default:
      if (node.children.length > 0) readControlFlow(reader, node);
      return null;
  }
}

function readControlFlow(reader: ScriptReader, node: Syntax): void {
  const { recorder } = reader;
  switch (node.type) {
    case "statement_block":
    case "switch_case":
    case "for_statement":
      return recorder.block(() => reader.statements(node.children, false));
    case "for_in_statement":
      return recorder.block(() => {
        const items = reader.read(field(node, "right"));
        reader.bind(field(node, "left"), operatorOf(reader, node) === "of" ? { elementOf: items } : null);
        reader.read(field(node, "body"));
      });
    case "catch_clause":
      return recorder.block(() => {
        reader.bind(field(node, "parameter"), null);
        reader.read(field(node, "body"));
      });
    case "if_statement": {
      // What an `else` assigns is an alternative to what the first body does.
      const firstEnd = withoutComments(node)[1]!.end;
      return recorder.branch(() => {
        for (const child of node.children) {
          if (child.start < firstEnd) reader.statement(child, false);
          else recorder.branch(() => reader.statement(child, false));
        }
      });
    }
    default:
      for (const child of node.children) reader.read(child);
  }
}

function readText({ recorder, markup, labels }: ScriptReader, text: string): string {
  if (markup) labels.addIfVisible(recorder.current!, text);
  return recorder.text(text);
}

function valuesOf(reader: ScriptReader, node: Syntax, declares = false): Value[] {
  const values: Value[] = [];
  for (const child of node.children) {
    const value = reader.read(child, declares);
    if (child.type !== "comment") values.push(value);
  }
  return values;
}

function operatorOf({ source }: ScriptReader, node: Syntax): string {
  const between = source.text.slice(field(node, "left")?.end, field(node, "right")?.start);
  return (between.includes("/") ? between.replace(/\/\/.*|\/\*.*?\*\//g, "") : between).trim();
}

export function assign(reader: ScriptReader, target: Syntax | undefined, value: Value): Value {
  const { source, recorder } = reader;
  const left = unwrapped(target);
  if (left?.type === "member_expression" && left.children.length > 0) {
    const name = left.children.at(-1)!;
    recorder.write(source.of(name), name.start, reader.read(left.children[0]), value);
  } else if (left?.type !== "identifier") reader.read(left);
  else if (!recorder.assign(source.of(left), value)) {
    recorder.write(source.of(left), left.start, reader.markup?.hasImplicitThis ? recorder.self : undefined, value);
  }
  return value;
}
