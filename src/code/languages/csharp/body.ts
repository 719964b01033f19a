/** Reads C#'s expressions for their uses, comments and strings. */

import { has, type OutlineSymbol, type Value, type WrittenType } from "../../outline.ts";
import { ARITHMETIC_ASSIGNMENT, concatenation, oneOf, type Recorder, sum } from "../../parsing/recorder.ts";
import { commentText, type SourceText, unescaped } from "../../parsing/source_text.ts";
import { childOfType, childrenOfType, field, type Syntax } from "../../parsing/syntax.ts";
import { INDEXER } from "./names.ts";
import { StatementReader } from "./statements.ts";
import { operands, parametersOf, writtenType } from "./syntax.ts";

/** Declares a local function, or a lambda under a name, and reads its code. */
export type DeclareFunction = (node: Syntax, name?: string) => OutlineSymbol;

const LITERAL_TYPES: Record<string, string> = {
  integer_literal: "int",
  real_literal: "double",
  boolean_literal: "bool",
};
const ROUTE_CALL = /^Map(Get|Post|Put|Delete|Patch|Methods|)$/;

export class BodyReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #statements: StatementReader;
  readonly #declareFunction: DeclareFunction;

  constructor(recorder: Recorder, declareFunction: DeclareFunction) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#declareFunction = declareFunction;
    this.#statements = new StatementReader(recorder, this, declareFunction);
  }

  /** Records the attributes of the current symbol, or of one of its parameters. */
  readAttributes(declaration: Syntax, parameter?: number): void {
    for (const list of childrenOfType(declaration, "attribute_list")) {
      for (const node of childrenOfType(list, "attribute")) {
        const name = field(node, "name");
        const simple = this.#source.of(name).replace(/<.*/s, "").split(".").at(-1)!.replace(/(?<=.)Attribute$/, "");
        const use = this.#recorder.use("annotation", simple, node.start);
        Object.assign(this.#recorder.useAt(use), { parameter, typeArguments: this.#typeArguments(name) });
        this.#readArguments(use, childOfType(node, "attribute_argument_list"));
      }
    }
  }

  /** Reads a block, a list of accessors, or an expression that is the current symbol's value. */
  readBody(body: Syntax | undefined): void {
    if (!body) return;
    if (body.type === "accessor_list") {
      for (const accessor of body.children) {
        this.#recorder.block(() => {
          const code = field(accessor, "body");
          const head = this.#source.text.slice(accessor.start, code?.start ?? accessor.start);
          if (!code || /\bget\b/.test(head)) return this.readBody(code);
          this.#recorder.local("value", null, this.#recorder.current?.type);
          this.read(code);
        });
      }
    } else if (body.type === "block") this.read(body);
    else this.#recorder.returns(this.read(body, this.#recorder.current?.type));
  }

  /** Records a call of the constructor of `type`, with the arguments and the initializer of `node`. */
  readCreation(type: WrittenType, at: number, node: Syntax): Value {
    const use = this.#recorder.use("new", type.replace(/^(?:Value)?Task<(.*)>$/s, "$1"), at);
    this.#readArguments(use, childOfType(node, "argument_list"));
    const items = this.#initialize(use, childOfType(node, "initializer_expression"), /<([^,]*)>$/.exec(type)?.[1]);
    return items.length > 0 ? { cast: { items }, type } : use;
  }

  /** Records what `node` uses, and returns its value. `expected` is the type that a `new()` there creates. */
  read(node: Syntax | undefined, expected?: WrittenType): Value {
    if (!node) return null;
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "identifier":
        return recorder.name(source.of(node), node.start);
      case "generic_name":
      case "qualified_name":
      case "predefined_type":
        return recorder.type(writtenType(source, node)!, node.start);
      case "alias_qualified_name":
        return this.read(field(node, "name"));
      case "member_access_expression":
      case "conditional_access_expression":
      case "element_access_expression":
        return this.#access(node);
      case "invocation_expression":
        return this.#call(node);
      case "object_creation_expression":
        return this.readCreation(writtenType(source, field(node, "type")) ?? "", node.start, node);
      case "implicit_object_creation_expression":
        return this.readCreation(expected ?? "", node.start, node);
      case "anonymous_object_creation_expression":
        return this.#anonymousObject(node);
      case "with_expression": {
        const original = this.read(operands(node)[0]);
        for (const change of childrenOfType(node, "with_initializer")) {
          const [name, value] = operands(change);
          recorder.write(source.of(name), change.start, original, this.read(value));
        }
        return original;
      }
      case "array_creation_expression": {
        const items = this.read(childOfType(node, "initializer_expression"));
        return { cast: items, type: `${this.#statements.type(field(field(node, "type"), "type")) ?? ""}[]` };
      }
      case "initializer_expression":
      case "collection_expression":
        return { items: this.#values(node, /^(?:[\w.]+<([^,]*)>|(.*)\[\])$/.exec(expected ?? "")?.slice(1).join("")) };
      case "tuple_expression":
        return { items: childrenOfType(node, "argument").map((each) => this.read(operands(each).at(-1))) };
      case "lambda_expression":
      case "anonymous_method_expression":
        return this.#lambda(node);
      case "string_literal":
        return recorder.text(unescaped(source.of(node).replace(/^"|"(u8)?$/g, "")));
      case "verbatim_string_literal":
        return recorder.text(source.of(node).slice(2, -1).replaceAll('""', '"'));
      case "raw_string_literal":
        return recorder.text(source.of(childOfType(node, "raw_string_content")));
      case "character_literal":
        return { literal: source.of(node).slice(1, -1), type: "char" };
      case "interpolated_string_expression":
        return this.#interpolated(node);
      case "comment":
        recorder.comment(commentText(source.of(node)));
        return null;
      case "typeof_expression":
        return { classOf: recorder.type(writtenType(source, field(node, "type")) ?? "", node.start) };
      case "cast_expression":
        return { cast: this.read(field(node, "value")), type: this.#statements.type(field(node, "type")) ?? "" };
      case "as_expression":
        return { cast: this.read(field(node, "left")), type: this.#statements.type(field(node, "right")) ?? "" };
      case "postfix_unary_expression":
      case "prefix_unary_expression":
        return this.#unary(node);
      case "parenthesized_expression":
      case "await_expression":
      case "arrow_expression_clause":
      case "implicit_array_creation_expression":
      case "collection_element":
      case "expression_element":
      case "checked_expression":
        return this.#values(node, expected)[0] ?? null;
      case "spread_element":
        return { elementOf: this.read(operands(node)[0]) };
      case "conditional_expression":
        return oneOf(this.#values(node, expected).slice(1));
      case "binary_expression": {
        const [operator, values] = [this.#operator(node), this.#values(node, expected)];
        return operator === "+" ? sum(values) : operator === "??" ? oneOf(values) : null;
      }
      case "assignment_expression":
        return this.#assignment(node);
      default:
        if (LITERAL_TYPES[node.type]) return { literal: source.of(node), type: LITERAL_TYPES[node.type]! };
        return this.#statements.read(node);
    }
  }

  /** `this` and `base` have no node, so they are looked for where an expression lacks its first child. */
  selfAt(at: number): Value {
    const word = this.#source.text.slice(at, at + 5);
    return /^this\b/.test(word) ? this.#recorder.self : /^base\b/.test(word) ? { self: "super" } : null;
  }

  #values(node: Syntax, expected?: WrittenType): Value[] {
    for (const comment of childrenOfType(node, "comment")) this.read(comment);
    return operands(node).map((child) => this.read(child, expected));
  }

  #operator(node: Syntax): string {
    const [left, right] = [field(node, "left"), field(node, "right")];
    const comments = childrenOfType(node, "comment");
    const edges = [
      left?.end ?? node.start,
      ...comments.flatMap(({ start, end }) => [start, end]),
      right?.start ?? node.end,
    ];
    return edges.map((edge, index) => index % 2 ? "" : this.#source.text.slice(edge, edges[index + 1])).join("").trim();
  }

  /** The receiver and the name of `a.b`, `a?.b` or `a[b]`, or undefined for another node. */
  #memberOf(node: Syntax): { on: Value; name?: Syntax; index?: Syntax } | undefined {
    if (!node.type.endsWith("_access_expression")) return undefined;
    const receiver = field(node, "expression") ?? field(node, "condition");
    const on = receiver ? this.read(receiver) : this.selfAt(node.start);
    for (const comment of childrenOfType(node, "comment")) this.read(comment);
    const name = field(childOfType(node, "member_binding_expression") ?? node, "name");
    return { on, name, index: field(node, "subscript") ?? childOfType(node, "element_binding_expression") };
  }

  #access(node: Syntax): Value {
    const { on, name, index } = this.#memberOf(node)!;
    if (name) return this.#recorder.use("read", this.#simpleName(name), name.start, on);
    if (/^\[\^?\d+\]$/.test(this.#source.of(index))) return { elementOf: on };
    return this.#readArguments(this.#recorder.use("call", INDEXER, index?.start ?? node.start, on), index);
  }

  #simpleName(name: Syntax): string {
    return this.#source.of(name.type === "generic_name" ? name.children[0] : name);
  }

  #typeArguments(name: Syntax | undefined): WrittenType[] | undefined {
    const list = childOfType(name, "type_argument_list");
    return list && operands(list).map((type) => this.#statements.type(type) ?? "");
  }

  #call(node: Syntax): Value {
    const recorder = this.#recorder;
    const [callee, list] = [field(node, "function"), field(node, "arguments")];
    const member = callee && this.#memberOf(callee);
    const name = member ? member.name : callee && /^(identifier|generic_name)$/.test(callee.type) ? callee : undefined;
    const text = name ? this.#simpleName(name) : "";
    const value = member ? undefined : name ? recorder.lookUp(text) : this.read(callee);
    const use = value === undefined && name
      ? recorder.use("call", text, name.start, member?.on)
      : recorder.use("call", "", node.start, value ?? null);
    recorder.useAt(use).typeArguments = this.#typeArguments(name);
    this.#readArguments(use, list);
    return text === "nameof" ? /[\p{L}\p{N}_]*$/u.exec(this.#source.of(list).slice(-200, -1).trim())![0] : use;
  }

  #readArguments(use: number, list: Syntax | undefined): number {
    const recorder = this.#recorder;
    const call = recorder.useAt(use);
    for (const node of list?.children ?? []) {
      if (!node.type.endsWith("argument")) {
        this.read(node);
        continue;
      }
      const name = field(node, "name");
      const value = operands(node).findLast((child) => child !== name);
      const isHandler = value?.type === "lambda_expression" && call.arguments && ROUTE_CALL.test(call.name);
      const read = (): Value =>
        isHandler
          ? recorder.symbolValue(this.#declareFunction(value, handlerName(call.name, call.arguments![0])))
          : value?.type === "declaration_expression" && /^Try(GetValue|Dequeue|Peek|Pop|Remove|Take)$/.test(call.name)
          ? this.#statements.declare(field(value, "name"), field(value, "type"), { elementOf: call.on ?? null })
          : value
          ? this.read(value)
          : this.selfAt(node.end - "this".length);
      // A creation's named values would be taken for fields, so its arguments all go by position.
      recorder.argument(use, read, name && call.form !== "new" ? this.#source.of(name) : undefined);
    }
    return use;
  }

  /** Records the properties that an initializer sets, and returns the items that it adds. */
  #initialize(object: Value, initializer: Syntax | undefined, itemType?: WrittenType): Value[] {
    return (initializer?.children ?? []).flatMap((node) => {
      const [left, right] = [field(node, "left"), field(node, "right")];
      if (node.type !== "assignment_expression") return [this.read(node, itemType)].filter((item) => item !== null);
      if (left?.type !== "identifier") return [{ items: [this.read(left), this.read(right)] }];
      const name = this.#source.of(left);
      if (right?.type !== "initializer_expression") this.#recorder.write(name, left.start, object, this.read(right));
      else this.#initialize(this.#recorder.use("read", name, left.start, object), right);
      return [];
    });
  }

  #anonymousObject(node: Syntax): Value {
    const entries: [Value, Value][] = [];
    const parts = operands(node);
    let key: string | undefined;
    parts.forEach((part, index) => {
      const isKey = this.#source.text.slice(part.end, parts[index + 1]?.start ?? part.end).trim().startsWith("=");
      if (!isKey) entries.push([key ?? this.#source.of(field(part, "name") ?? part), this.read(part)]);
      key = isKey ? this.#source.of(part) : undefined;
    });
    return { entries };
  }

  #interpolated(node: Syntax): Value {
    const parts = node.children.flatMap((child): Value[] => {
      if (child.type === "interpolation") return [this.read(operands(child)[1])];
      return /^(string_content|escape_sequence)$/.test(child.type) ? [unescaped(this.#source.of(child))] : [];
    });
    this.#recorder.text(parts.map((part) => typeof part === "string" ? part : "{}").join(""));
    return concatenation(parts);
  }

  #unary(node: Syntax): Value {
    const [operand] = operands(node);
    const { text } = this.#source;
    const changes = [node.start, node.end - 2].some((at) => text.startsWith("++", at) || text.startsWith("--", at));
    if (changes && operand) return this.#assign(operand, null);
    const value = this.read(operand);
    if (text[node.start] === "-" && has(value, "literal")) return { ...value, literal: `-${value.literal}` };
    return text[node.start] === "!" ? { literal: "", type: "bool" } : value;
  }

  #assignment(node: Syntax): Value {
    const [left, right] = [field(node, "left"), field(node, "right")];
    const given = right ? this.read(right) : this.selfAt(node.end - "this".length);
    if (!left) return given;
    const operator = this.#operator(node);
    if (operator === "+=") return this.#assign(left, sum([left.type === "identifier" ? this.read(left) : null, given]));
    return this.#assign(left, ARITHMETIC_ASSIGNMENT.test(operator) ? null : given);
  }

  #assign(target: Syntax, value: Value): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const member = this.#memberOf(target);
    if (member?.name) recorder.write(source.of(member.name), member.name.start, member.on, value);
    else if (member) this.read(member.index);
    else if (target.type !== "identifier") this.#statements.destructure(target, value);
    else if (!recorder.assign(source.of(target), value)) {
      recorder.write(source.of(target), target.start, undefined, value);
    }
    return value;
  }

  #lambda(node: Syntax): Value {
    const parameters = parametersOf(this.#source, field(node, "parameters")).map(({ parameter }) => parameter);
    const body = field(node, "body") ?? childOfType(node, "block");
    return this.#recorder.lambda(parameters, () => {
      const value = this.read(body);
      return body?.type === "block" ? undefined : value;
    });
  }
}

function handlerName(call: string, path: Value | undefined): string {
  const method = call.slice("Map".length).replace("Methods", "").toUpperCase() || "ANY";
  return `${method} ${typeof path === "string" ? path || "/" : "handler"}`;
}
