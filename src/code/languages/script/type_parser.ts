/** The words of scripts, and TypeScript's types. An outline takes most types as written, so their nodes say little. */

import { as, DescentParser } from "../../parsing/descent_parser.ts";
import { Vocabulary } from "../../parsing/scanner.ts";
import type { Span } from "../../parsing/source_text.ts";
import type { Syntax } from "../../parsing/syntax.ts";

// deno-fmt-ignore
const VOCABULARY = new Vocabulary(
  [
    "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do", "else", "export",
    "extends", "false", "finally", "for", "function", "if", "import", "in", "instanceof", "new", "null", "return",
    "super", "switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with",
  ],
  [
    "abstract", "accessor", "as", "assert", "asserts", "async", "await", "declare", "enum", "from", "get", "global",
    "implements", "infer", "interface", "is", "keyof", "let", "module", "namespace", "of", "override", "private",
    "protected", "public", "readonly", "satisfies", "set", "static", "type", "undefined", "unique", "using", "yield",
  ],
  // `>` stands alone, since it may close type arguments.
  [
    "...", "=>", "?.", "??", "++", "--", "**", "&&", "||", "==", "!=", "===", "!==", "<=", "<<", "+=", "-=", "*=", "/=",
    "%=", "&=", "|=", "^=", "<<=", "**=", "&&=", "||=", "??=", "<!--", "#!",
  ],
);
const TYPE_OPERATORS = new Set(["keyof", "readonly", "unique", "infer", "asserts", "abstract"]);
const AFTER_TYPE = new Set([",", ";", ")", "]", "}", ">", "=", "|", "&", "?", ":", ".", "<", "=>", "extends", "end"]);

export abstract class TypeParser extends DescentParser {
  constructor(text: string, span: Span) {
    super(VOCABULARY, text, span);
  }

  protected abstract parameters(): Syntax;
  /** The members of an interface or an object's type. */
  protected abstract signatures(): Syntax;
  /** The name of a member. */
  protected abstract key(field: string): Syntax;
  /** A text in backticks. `inner` reads what stands in `${}`. */
  protected abstract template(inner: () => Syntax): Syntax;

  /** After a dot or as a key, a reserved word is a name too. */
  protected get atAnyWord(): boolean {
    return this.at("name") || this.word !== "";
  }

  /** The sign of a mapped type's modifier, or Flow's mark of variance. */
  protected skipPlusOrMinus(): void {
    if (!this.skip("+")) this.skip("-");
  }

  /** Adds `: Type`, if that is next. */
  protected addAnnotation(children: Syntax[], field = "type"): void {
    const { start } = this;
    if (!this.skip(":")) return;
    this.type();
    children.push(as(field, this.node("type_annotation", start)));
  }

