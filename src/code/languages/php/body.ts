/** Reads PHP's expressions for their uses, comments and strings. */

import { has, type OutlineSymbol, type Value } from "../../outline.ts";
import { concatenation, oneOf, type Recorder } from "../../parsing/recorder.ts";
import { commentText, type SourceText, unescaped } from "../../parsing/source_text.ts";
import { childOfType, childrenOfType, field, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { tagsOf } from "./docblock.ts";
import { declareMigratedTable } from "./migrations.ts";
import { DYNAMIC_METHOD, Names } from "./names.ts";
import { StatementReader } from "./statements.ts";
import { Variables } from "./variables.ts";

/** Declares a class, a function, or a closure under a name, and reads its code. */
type Declare = (node: Syntax, name?: string) => OutlineSymbol;

const LITERAL_TYPES: Record<string, string> = { integer: "int", float: "float", boolean: "bool" };
const CLOSURE = /^(anonymous|arrow)_function$/;
const ROUTE_CALL = /^(get|post|put|patch|delete|options|any|rule|match)$/;
const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export class BodyReader {
  names: Names = new Names();
  readonly variables: Variables;
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #statements: StatementReader;
  readonly #declare: Declare;

  constructor(recorder: Recorder, declare: Declare, readMembers: (nodes: readonly Syntax[]) => void) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#declare = declare;
    this.variables = new Variables(recorder, () => this.names);
    this.#statements = new StatementReader(recorder, this, readMembers);
  }

  /** Records the attributes of the current symbol, or of one of its parameters. */
  readAttributes(declaration: Syntax, parameter?: number): void {
    for (const node of withoutComments(field(declaration, "attributes")).flatMap(withoutComments)) {
      const name = this.names.ofClass(this.#source.of(node.children[0])).split(".").at(-1)!;
      const use = this.#recorder.use("annotation", name, node.start);
      this.#recorder.useAt(use).parameter = parameter;
      this.#readArguments(use, node);
    }
  }

  /** Records what `node` uses, and returns its value. */
  read(node: Syntax | undefined): Value {
    if (!node) return null;
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "variable_name":
        return this.variables.valueOf(source.of(node).slice(1));
      case "name":
      case "qualified_name": {
        const name = source.of(node).split("\\").at(-1)!;
        return name === "__CLASS__" ? { classOf: recorder.self } : recorder.use("read", name, node.start);
      }
      case "member_access_expression":
      case "nullsafe_member_access_expression":
      case "scoped_property_access_expression":
      case "subscript_expression": {
        const { on, name, at } = this.memberOf(node);
        return name
          ? recorder.use("read", name, at, on)
          : node.type === "subscript_expression"
          ? { elementOf: on }
          : null;
      }
      case "class_constant_access_expression": {
        const [owner, name = node] = withoutComments(node);
        const on = this.classNamed(owner);
        return source.of(name) === "class" ? { classOf: on } : recorder.use("read", source.of(name), name.start, on);
      }
      case "member_call_expression":
      case "nullsafe_member_call_expression":
      case "scoped_call_expression":
        return this.#methodCall(node);
      case "function_call_expression": {
        const callee = field(node, "function") ?? node;
        const use = /^(qualified_)?name$/.test(callee.type)
          ? recorder.use("call", source.of(callee).split("\\").at(-1)!, callee.start)
          : recorder.use("call", "", node.start, callee === node ? null : this.read(callee));
        const names = recorder.useAt(this.#readArguments(use, node)).arguments ?? [];
        if (source.of(callee) !== "compact") return use;
        return { entries: names.map((name) => [name, typeof name === "string" ? this.variables.valueOf(name) : null]) };
      }
      case "object_creation_expression":
        return this.#creation(node);
      case "anonymous_function":
      case "arrow_function":
        return this.#closure(node);
      case "array_creation_expression":
        return this.#array(node);
      case "string":
        return recorder.text(source.of(node).slice(1, -1).replace(/\\([\\'])/g, "$1"));
      case "nowdoc":
        return recorder.text(source.of(field(node, "value")));
      case "encapsed_string":
      case "heredoc":
        return this.#interpolated(field(node, "value") ?? node);
      case "comment": {
        const comment = source.of(node);
        if (comment.includes("@var")) this.variables.document(tagsOf(comment));
        else recorder.comment(commentText(comment.replace(/^#/, "//")));
        return null;
      }
      case "parenthesized_expression":
      case "clone_expression":
      case "error_suppression_expression":
        return this.#values(node)[0] ?? null;
      case "cast_expression":
        return { cast: this.read(field(node, "value")), type: source.of(field(node, "type")) };
      case "conditional_expression":
        return oneOf(this.#values(node).slice(field(node, "body") ? 1 : 0));
      case "binary_expression":
        return this.#binary(node);
      default:
        if (LITERAL_TYPES[node.type]) return { literal: source.of(node), type: LITERAL_TYPES[node.type]! };
        return this.#statements.read(node);
    }
  }

  /** The object and the name of `$a->b`, `A::$b` or `$a['b']`. Arrays stand in for objects, so a key counts as a name. */
  memberOf(node: Syntax): { on: Value; name?: string; at: number } {
    if (node.type === "subscript_expression") {
      const [array, index] = withoutComments(node);
      const [on, key] = [this.read(array), this.read(index)];
      return {
        on,
        name: typeof key === "string" && IDENTIFIER.test(key) ? key : undefined,
        at: index?.start ?? node.start,
      };
    }
    const [scope, name = node] = [field(node, "scope"), field(node, "name")];
    const on = scope ? this.classNamed(scope) : this.read(field(node, "object"));
    for (const comment of childrenOfType(node, "comment")) this.read(comment);
    const isWritten = name.type === "name" ||
      (node.type === "scoped_property_access_expression" && name.type === "variable_name");
    if (!isWritten && name !== node) this.read(name);
    return { on, name: isWritten ? this.#source.of(name).replace("$", "") : undefined, at: name.start };
  }

  /** What stands before `::` or after `instanceof`. */
  classNamed(node: Syntax | undefined): Value {
    if (!node || !/^(name|qualified_name|relative_scope|named_type)$/.test(node.type)) return this.read(node);
    const written = this.#source.of(node);
    if (written === "parent") return { self: "super" };
    const name = this.names.ofClass(written);
    return name === "this" ? this.#recorder.self : this.#recorder.type(name, node.start);
  }

  operatorOf(node: Syntax): string {
    const left = field(node, "left")?.end ?? node.start;
    return /^(?:\s|\/\/.*\n)*(instanceof|[^\s\w$'"]*)/.exec(
      this.#source.text.slice(left, field(node, "right")?.start),
    )![1]!;
  }

  #values(node: Syntax): Value[] {
    for (const comment of childrenOfType(node, "comment")) this.read(comment);
    return withoutComments(node).map((child) => this.read(child));
  }

  #binary(node: Syntax): Value {
    const operator = this.operatorOf(node);
    if (operator === "instanceof") return this.#statements.narrow(field(node, "left"), field(node, "right"));
    const values = this.#values(node);
    return operator === "." ? concatenation(values) : operator === "??" ? oneOf(values) : null;
  }

  #methodCall(node: Syntax): Value {
    const recorder = this.#recorder;
    const { on, name = DYNAMIC_METHOD, at } = this.memberOf(node);
    const isReference = childOfType(field(node, "arguments"), "variadic_placeholder");
    const use = this.#readArguments(recorder.use(isReference ? "reference" : "call", name, at, on), node);
    declareMigratedTable(recorder, node);
    return use;
  }

  #creation(node: Syntax): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const [type = node] = withoutComments(node);
    if (type.type === "anonymous_class") return recorder.symbolValue(this.#declare(type));
    const use = /^(qualified_)?name$/.test(type.type)
      ? recorder.use("new", this.names.ofClass(source.of(type)), type.start)
      : recorder.use("new", "", type.start, type === node ? null : this.read(type));
    return this.#readArguments(use, node);
  }

  #readArguments(use: number, call: Syntax): number {
    const [source, recorder] = [this.#source, this.#recorder];
    for (const node of childOfType(call, "arguments")?.children ?? []) {
      const [name, value] = [field(node, "name"), withoutComments(node).at(-1)];
      if (node.type !== "argument" || !value) {
        this.read(node);
        continue;
      }
      const handler = CLOSURE.test(value.type) && this.#handlerName(use, call);
      const read = (): Value => handler ? recorder.symbolValue(this.#declare(value, handler)) : this.read(value);
      recorder.argument(use, read, name && source.of(name), name?.start);
    }
    return use;
  }

  /** A closure that answers a route or a console command is a symbol of its own. */
  #handlerName(use: number, call: Syntax): string | undefined {
    const { name, arguments: given = [] } = this.#recorder.useAt(use);
    const path = given.find((value) => typeof value === "string");
    const root = this.#source.text.slice(call.start, call.start + 60);
    if (path === undefined) return undefined;
    if (name === "command" && root.startsWith("Artisan::")) return path.split(/\s/)[0];
    return ROUTE_CALL.test(name) && /^([\w\\]*Router?::|\$(router|api|app)->)/.test(root)
      ? `${name.toUpperCase()} ${path}`
      : undefined;
  }

  #closure(node: Syntax): Value {
    const source = this.#source;
    const parameters = withoutComments(field(node, "parameters")).map((each) => ({
      name: source.of(field(each, "name")).replace(/^&?\$/, ""),
      type: this.names.ofType(source.of(field(each, "type"))),
    }));
    for (const { type } of parameters) if (type) this.#recorder.type(type, node.start);
    return this.#recorder.lambda(parameters, () =>
      this.variables.inFunction(() => {
        const value = this.read(field(node, "body"));
        return node.type === "arrow_function" ? value : undefined;
      }));
  }

  #array(node: Syntax): Value {
    const entries: [Value, Value, number?][] = [];
    let hasKeys = false;
    for (const element of node.children) {
      const [first, second] = element.type === "comment" ? [] : withoutComments(element);
      if (!first) this.read(element);
      else if (first.type === "variadic_unpacking") entries.push([null, this.read(first.children[0])]);
      else if (second) entries.push([this.read(first), this.read(second), this.#source.lineAt(first.start)]);
      else entries.push([String(entries.length), this.read(first)]);
      hasKeys ||= second !== undefined;
    }
    if (hasKeys) return { entries };
    const items = entries.map(([key, value]) => key === null ? { elementOf: value } : value);
    // `[$this, 'save']` and `[Orders::class, 'save']` name a method.
    const [owner, method] = items;
    if (items.length === 2 && typeof method === "string" && IDENTIFIER.test(method)) {
      const on = has(owner, "classOf")
        ? owner.classOf
        : has(owner, "self") || typeof owner === "number"
        ? owner
        : undefined;
      if (on !== undefined) this.#recorder.use("reference", method, node.start, on);
    }
    return { items };
  }

  #interpolated(node: Syntax): Value {
    const parts = node.children.flatMap((child, index): Value[] => {
      const before = this.#source.text.slice(node.children[index - 1]?.end ?? child.start, child.start);
      const value = /^(string_content|escape_sequence)$/.test(child.type)
        ? unescaped(this.#source.of(child))
        : this.read(child);
      return before.includes("\n") ? ["\n", value] : [value];
    });
    this.#recorder.text(parts.map((part) => typeof part === "string" ? part : "{}").join(""));
    return concatenation(parts);
  }
}
