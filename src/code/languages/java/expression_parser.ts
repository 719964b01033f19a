/** Java's expressions, annotations, parameters and patterns. */

import { as } from "../../parsing/descent_parser.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { MODIFIERS, PRIMITIVES, TypeParser } from "./type_parser.ts";

// deno-fmt-ignore
const PRECEDENCE = new Map([
  ["||"], ["&&"], ["|"], ["^"], ["&"], ["==", "!="], ["<", ">", "<=", ">=", "instanceof"], ["<<", ">>", ">>>"],
  ["+", "-"], ["*", "/", "%"],
].flatMap((operators, level) => operators.map((operator) => [operator, level + 1])));
// deno-fmt-ignore
export const ASSIGNMENTS: ReadonlySet<string> = new Set([
  "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=",
]);
/** After a name in brackets, these show that it is a cast. A sign such as `-` does so only after a primitive. */
// deno-fmt-ignore
const STARTS_OPERAND = new Set([
  ...PRIMITIVES, "name", "number", "string", "true", "false", "null", "this", "super", "new", "switch", "(", "!", "~",
]);

export abstract class ExpressionParser extends TypeParser {
  protected abstract classBody(name: string): Syntax;
  protected abstract switch(): Syntax;

  protected expression(): Syntax {
    return this.nested(() => {
      const left = this.#lambdaOr(() => this.#conditional(true));
      if (!ASSIGNMENTS.has(this.token)) return left;
      this.next();
      return this.node("assignment_expression", left.start, [as("left", left), as("right", this.expression())]);
    });
  }

  /** The arrow after it is the rule's, so it cannot end in a lambda. */
  protected caseTest(): Syntax {
    return this.nested(() => this.#conditional(false));
  }

  #conditional(allowsLambda: boolean): Syntax {
    const condition = this.#binary(0, allowsLambda);
    if (!this.skip("?")) return condition;
    const consequence = this.expression();
    this.expect(":");
    const alternative = allowsLambda ? this.expression() : this.caseTest();
    return this.node("ternary_expression", condition.start, [condition, consequence, alternative]);
  }

  protected parenthesized(): Syntax {
    return this.at("(") ? this.inBrackets("parenthesized_expression", ")", () => this.expression()) : this.missing();
  }

  protected arguments(): Syntax {
    return as("arguments", this.inBrackets("argument_list", ")", () => this.expression()));
  }

  /** A variable's or an annotation element's value, which may be a list in braces. */
  protected initializer(): Syntax {
    if (this.at("@")) return this.#annotation();
    if (!this.at("{")) return this.expression();
    return this.inBraces("array_initializer", () => this.skip(",") ? undefined : this.initializer());
  }

