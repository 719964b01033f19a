/** The expressions of TypeScript and JavaScript. */

import { as } from "../../parsing/descent_parser.ts";
import type { Span } from "../../parsing/source_text.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { MarkupParser } from "./markup_parser.ts";

// deno-fmt-ignore
const PRECEDENCE = new Map([
  ["??"], ["||"], ["&&"], ["|"], ["^"], ["&"], ["==", "!=", "===", "!=="],
  ["<", ">", "<=", ">=", "instanceof", "in", "as", "satisfies"], ["<<", ">>", ">>>"], ["+", "-"], ["*", "/", "%"], ["**"],
].flatMap((operators, level) => operators.map((operator) => [operator, level + 1])));
// deno-fmt-ignore
const ASSIGNMENTS = new Set([
  "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=", "**=", "&&=", "||=", "??=",
]);
/** After these, `await` and `yield` have no operand, and `a<b>` is a value with type arguments. */
const ENDS_VALUE = new Set([")", "]", "}", ",", ";", ":", "=", "=>", ".", "?.", "end"]);

/** Before these too, `a<b>` is no comparison. */
const AFTER_TYPE_ARGUMENTS = new Set(["(", "`", "?", "??", "||", "&&", "as", "satisfies"]);

export abstract class ExpressionParser extends MarkupParser {
  /** Otherwise `<Type>value` is a cast. */
  readonly #hasJsx: boolean;
  readonly #isTypeScript: boolean;
  /** Where looking ahead has found no arrow function. Otherwise `(a = (b = (c = …)))` takes exponential time. */
  #noArrowAt: Set<number> | undefined;

  constructor(text: string, span: Span, dialect: string) {
    super(text, span);
    this.#hasJsx = !/^[cm]?ts$/i.test(dialect);
    this.#isTypeScript = /^[cm]?tsx?$/i.test(dialect);
  }

  protected override expression(): Syntax {
    const first = this.assignment();
    if (!this.at(",")) return first;
    const all = [first];
    while (this.skip(",")) all.push(this.assignment());
    return this.node("sequence_expression", first.start, all);
  }

