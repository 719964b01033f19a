/** Reads the C# that declares variables: statements, patterns and query expressions. */

import type { Value, WrittenType } from "../../outline.ts";
import { oneOf, type Recorder } from "../../parsing/recorder.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { childOfType, childrenOfType, field, type Syntax } from "../../parsing/syntax.ts";
import type { BodyReader, DeclareFunction } from "./body.ts";
import { operands, writtenType } from "./syntax.ts";

export class StatementReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #body: BodyReader;
  readonly #declareFunction: DeclareFunction;

  constructor(recorder: Recorder, body: BodyReader, declareFunction: DeclareFunction) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#body = body;
    this.#declareFunction = declareFunction;
  }

  read(node: Syntax): Value {
    const [recorder, body] = [this.#recorder, this.#body];
    switch (node.type) {
      case "variable_declaration":
        this.#variables(node);
        return null;
      case "declaration_expression":
      case "catch_declaration":
        return this.declare(field(node, "name"), field(node, "type"), null);
      case "local_function_statement":
        this.#declareFunction(node);
        return null;
      case "return_statement": {
        const [value] = operands(node);
        recorder.returns(value ? body.read(value, recorder.current?.type) : body.selfAt(node.end - "this;".length));
        return null;
      }
      case "foreach_statement":
        return recorder.block(() => {
          this.declare(field(node, "left"), field(node, "type"), { elementOf: body.read(field(node, "right")) });
          return body.read(field(node, "body"));
        });
      case "is_expression":
        body.read(field(node, "left"));
        body.read(field(node, "right"));
        return null;
      case "is_pattern_expression":
        return this.#pattern(field(node, "pattern"), body.read(field(node, "expression")));
      case "switch_expression": {
        const subject = body.read(operands(node)[0]);
        return oneOf(childrenOfType(node, "switch_expression_arm").map((arm) => this.#case(arm, subject)).slice(0, 8));
      }
      case "switch_statement": {
        const subject = body.read(field(node, "value"));
        for (const section of field(node, "body")?.children ?? []) this.#case(section, subject);
        return null;
      }
      case "query_expression":
        return recorder.block(() => this.#query(node));
      case "default_expression":
        return { cast: null, type: this.type(field(node, "type")) ?? "" };
      case "block":
      case "for_statement":
      case "catch_clause":
        return recorder.block(() => this.#children(node));
      case "if_statement":
        // The variables of a condition outlive the statement.
        body.read(field(node, "condition"));
        return recorder.branch(() => this.#children(node));
      case "attribute_list":
      case "goto_statement":
        return null;
      default:
        return this.#children(node, node.type.startsWith("preproc_"));
    }
  }

  /** Notes a type that the code names. */
  type(node: Syntax | undefined): WrittenType | undefined {
    const written = writtenType(this.#source, node);
    if (written && node!.type !== "predefined_type") this.#recorder.type(written, node!.start);
    return written;
  }

  /** Gives each name of `(a, b)` its part of a tuple. */
  destructure(target: Syntax, value: Value): void {
    if (!/^tuple_(pattern|expression)$/.test(target.type)) return void this.#body.read(target);
    operands(target).forEach((each, position) => {
      const part = each.type === "argument" ? operands(each).at(-1) ?? each : each;
      if (part.type === "declaration_expression") {
        this.declare(field(part, "name"), field(part, "type"), { elementOf: value, position });
      } else if (target.type === "tuple_pattern") this.declare(part, undefined, { elementOf: value, position });
      else this.#body.read(part);
    });
  }

  #children(node: Syntax, skipsCondition = node.type === "if_statement"): null {
    for (const child of node.children) if (!skipsCondition || child.field !== "condition") this.#body.read(child);
    return null;
  }

  declare(name: Syntax | undefined, type: Syntax | undefined, value: Value): null {
    const written = this.type(type);
    if (name?.type === "identifier") this.#recorder.local(this.#source.of(name), value, written);
    else if (name) this.destructure(name, value);
    return null;
  }

  #variables(declaration: Syntax): void {
    const type = field(declaration, "type");
    for (const declarator of childrenOfType(declaration, "variable_declarator")) {
      const [name, initial] = operands(declarator);
      this.declare(name, type, this.#body.read(initial, writtenType(this.#source, type)));
    }
  }

  #case(node: Syntax, subject: Value): Value {
    if (node.type === "comment") return this.#body.read(node);
    return this.#recorder.block(() =>
      node.children.map((child) =>
        child.type.endsWith("pattern") ? this.#pattern(child, subject) : this.#body.read(child)
      ).at(-1) ?? null
    );
  }

  #pattern(node: Syntax | undefined, subject: Value): Value {
    if (!node) return null;
    if (!node.type.endsWith("pattern")) return this.#body.read(node);
    const [type, name] = [field(node, "type"), field(node, "name")];
    const narrowed: Value = type && type.type !== "implicit_type" ? { cast: subject, type: this.type(type)! } : subject;
    for (const child of operands(node)) {
      if (child.type === "property_pattern_clause") {
        for (const property of childrenOfType(child, "subpattern")) {
          const [path, pattern] = operands(property);
          this.#pattern(pattern, this.#property(path, narrowed));
        }
      } else if (child !== type && child !== name) this.#pattern(child, subject);
    }
    return this.declare(name, undefined, narrowed);
  }

  #property(path: Syntax | undefined, object: Value): Value {
    if (!path) return null;
    const [before, name = path] = [field(path, "expression"), field(path, "name")];
    return this.#recorder.use(
      "read",
      this.#source.of(name),
      name.start,
      before ? this.#property(before, object) : object,
    );
  }

  /** `from o in orders where … select o` gives a list of what it selects. */
  #query(node: Syntax): Value {
    let selected: Value = null;
    for (const clause of node.children) {
      const type = field(clause, "type");
      const [name, source, ...rest] = operands(clause).filter((child) => child !== type);
      if (/^(from|join|let)_clause$/.test(clause.type)) {
        const value = this.#body.read(source);
        this.declare(name, type, clause.type === "let_clause" ? value : { elementOf: value });
        const group = childOfType(clause, "join_into_clause");
        for (const key of rest) if (key !== group) this.#body.read(key);
        this.declare(group?.children[0], undefined, value);
      } else if (clause.type === "select_clause") selected = this.#body.read(name);
      else if (clause.type === "identifier") this.declare(clause, undefined, null);
      else this.#body.read(clause);
    }
    return { items: [selected] };
  }
}