  /** The first children of a declaration: one node for its modifiers, if it has any. */
  protected modifiers(): Syntax[] {
    const { start } = this;
    const annotations: Syntax[] = [];
    for (;;) {
      if (this.at("@") && !this.#atAnnotationType) annotations.push(this.#annotation());
      else if (MODIFIERS.has(this.token)) this.next();
      else if (!(this.atWord("non") || this.atWord("sealed")) || !this.attempt(() => this.#skipSealed())) break;
    }
    return this.start > start ? [this.node("modifiers", start, annotations)] : [];
  }

  protected parameters(): Syntax {
    return as("parameters", this.inBrackets("formal_parameters", ")", () => this.#parameter()));
  }

  /** Adds a variable's name, and the brackets that may follow it. */
  protected addVariableName(children: Syntax[]): void {
    children.push(this.name());
    const dimensions = this.dimensions();
    if (dimensions) children.push(as("dimensions", dimensions));
  }

  /** `Line line`, or `Line(int sku, _)`. Undefined if a type stands alone. */
  protected pattern(): Syntax | undefined {
    const { start } = this;
    this.modifiers();
    const type = this.type();
    if (this.at("name")) return this.node("type_pattern", start, [type, this.name()]);
    if (!this.at("(")) return undefined;
    const component = (): Syntax => this.nested(() => this.pattern()) ?? this.node("type_pattern", this.previousEnd);
    return this.node("record_pattern", start, [type, this.inBrackets("record_pattern_body", ")", component)]);
  }

  get #atAnnotationType(): boolean {
    return this.text.startsWith("interface", this.end) && this.peek(() => this.at("interface"));
  }

  #skipSealed(): boolean {
    if (this.skipWord("non")) this.expect("-");
    return this.skipWord("sealed") &&
      (this.at("class") || this.at("interface") || this.at("@") || MODIFIERS.has(this.token));
  }

  #annotation(): Syntax {
    const { start } = this;
    this.next();
    this.skipDottedName();
    if (!this.at("(")) return this.node("annotation", start);
    const elements = this.inBrackets("annotation_argument_list", ")", () => this.nested(() => this.#element()));
    return this.node("annotation", start, [as("arguments", elements)]);
  }

  #element(): Syntax {
    if (!this.at("name") || !this.peek(() => this.at("="))) return this.initializer();
    const key = this.name("key");
    this.next();
    return this.node("element_value_pair", key.start, [key, as("value", this.initializer())]);
  }

  #parameter(): Syntax {
    const { start } = this;
    const children = this.modifiers();
    children.push(as("type", this.type()));
    this.skipAnnotations();
    const isRest = this.skip("...");
    if (!this.at("this")) this.addVariableName(children);
    this.skip(".");
    return this.node(
      this.skip("this") ? "receiver_parameter" : isRest ? "spread_parameter" : "parameter",
      start,
      children,
    );
  }

  #lambdaOr(read: () => Syntax): Syntax {
    const list = this.at("(") ? this.attempt(() => this.#lambdaParameters()) : undefined;
    const head = list ?? read();
    if (!(list || head.type === "identifier") || !this.skip("->")) return head;
    const body = this.at("{") ? this.block() : this.expression();
    return this.node("lambda_expression", head.start, [as("parameters", head), as("body", body)]);
  }

  #lambdaParameters(): Syntax | false {
    const isBare = (): boolean => this.at("name") && this.peek(() => this.at(",") || this.at(")"));
    const list = this.inBrackets("formal_parameters", ")", () => isBare() ? this.name("") : this.#parameter());
    return this.at("->") && list;
  }

  /** Reads the operators that bind more tightly than `level`. */
  #binary(level: number, allowsLambda = false): Syntax {
    let left = this.#unary(allowsLambda);
    for (;;) {
      this.joinGreaterSigns();
      const precedence = PRECEDENCE.get(this.token) ?? 0;
      if (precedence <= level) return left;
      if (this.skip("instanceof")) {
        const tested = this.attempt(() => this.pattern()) ?? this.type();
        left = this.node("instanceof_expression", left.start, [as("left", left), as("right", tested)]);
      } else {
        this.next();
        left = this.node("binary_expression", left.start, [as("left", left), as("right", this.#binary(precedence))]);
      }
    }
  }

  /** Only a cast that is no operand may be that of a lambda. */
  #unary(allowsLambda = false): Syntax {
    const { start, token } = this;
    switch (token) {
      case "+":
      case "-":
      case "!":
      case "~":
      case "++":
      case "--": {
        this.next();
        const operand = this.nested(() => this.#unary());
        return this.node(token.length > 1 ? "update_expression" : "unary_expression", start, [operand]);
      }
      case "(": {
        const type = this.attempt(() => this.#castType());
        if (!type) break;
        const value = this.nested(() => allowsLambda ? this.#lambdaOr(() => this.#unary(true)) : this.#unary());
        return this.node("cast_expression", start, [as("type", type), as("value", value)]);
      }
    }
    return this.#postfix(this.#primary());
  }

  #castType(): Syntax | false {
    this.next();
    const isPrimitive = PRIMITIVES.has(this.token);
    const type = this.type();
    while (this.skip("&")) this.type();
    return this.skip(")") && (isPrimitive || STARTS_OPERAND.has(this.token)) && type;
  }

  #primary(): Syntax {
    const { start, token } = this;
    switch (token) {
      case "name": {
        const name = this.leaf("identifier");
        return this.at("(") ? this.node("method_invocation", start, [as("name", name), this.arguments()]) : name;
      }
      case "string":
        if (this.text[start] === "'") return this.leaf("character_literal");
        return this.leaf("string_literal");
      case "number":
      case "true":
      case "false":
      case "null":
        return this.leaf(token);
      case "this":
      case "super":
        return this.#self(start, []);
      case "(":
        return this.parenthesized();
      case "new":
        return this.#creation(start, []);
      case "switch":
        return this.switch();
      case "<":
        // As in `<T>this(a)`.
        this.skipTypeArguments();
        return this.at("this") || this.at("super") ? this.#self(start, []) : this.missing();
      default:
        return PRIMITIVES.has(token) ? this.type() : this.missing();
    }
  }

  /** `this` or `super`, or a call of its constructor. */
  #self(start: number, before: Syntax[]): Syntax {
    const self = this.leaf(this.token);
    if (!this.at("(")) return before[0] ?? self;
    return this.node("explicit_constructor_invocation", start, [...before, as("constructor", self), this.arguments()]);
  }

  #postfix(first: Syntax): Syntax {
    const { start } = first;
    if (first.type === "missing") return first;
    for (let node = first;;) {
      if (this.skip(".")) node = this.#member(start, node);
      else if (this.at("[")) {
        if (this.dimensions()) node = this.node("type", start);
        else {
          const index = this.inBrackets("index", "]", () => this.expression());
          node = this.node("array_access", start, [as("array", node), as("index", index)]);
        }
      } else if (this.skip("::")) {
        if (this.at("<")) this.skipTypeArguments();
        node = this.node("method_reference", start, this.skip("new") ? [node] : [node, this.name()]);
      } else if (this.skip("++") || this.skip("--")) node = this.node("update_expression", start, [node]);
      else if (this.at("<") && this.attempt(() => this.#skipArgumentsOfReferredType())) node = this.node("type", start);
      else return node;
    }
  }

  /** As in `List<Line>::size`. */
  #skipArgumentsOfReferredType(): boolean {
    this.skipTypeArguments();
    this.dimensions();
    return this.at("::");
  }

  /** What follows a dot. */
  #member(start: number, object: Syntax): Syntax {
    if (this.skip("class")) return this.node("class_literal", start);
    if (this.at("new")) return this.#creation(start, [object]);
    if (this.at("string")) return this.node("template_expression", start, [object, this.#primary()]);
    const children = [as("object", object)];
    if (this.at("<")) children.push(as("type_arguments", this.typeArguments()));
    if (this.at("super")) return this.#self(start, children);
    if (!(this.at("name") || this.at("this")) || this.atNextStatement) return object;
    const name = this.leaf("identifier", "name");
    children.push(name);
    if (!this.at("(")) return this.node("field_access", start, children);
    children.push(this.arguments());
    return this.node("method_invocation", start, children);
  }

  /** `children` has the outer object, if one stands before `new`. */
  #creation(start: number, children: Syntax[]): Syntax {
    this.next();
    if (this.at("<")) this.skipTypeArguments();
    this.skipAnnotations();
    if (!this.atType) return this.missing();
    children.push(as("type", this.type(false)));
    if (this.at("[") || this.at("@")) {
      this.dimensions();
      for (; this.at("["); this.dimensions()) children.push(this.inBrackets("index", "]", () => this.expression()));
      if (this.at("{")) children.push(as("value", this.initializer()));
      return this.node("array_creation_expression", start, children);
    }
    if (this.at("(")) children.push(this.arguments());
    if (this.at("{")) children.push(this.classBody(""));
    return this.node("object_creation_expression", start, children);
  }
}