  protected typeArguments(): Syntax {
    return this.node("type_arguments", this.#inAngles(() => this.type()));
  }

  protected addTypeParameters(children: Syntax[]): void {
    if (!this.at("<")) return;
    const start = this.#inAngles(() => {
      this.skipPlusOrMinus();
      while (this.atAnyWord && !this.at("extends")) this.next();
      if (this.skip("extends") || this.skip(":")) this.type();
      return this.skip("=") ? this.type() : this.node("type", this.start);
    });
    children.push(as("type_parameters", this.node("type_parameters", start)));
  }

  protected type(mayBeConditional = true): Syntax {
    return this.nested(() => {
      const type = this.#joined("|", "union_type", () => this.#joined("&", "intersection_type", () => this.#operand()));
      // On a new line, `extends` may also be the next member's name.
      if (this.startsLine && (!this.at("extends") || this.#atLabel)) return type;
      if (this.skipWord("is")) return this.node("type", type.start, [this.type()]);
      if (!mayBeConditional || !this.skip("extends")) return type;
      const parts = [type, this.type(false)];
      this.expect("?");
      parts.push(this.type());
      this.expect(":");
      parts.push(this.type());
      return this.node("type", type.start, parts);
    });
  }

  get #atLabel(): boolean {
    return this.atAnyWord && this.peek(() => {
      this.skip("?");
      return this.at(":");
    });
  }

  /** Gives the place where the list starts. */
  #inAngles(item: () => Syntax): number {
    const { start } = this;
    // As in `Array<<T>() => T>`.
    this.end = start + 1;
    do {
      this.next();
      if (!this.at(">")) item();
    } while (this.at(","));
    this.expect(">");
    return start;
  }

  #joined(sign: string, type: string, part: () => Syntax): Syntax {
    const { start } = this;
    this.skip(sign);
    const first = part();
    if (!this.at(sign)) return first;
    const parts = [first];
    while (this.skip(sign)) parts.push(part());
    return this.node(type, start, parts);
  }

  #operand(): Syntax {
    const { start, word } = this;
    const isOperator = TYPE_OPERATORS.has(word) && this.peek(() => !AFTER_TYPE.has(this.token));
    // `?` is Flow's mark of a type that may be null.
    if (isOperator || this.at("?") || this.at("new") || this.at("-")) {
      this.next();
      const operand = this.nested(() => this.#operand());
      if (word === "infer" && this.skip("extends")) this.type(false);
      return this.node("type", start, [operand]);
    }
    let type = this.#primary();
    while (this.at("[") && !this.startsLine) {
      type = this.node("type", start, [type, this.inBrackets("type", "]", () => this.type())]);
    }
    return type;
  }

  #primary(): Syntax {
    const { start } = this;
    switch (this.token) {
      case "name":
      case "import":
        return this.#reference();
      case "typeof":
        this.next();
        return this.node("type", start, [this.#queried()]);
      case "string":
        return this.leaf("string");
      case "`":
        return this.node("type", start, this.template(() => this.type()).children);
      case "{":
        return this.signatures();
      case "[":
        return this.inBrackets("type", "]", () => this.#element());
      case "<":
      case "(": {
        const head = this.attempt(() => this.#functionHead());
        if (head) return this.node("type", start, [this.type()]);
        return this.at("(") ? this.inBrackets("type", ")", () => this.type()) : this.missing();
      }
      case "number":
      case "true":
      case "false":
      case "null":
      case "void":
      case "this":
      case "const":
      case "*":
        return this.leaf("type");
      default:
        return this.missing();
    }
  }

  /** `a.B<C>`, or `import("./a").B`. */
  #reference(): Syntax {
    const { start } = this;
    const children: Syntax[] = [];
    const first = this.leaf(this.at("import") ? "import" : "identifier");
    if (first.type === "import" && this.at("(")) {
      const given = as("arguments", this.inBrackets("arguments", ")", () => this.type()));
      children.push(this.members(this.node("call_expression", start, [first, given])));
    } else if (this.at(".")) children.push(first);
    while (this.skip(".") && this.atAnyWord) this.next();
    if ((this.at("<") || this.at("<<")) && !this.startsLine) children.push(this.typeArguments());
    return this.node("type", start, children);
  }

  /** The value after `typeof`. */
  #queried(): Syntax {
    if (!this.at("name") && !this.at("this")) return this.#reference();
    const value = this.members(this.leaf(this.at("this") ? "this" : "identifier"));
    if (this.at("<") && !this.startsLine) this.typeArguments();
    return value;
  }

  /** Reads the dotted names after `object`. */
  protected members(object: Syntax): Syntax {
    let value = object;
    while (this.skip(".") && (this.atAnyWord || this.at("#"))) {
      value = this.node("member_expression", value.start, [value, this.key("property")]);
    }
    return value;
  }

  #functionHead(): boolean {
    this.addTypeParameters([]);
    return this.at("(") && this.parameters() && this.skip("=>");
  }

  /** A tuple's element, with its label if it has one. */
  #element(): Syntax {
    this.skip("...");
    if (this.#atLabel) {
      this.next();
      this.skip("?");
      this.next();
    }
    const type = this.type();
    this.skip("?");
    return type;
  }
}
