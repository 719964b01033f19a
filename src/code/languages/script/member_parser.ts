/** The parts of scripts that stand in both statements and expressions: patterns, functions, objects and classes. */

import { as } from "../../parsing/descent_parser.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { TypeParser } from "./type_parser.ts";

// deno-fmt-ignore
const MODIFIERS = new Set([
  "public", "protected", "private", "readonly", "override", "static", "abstract", "declare", "accessor", "async", "get",
  "set",
]);
/** At the end of a line, these are names. */
const SAME_LINE_MODIFIERS = new Set(["async", "abstract", "declare", "accessor", "readonly", "override"]);
const STARTS_MEMBER = new Set(["string", "number", "[", "*", "#", "+", "-"]);

export abstract class MemberParser extends TypeParser {
  protected abstract statement(): Syntax;
  /** An expression without commas. */
  protected abstract assignment(): Syntax;
  /** A name with its members and calls, as after `extends`. */
  protected abstract chain(isDecorator?: boolean): Syntax;

  protected override parameters(): Syntax {
    return as("parameters", this.inBrackets("formal_parameters", ")", () => this.#parameter()));
  }

  protected override signatures(): Syntax {
    return this.inBraces("object_type", () => this.skip(";") || this.skip(",") ? undefined : this.#signature());
  }

  protected name(): Syntax {
    return this.at("name") ? this.leaf("identifier", "name") : this.missing();
  }

  /** A name, or the names that a value is taken apart into. */
  protected pattern(): Syntax {
    const { start } = this;
    switch (this.token) {
      case "name":
        return this.leaf("identifier");
      case "...":
        this.next();
        return this.node("rest_pattern", start, [this.nested(() => this.pattern())]);
      case "[":
        return this.inBrackets("array_pattern", "]", () => this.nested(() => this.#withDefault(this.pattern())));
      case "{":
        return this.inBraces("object_pattern", () => this.skip(",") ? undefined : this.#entryPattern());
      default:
        return this.missing();
    }
  }

  /** Adds `= value`, if that is next. */
  protected addValue(children: Syntax[]): void {
    if (this.skip("=")) children.push(as("value", this.assignment()));
  }

  /** Adds a function's type parameters, parameters and result type. */
  protected addSignature(children: Syntax[]): void {
    this.addTypeParameters(children);
    children.push(this.at("(") ? this.parameters() : this.missing());
    this.addAnnotation(children, "return_type");
  }

  /** From the word `function` on. A declaration without a body is an overload's signature. */
  protected function(start: number, isDeclaration: boolean): Syntax {
    this.next();
    this.skip("*");
    const children = this.at("name") ? [this.name()] : [];
    const type = isDeclaration && children.length > 0 ? "function_declaration" : "function_expression";
    return this.#withBody(type, isDeclaration ? "function_signature" : type, start, children);
  }

  protected object(): Syntax {
    return this.inBraces("object", () => this.skip(",") ? undefined : this.#entry());
  }

  /** From the word `class` on. `children` has its decorators. */
  protected class(start: number, children: Syntax[]): Syntax {
    this.next();
    if (this.at("name") && !this.atWord("implements")) children.push(this.name());
    this.addTypeParameters(children);
    if (this.skip("extends")) {
      const parent = this.chain();
      if (this.at("<") || this.at("<<")) this.typeArguments();
      children.push(this.node("extends_clause", parent.start, [parent]));
    }
    if (this.atWord("implements")) children.push(this.typeList("implements_clause"));
    children.push(as("body", this.inBraces("class_body", () => this.#member())));
    return this.node("class", start, children);
  }

  /** Types between commas, after the current word. */
  protected typeList(type: string): Syntax {
    const { start } = this;
    const types: Syntax[] = [];
    do {
      this.next();
      if (this.at("name")) types.push(this.type(false));
    } while (this.at(","));
    return this.node(type, start, types);
  }

  protected decorators(): Syntax[] {
    const decorators: Syntax[] = [];
    while (this.at("@")) decorators.push(this.#decorator());
    return decorators;
  }

  protected override key(field: string): Syntax {
    const { start, token } = this;
    if (token === "[") return as(field, this.inBrackets("computed_property_name", "]", () => this.assignment()));
    if (token === "#") this.end = this.endOfWord(start + 1);
    else if (token === "string" || token === "number") return this.leaf(token, field);
    else if (!this.atAnyWord) return this.missing();
    return this.leaf("property_identifier", field);
  }

  #decorator(): Syntax {
    const { start } = this;
    this.next();
    return this.node("decorator", start, [this.chain(true)]);
  }

  #withBody(type: string, typeWithoutBody: string, start: number, children: Syntax[]): Syntax {
    this.addSignature(children);
    // Flow's `%checks`.
    if (this.skip("%")) this.skip("name");
    if (!this.atBraces) return this.node(typeWithoutBody, start, children);
    children.push(as("body", this.block()));
    return this.node(type, start, children);
  }

  #parameter(): Syntax {
    const { start } = this;
    const children = this.decorators();
    while (MODIFIERS.has(this.word) && this.peek(() => this.at("name") || this.at("{") || this.at("["))) this.next();
    children.push(as("pattern", this.at("this") ? this.leaf("this") : this.pattern()));
    this.skip("?");
    this.addAnnotation(children);
    this.addValue(children);
    return this.node("parameter", start, children);
  }

  #withDefault(pattern: Syntax): Syntax {
    if (!this.skip("=")) return pattern;
    return this.node("assignment_pattern", pattern.start, [as("left", pattern), as("right", this.assignment())]);
  }

  #entryPattern(): Syntax {
    if (this.at("...")) return this.pattern();
    const isName = this.at("name");
    const key = this.key("key");
    if (this.skip(":")) {
      return this.node("pair_pattern", key.start, [key, as("value", this.#withDefault(this.pattern()))]);
    }
    return isName ? this.#withDefault({ ...key, type: "identifier", field: "" }) : this.missing();
  }

  /** Gives whether `abstract` is among them. A modifier is a name if no member's name follows it. */
  #skipModifiers(): boolean {
    let isAbstract = false;
    for (let { word } = this; MODIFIERS.has(word); { word } = this) {
      const modifies = (): boolean =>
        (this.atAnyWord || STARTS_MEMBER.has(this.token)) && !(this.startsLine && SAME_LINE_MODIFIERS.has(word));
      if (!this.peek(modifies)) break;
      isAbstract ||= word === "abstract";
      this.next();
    }
    this.skip("*");
    return isAbstract;
  }

  #entry(): Syntax | undefined {
    // Babel's old decorators, as MobX and Ember used them, may stand here too.
    this.decorators();
    const { start } = this;
    if (this.skip("...")) return this.node("spread_element", start, [this.assignment()]);
    this.#skipModifiers();
    const isName = this.at("name");
    const key = this.key("key");
    if (key.type === "missing") return undefined;
    if (this.skip(":")) return this.node("pair", start, [key, as("value", this.assignment())]);
    if (this.at("(") || this.at("<")) return this.#method(start, key);
    const name = { ...key, type: "shorthand_property_identifier", field: "" };
    // A default, as in `({ a = 1 } = b)`.
    if (this.skip("=")) return this.node("pair", start, [key, as("value", this.assignment())]);
    if (isName && (this.at(",") || this.at("}") || this.startsLine || this.at("end"))) return name;
    return this.#strayCode(start);
  }

  /** Where a brace is missing, statements stand among members. They are read for what they use. */
  #strayCode(start: number): Syntax {
    this.fail();
    this.seek(start);
    return this.node("stray_code", start, [this.statement()]);
  }

  #method(start: number, key: Syntax, typeWithoutBody = "stray_code"): Syntax {
    const method = this.#withBody("method_definition", typeWithoutBody, start, [key]);
    if (method.type !== "stray_code") return method;
    return this.#strayCode(start);
  }

  /** A decorator is an item of its own, before the member that it is for. */
  #member(): Syntax | undefined {
    const { start } = this;
    if (this.skip(";") || this.skip(",")) return undefined;
    if (this.at("@")) return this.#decorator();
    if (this.atWord("static") && this.peek(() => this.at("{"))) this.next();
    if (this.at("{")) return this.block();
    const isAbstract = this.#skipModifiers();
    this.skipPlusOrMinus();
    if (this.#atIndexSignature) return this.#indexSignature(start);
    const key = this.key("name");
    if (key.type === "missing") return undefined;
    if (!this.skip("?")) this.skip("!");
    if (this.at("(") || this.at("<")) {
      return this.#method(start, key, isAbstract ? "abstract_method_signature" : "method_signature");
    }
    if (!this.startsLine && ![":", "=", ";", ",", "}", "end"].includes(this.token)) {
      return this.#strayCode(start);
    }
    const children = [key];
    this.addAnnotation(children);
    this.addValue(children);
    return this.node("field_definition", start, children);
  }

  #signature(): Syntax | undefined {
    const { start } = this;
    this.skipPlusOrMinus();
    this.#skipModifiers();
    if (this.#atIndexSignature) return this.#indexSignature(start);
    if (this.at("new") && this.peek(() => this.at("(") || this.at("<"))) this.next();
    const children = this.at("(") || this.at("<") ? [] : [this.key("name")];
    if (children[0]?.type === "missing") return undefined;
    const isNamed = children.length > 0;
    this.skip("?");
    if (this.at("(") || this.at("<")) {
      this.addSignature(children);
      return this.node(isNamed ? "method_signature" : "call_signature", start, children);
    }
    this.addAnnotation(children);
    return this.node("property_signature", start, children);
  }

  /** `[key: string]`, or `[Key in Keys]`. */
  get #atIndexSignature(): boolean {
    return this.at("[") && this.peek(() => this.skip("name") && (this.at(":") || this.at("in")));
  }

  #indexSignature(start: number): Syntax {
    this.skipBracketed();
    this.skipPlusOrMinus();
    this.skip("?");
    this.addAnnotation([]);
    return this.node("index_signature", start);
  }
}
