/** Reads Java's statements and expressions for their uses, comments and strings. */

import type { Parameter, Value } from "../../outline.ts";
import { concatenation, oneOf, type Recorder } from "../../parsing/recorder.ts";
import { commentText, type SourceText, unescaped } from "../../parsing/source_text.ts";
import { childOfType, field, isComment, type Syntax, withoutComments } from "../../parsing/syntax.ts";

const LITERAL_TYPES: Record<string, string> = {
  decimal_integer_literal: "int",
  decimal_floating_point_literal: "double",
  true: "boolean",
  false: "boolean",
};
const PRIMITIVE = /^(int|long|double|float|boolean|char|byte|short|String|Integer|Long|Object)$/;

export function parametersOf(source: SourceText, list: Syntax | undefined): Parameter[] {
  return withoutComments(list).map((node) => {
    if (node.type !== "spread_parameter") {
      return { name: source.of(field(node, "name") ?? node), type: source.of(field(node, "type")) || undefined };
    }
    const type = node.children.find((child) => child.type !== "modifiers");
    return { name: source.of(childOfType(node, "variable_declarator")), type: source.of(type), rest: true };
  });
}

export class BodyReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;

  constructor(recorder: Recorder) {
    this.#source = recorder.source;
    this.#recorder = recorder;
  }

  /** Records the annotations of the current symbol, or of one of its parameters. */
  readAnnotations(modifiers: Syntax | undefined, parameter?: number): void {
    for (const node of withoutComments(modifiers)) {
      const use = this.#annotation(node);
      if (parameter !== undefined) this.#recorder.useAt(use).parameter = parameter;
    }
  }

  /** Records a call of the constructor of `type`, with the arguments of `node`. */
  readCreation(type: string, at: number, node: Syntax): number {
    return this.#withArguments(this.#recorder.use("new", type, at), node);
  }

  /** Records what `node` uses, and returns its value. */
  read(node: Syntax | undefined): Value {
    if (!node) return null;
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "identifier":
        return recorder.name(source.of(node), node.start);
      case "this":
      case "super":
        return { self: node.type };
      case "field_access": {
        const name = field(node, "field") ?? node;
        return recorder.use("read", source.of(name), name.start, this.read(field(node, "object")));
      }
      case "method_invocation": {
        const [object, name = node] = [field(node, "object"), field(node, "name")];
        const use = recorder.use("call", source.of(name), name.start, object && this.read(object));
        for (const child of node.children) if (isComment(child)) this.read(child);
        return this.#withArguments(use, node);
      }
      case "object_creation_expression": {
        const type = field(node, "type") ?? node;
        const use = this.readCreation(source.of(type), type.start, node);
        this.read(childOfType(node, "class_body"));
        return use;
      }
      case "method_reference":
        return this.#methodReference(node);
      case "lambda_expression":
        return this.#lambda(node);
      case "string_literal":
        return recorder.text(unescaped(source.of(node).replace(/^"("")?|("")?"$/g, "")));
      case "line_comment":
      case "block_comment":
        recorder.comment(commentText(source.of(node)));
        return null;
      case "class_literal":
        return { classOf: recorder.type(source.of(node).replace(/\s*\.\s*class$/, ""), node.start) };
      case "cast_expression":
        return { cast: this.read(field(node, "value")), type: this.#type(field(node, "type")) ?? "" };
      case "array_access":
        this.read(field(node, "index"));
        return { elementOf: this.read(field(node, "array")) };
      case "array_initializer":
      case "element_value_array_initializer":
        return { items: this.#values(node) };
      case "parenthesized_expression":
        return this.#values(node)[0] ?? null;
      case "ternary_expression":
        return oneOf(this.#values(node).slice(1));
      case "binary_expression": {
        const operands = this.#values(node);
        return operatorOf(source, node) === "+" ? concatenation(operands) : null;
      }
      case "assignment_expression":
        return this.#assignment(node);
      case "annotation":
      case "marker_annotation":
        return this.#annotation(node);
      case "modifiers":
      case "break_statement":
      case "continue_statement":
        return null;
      default:
        if (LITERAL_TYPES[node.type]) return { literal: source.of(node), type: LITERAL_TYPES[node.type]! };
        this.#statement(node);
        return null;
    }
  }

  #values(node: Syntax): Value[] {
    const values: Value[] = [];
    for (const child of node.children) {
      const value = this.read(child);
      if (!isComment(child)) values.push(value);
    }
    return values;
  }

  #statement(node: Syntax): void {
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "local_variable_declaration":
      case "field_declaration":
        for (const child of node.children) {
          if (child.field === "declarator") this.#declare(child, field(node, "type"), this.read(field(child, "value")));
        }
        return;
      case "resource":
        return this.#declare(node, field(node, "type"), this.read(field(node, "value")));
      case "catch_formal_parameter":
        return this.#declare(node, childOfType(node, "catch_type")?.children[0], null);
      case "instanceof_expression":
        this.read(field(node, "left"));
        return this.#declare(node, field(node, "right"), null);
      case "type_pattern":
        return recorder.local(source.of(node.children.at(-1)), null, this.#type(node.children[0]));
      case "return_statement":
        return this.#values(node).forEach((value) => recorder.returns(value));
      case "enhanced_for_statement":
        return recorder.block(() => {
          this.#declare(node, field(node, "type"), { elementOf: this.read(field(node, "value")) });
          this.read(field(node, "body"));
        });
      // The methods of an anonymous class count as code of the member that holds it.
      case "method_declaration":
        recorder.lambda(parametersOf(source, field(node, "parameters")), () => void this.read(field(node, "body")));
        return;
      case "block":
        return recorder.block(() => node.children.forEach((child) => this.read(child)));
      default:
        for (const child of node.children) this.read(child);
    }
  }

  #type(node: Syntax | undefined): string | undefined {
    const written = this.#source.of(node);
    if (!node || written === "var" || written === "val") return undefined;
    if (!PRIMITIVE.test(written)) this.#recorder.type(written, node.start);
    return written;
  }

  #declare(named: Syntax, type: Syntax | undefined, initial: Value): void {
    const [name, written] = [field(named, "name"), this.#type(type)];
    if (name) this.#recorder.local(this.#source.of(name), initial, written);
  }

  #assignment(node: Syntax): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const left = field(node, "left") ?? node;
    const name = left.type === "field_access" ? field(left, "field") ?? left : left;
    const given = this.read(field(node, "right"));
    if (left.type === "field_access") {
      recorder.write(source.of(name), name.start, this.read(field(left, "object")), given);
    } else if (left.type === "identifier") {
      const value = operatorOf(source, node) === "+=" ? concatenation([this.read(left), given]) : given;
      if (!recorder.assign(source.of(left), value)) recorder.write(source.of(left), left.start, undefined, value);
    } else if (left !== node) this.read(left);
    return given;
  }

  #annotation(node: Syntax): number {
    const [source, recorder] = [this.#source, this.#recorder];
    const given = field(node, "arguments");
    const name = source.text.slice(node.start + 1, given?.start ?? node.end).replace(/^.*\./, "").trim();
    const use = recorder.use("annotation", name, node.start);
    for (const element of withoutComments(given)) {
      const key = element.type === "element_value_pair" ? source.of(field(element, "key")) : undefined;
      recorder.argument(use, () => this.read(key === undefined ? element : field(element, "value")), key);
    }
    return use;
  }

  #withArguments(use: number, call: Syntax): number {
    for (const node of field(call, "arguments")?.children ?? []) {
      if (isComment(node)) this.read(node);
      else this.#recorder.argument(use, () => this.read(node));
    }
    return use;
  }

  #lambda(node: Syntax): Value {
    const list = field(node, "parameters");
    const parameters = list?.type === "identifier"
      ? [{ name: this.#source.of(list) }]
      : parametersOf(this.#source, list);
    for (const child of node.children) if (isComment(child)) this.read(child);
    return this.#recorder.lambda(parameters, () => {
      const body = field(node, "body");
      const value = this.read(body);
      return body?.type === "block" ? undefined : value;
    });
  }

  /** The number of parameters is the usual one: `A::new` supplies, and `A::b` takes one value. */
  #methodReference(node: Syntax): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const parts = withoutComments(node);
    const [owner = node, name = node] = [parts[0], parts.at(-1)];
    const isCreation = name.end < node.end;
    const on = (): Value =>
      owner.type.includes("type") ? recorder.type(source.of(owner), owner.start) : this.read(owner);
    const use = isCreation
      ? recorder.use("new", source.of(owner), owner.start)
      : recorder.use("reference", source.of(name), name.start, owner === node ? null : on());
    return { returning: use, arity: isCreation ? 0 : 1, body: [use, use + 1] };
  }
}

function operatorOf(source: SourceText, node: Syntax): string {
  return source.text.slice(field(node, "left")?.end, field(node, "right")?.start).replace(/\/\/.*|\/\*.*?\*\//g, "")
    .trim();
}
