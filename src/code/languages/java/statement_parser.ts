/** Java's statements. */

import { as } from "../../parsing/descent_parser.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { ASSIGNMENTS, ExpressionParser } from "./expression_parser.ts";

const AFTER_VARIABLE = new Set(["=", ";", ",", "[", ":", ")", "}", "end"]);
/** After these, `yield` is a name. */
const AFTER_NAME = new Set([...ASSIGNMENTS, ">", ".", "[", "::", ":", ";"]);

export abstract class StatementParser extends ExpressionParser {
  /** Undefined if none starts here. `children` has its modifiers. */
  protected abstract typeDeclaration(start: number, children: Syntax[]): Syntax | undefined;

  protected override block(type = "block"): Syntax {
    return this.inBraces(type, () => this.statement());
  }

  protected override switch(): Syntax {
    const { start } = this;
    this.next();
    const condition = as("condition", this.parenthesized());
    const body = this.inBraces(
      "switch_block",
      () => this.at("case") || this.at("default") ? this.#case() : this.statement(),
    );
    return this.node("switch_expression", start, [condition, as("body", body)]);
  }

  protected statement(): Syntax {
    const { start, token } = this;
    switch (token) {
      case "{":
        return this.block();
      case ";":
        return this.leaf("empty_statement");
      case "switch":
        return this.switch();
      case "if":
        return this.ifStatement(() => this.parenthesized(), () => this.#body());
      case "while":
      case "synchronized":
        this.next();
        return this.node("statement", start, [this.parenthesized(), this.#body()]);
      case "do":
        // Its `while (…);` then reads as a statement of its own, but an `else` may follow both.
        this.next();
        return this.node("statement", start, [this.#body(), this.at("while") ? this.#body() : this.missing()]);
      case "for":
        return this.#for();
      case "try":
        return this.#try();
      case "catch":
        return this.#catch();
      case "return":
        return this.#withValues("return_statement");
      case "throw":
      case "assert":
        return this.#withValues("statement");
      case "break":
      case "continue":
        this.next();
        if (!this.startsLine) this.skip("name");
        return this.#ended("statement", start, []);
    }
    if (this.#atYield) return this.#withValues("yield_statement");
    const modifiers = this.modifiers();
    const declaration = this.typeDeclaration(start, modifiers) ?? this.#variables(start, modifiers);
    if (declaration) return declaration;
    const expression = this.expression();
    if (expression.type === "identifier" && this.skip(":")) return this.node("statement", start, [this.#body()]);
    return this.#ended("expression_statement", start, [expression]);
  }

  /** Reads the variables after their type, which `children` has, and the semicolon. */
  protected declarators(type: string, start: number, children: Syntax[]): Syntax {
    do {
      if (!this.at("name")) break;
      const { start } = this;
      const parts: Syntax[] = [];
      this.addVariableName(parts);
      if (this.skip("=")) parts.push(as("value", this.initializer()));
      children.push(as("declarator", this.node("variable_declarator", start, parts)));
    } while (this.skip(","));
    return this.#ended(type, start, children);
  }

  get #atYield(): boolean {
    return this.atWord("yield") && this.peek(() => {
      if (!this.skip("++")) this.skip("--");
      return !AFTER_NAME.has(this.token);
    });
  }

  #body(): Syntax {
    return this.nested(() => this.statement());
  }

  #ended(type: string, start: number, children: Syntax[]): Syntax {
    this.expect(";");
    return this.node(type, start, children);
  }

  /** A word, and the expressions after it. */
  #withValues(type: string): Syntax {
    const { start } = this;
    const values: Syntax[] = [];
    do {
      this.next();
      if (!this.at(";")) values.push(this.expression());
    } while (this.at(":"));
    return this.#ended(type, start, values);
  }

  /** Takes a type only if a variable's name follows it. */
  #variableType(): Syntax | undefined {
    if (!this.atType) return undefined;
    return this.attempt(() => {
      const type = as("type", this.type());
      return this.at("name") && this.peek(() => AFTER_VARIABLE.has(this.token) || this.startsLine) && type;
    });
  }

  #variables(start: number, modifiers: Syntax[]): Syntax | undefined {
    const type = this.#variableType();
    return type && this.declarators("local_variable_declaration", start, [...modifiers, type]);
  }

  #for(): Syntax {
    const { start } = this;
    this.next();
    this.expect("(");
    const children = this.modifiers();
    const type = this.#variableType();
    if (type && this.attempt(() => this.#variableBeforeColon(children, type))) {
      children.push(as("value", this.expression()));
      this.expect(")");
      children.push(as("body", this.#body()));
      return this.node("enhanced_for_statement", start, children);
    }
    const parts = type ? [this.declarators("local_variable_declaration", type.start, [type])] : [];
    for (let before = -1; this.start > before && !this.at(")");) {
      before = this.start;
      if (!this.skip(";") && !this.skip(",")) parts.push(this.expression());
    }
    this.expect(")");
    parts.push(this.#body());
    return this.node("for_statement", start, parts);
  }

  #variableBeforeColon(children: Syntax[], type: Syntax): boolean {
    children.push(type);
    this.addVariableName(children);
    return this.skip(":");
  }

  #try(): Syntax {
    const { start } = this;
    const children: Syntax[] = [];
    this.next();
    const hasResources = this.skip("(");
    if (hasResources) {
      do children.push(this.#resource()); while (this.skip(";") && !this.at(")"));
      this.expect(")");
    }
    children.push(this.block());
    while (this.at("catch")) children.push(this.#catch());
    if (this.skip("finally")) children.push(this.block());
    return this.node(hasResources ? "try_with_resources_statement" : "statement", start, children);
  }

  #resource(): Syntax {
    const { start } = this;
    this.modifiers();
    const type = this.#variableType();
    if (!type) return this.expression();
    const name = this.name();
    this.expect("=");
    return this.node("resource", start, [type, name, as("value", this.expression())]);
  }

  #catch(): Syntax {
    const { start } = this;
    this.next();
    this.expect("(");
    this.modifiers();
    const parts: Syntax[] = [];
    do parts.push(this.type()); while (this.skip("|"));
    parts.push(this.name());
    const parameter = this.node("catch_parameter", parts[0]!.start, parts);
    this.expect(")");
    return this.node("catch_clause", start, [parameter, this.block()]);
  }

  /** A label before a colon, or a whole rule with an arrow. */
  #case(): Syntax {
    const { start } = this;
    const tests: Syntax[] = [];
    if (this.skip("case")) {
      do {
        if (!this.at("default")) tests.push(this.attempt(() => this.pattern()) ?? this.caseTest());
      } while (this.skip(","));
      if (this.skipWord("when")) tests.push(this.node("guard", this.start, [this.caseTest()]));
    }
    this.skip("default");
    const label = this.node("switch_label", start, tests);
    if (this.skip("->")) {
      const isStatement = this.at("{") || this.at("throw");
      const result = isStatement ? this.#body() : this.#ended("expression_statement", this.start, [this.expression()]);
      return this.node("switch_rule", start, [label, result]);
    }
    this.expect(":");
    return label;
  }
}