  /** `isBeforeColon` in the middle of `a ? b : c`, where `(b) : c => d` is no function with a result type. */
  protected override assignment(isBeforeColon = false): Syntax {
    return this.nested(() => this.#arrow(isBeforeColon) ?? this.#assignmentOrLess(isBeforeColon));
  }

  protected override chain(isDecorator = false): Syntax {
    return this.#postfix(this.#primary(), isDecorator ? "decorator" : undefined);
  }

  protected parenthesized(): Syntax {
    if (!this.at("(")) return this.missing();
    return this.inBrackets("parenthesized_expression", ")", () => {
      const value = this.expression();
      // Flow's cast, `(value: Type)`.
      if (this.skip(":")) this.type();
      return value;
    });
  }

  #assignmentOrLess(isBeforeColon: boolean): Syntax {
    const { start } = this;
    if (this.skipWord("yield")) {
      this.skip("*");
      return this.node(
        "yield_expression",
        start,
        this.startsLine || ENDS_VALUE.has(this.token) ? [] : [this.assignment()],
      );
    }
    const left = this.#binary(0);
    if (this.at("=>")) {
      // Anything but a name is a list of parameters that is broken.
      return this.#arrowBody(
        start,
        [left.type === "identifier" ? as("parameter", left) : this.missing()],
        isBeforeColon,
      );
    }
    if (left.type === "missing") return left;
    if (this.skip("?")) {
      const consequence = this.assignment(true);
      this.expect(":");
      return this.node("ternary_expression", start, [left, consequence, this.assignment(isBeforeColon)]);
    }
    if (!ASSIGNMENTS.has(this.token)) return left;
    const type = this.at("=") ? "assignment_expression" : "augmented_assignment_expression";
    this.next();
    return this.node(type, start, [as("left", left), as("right", this.assignment(isBeforeColon))]);
  }

  /** An arrow function, unless it starts with its one parameter. */
  #arrow(isBeforeColon: boolean): Syntax | undefined {
    const { start, previousEnd } = this;
    if (!this.at("(") && !this.at("<") && !this.atWord("async")) return undefined;
    if (this.#noArrowAt?.has(start)) return undefined;
    const head = this.attempt(() => this.#arrowHead());
    if (head) {
      const isAmbiguous = isBeforeColon && head.at(-1)!.field === "return_type";
      const arrow = this.#arrowBody(start, head, isBeforeColon);
      if (!isAmbiguous || this.at(":")) return arrow;
      this.seek(previousEnd);
    }
    (this.#noArrowAt ??= new Set()).add(start);
  }

  #arrowHead(): Syntax[] | false {
    const head: Syntax[] = [];
    if (this.skipWord("async") && this.at("name")) head.push(this.leaf("identifier", "parameter"));
    else this.addSignature(head);
    return this.at("=>") && head;
  }

  #arrowBody(start: number, children: Syntax[], isBeforeColon: boolean): Syntax {
    this.next();
    children.push(as("body", this.at("{") ? this.block() : this.assignment(isBeforeColon)));
    return this.node("arrow_function", start, children);
  }

  /** Reads the operators that bind more tightly than `level`. */
  #binary(level: number): Syntax {
    let left = this.#unary();
    if (left.type === "missing") return left;
    for (;;) {
      this.joinGreaterSigns();
      const isWord = this.at("name");
      const operator = isWord ? this.word : this.token;
      const precedence = PRECEDENCE.get(operator) ?? 0;
      if (precedence <= level || (isWord && this.startsLine)) return left;
      this.next();
      if (!isWord) {
        left = this.node("binary_expression", left.start, [as("left", left), as("right", this.#binary(precedence))]);
      } else {
        const type = operator === "as" ? "as_expression" : "satisfies_expression";
        left = this.node(type, left.start, this.skip("const") ? [left] : [left, this.type()]);
      }
    }
  }

  #unary(): Syntax {
    switch (this.token) {
      case "!":
      case "~":
      case "+":
      case "-":
      case "typeof":
      case "void":
      case "delete":
        return this.#prefixed("unary_expression");
      case "++":
      case "--":
        return this.#prefixed("update_expression");
      case "<": {
        if (this.#hasJsx) return this.jsx();
        const type = this.typeArguments();
        return this.node("type_assertion", type.start, [type, this.nested(() => this.#unary())]);
      }
    }
    if (this.atWord("await") && !this.peek(() => ENDS_VALUE.has(this.token))) return this.#prefixed("await_expression");
    const value = this.chain();
    if (this.startsLine || !(this.skip("++") || this.skip("--"))) return value;
    return this.node("update_expression", value.start, [value]);
  }

  #prefixed(type: string): Syntax {
    const { start } = this;
    this.next();
    return this.node(type, start, [this.nested(() => this.#unary())]);
  }

  #primary(): Syntax {
    const { start, token } = this;
    switch (token) {
      case "name":
        if (this.atWord("async") && this.peek(() => this.at("function") && !this.startsLine)) {
          this.next();
          return this.function(start, false);
        }
        return this.leaf(this.atWord("undefined") ? "undefined" : "identifier");
      case "string":
      case "number":
      case "this":
      case "super":
      case "true":
      case "false":
      case "null":
        return this.leaf(token);
      case "(":
        return this.parenthesized();
      case "[":
        return this.inBrackets("array", "]", () => this.#item());
      case "{":
        return this.object();
      case "`":
        return this.template(() => this.expression());
      case "/":
      case "/=":
        return this.regex();
      case "#":
        return this.key("");
      case "function":
        return this.function(start, false);
      case "@":
      case "class":
        return this.nested(() => {
          const decorators = this.decorators();
          return this.at("class") ? this.class(start, decorators) : this.missing();
        });
      case "import":
      case "new": {
        const word = this.leaf(token);
        if (this.skip(".") && this.skip("name")) return this.node("meta_property", start);
        return token === "new" ? this.nested(() => this.#creation(start)) : word;
      }
      default:
        return this.missing();
    }
  }

  /** An item of an array, or an argument. */
  #item(): Syntax {
    const { start } = this;
    return this.skip("...") ? this.node("spread_element", start, [this.assignment()]) : this.assignment();
  }

  #creation(start: number): Syntax {
    const children = [as("constructor", this.#postfix(this.#primary(), "new"))];
    const types = this.at("<") && this.attempt(() => this.typeArguments());
    if (types) children.push(types);
    if (this.at("(")) children.push(this.#arguments());
    return this.node("new_expression", start, children);
  }

  #arguments(): Syntax {
    return as("arguments", this.inBrackets("arguments", ")", () => this.#item()));
  }

  /** The callee of `new` ends before a call, and a decorator before the brackets of a member's name. */
  #postfix(first: Syntax, within?: "new" | "decorator"): Syntax {
    const { start } = first;
    if (first.type === "missing") return first;
    for (let node = first;;) {
      switch (this.token) {
        case "?.":
        case ".":
          this.next();
          if (!(this.atAnyWord || this.at("#")) || this.atNextStatement) break;
          node = this.node("member_expression", start, [as("object", node), this.key("property")]);
          break;
        case "[": {
          if (within === "decorator") return node;
          const list = this.inBrackets("sequence_expression", "]", () => this.assignment());
          const index = list.children.length === 1 ? list.children[0]! : list;
          node = this.node("subscript_expression", start, [as("object", node), as("index", index)]);
          break;
        }
        case "(":
          if (within === "new") return node;
          node = this.node("call_expression", start, [as("function", node), this.#arguments()]);
          break;
        case "`": {
          const text = as("arguments", this.template(() => this.expression()));
          node = this.node("call_expression", start, [as("function", node), text]);
          break;
        }
        case "!":
          if (this.startsLine) return node;
          this.next();
          node = this.node("non_null_expression", start, [node]);
          break;
        case "<<":
        case "<": {
          // JavaScript has type arguments only with Flow, where they touch their function: `f(a < b, c > (d))` has none.
          if (!this.#isTypeScript && this.start > this.previousEnd) return node;
          const types = within !== "new" && this.attempt(() => this.#typeArgumentsOfValue());
          if (!types) return node;
          if (!this.at("(")) break;
          node = this.node("call_expression", start, [as("function", node), types, this.#arguments()]);
          break;
        }
        default:
          return node;
      }
    }
  }

  #typeArgumentsOfValue(): Syntax | false {
    const types = this.typeArguments();
    const isEnd = this.startsLine || (ENDS_VALUE.has(this.token) && !this.at("="));
    return (isEnd || AFTER_TYPE_ARGUMENTS.has(this.word || this.token)) && types;
  }
}
