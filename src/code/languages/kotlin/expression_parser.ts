/** Parses Kotlin's statements and expressions. It skips what it cannot place, so half-written code keeps the rest. */

import { unescaped } from "../../parsing/source_text.ts";
import { numberValue } from "../java/values.ts";
import { ListParser } from "./list_parser.ts";
import { nameOf } from "./tokens.ts";
import type { Argument, Branch, Code, Pattern } from "./tree.ts";
import { atLambdaParameters, atTypeArguments, parseType, parseTypeArguments } from "./type_parser.ts";

/** Loosest first. "infix" stands for a function's name. */
const PRECEDENCE = new Map(
  [
    "= += -= *= /= %=",
    "||",
    "&&",
    "== != === !==",
    "< > <=",
    "in !in is !is",
    "?:",
    "infix",
    ".. ..<",
    "+ -",
    "* / %",
    "as",
  ]
    .flatMap((operators, level) => operators.split(" ").map((operator) => [operator, level] as const)),
);
const CONTINUES_LINE = /^(&&|\|\||\?:|as)$/;
const NEVER_INFIX = /^(if|else|catch|finally|while|by|where|va[lr]|fun|class|return|private|protected|internal|infix)$/;
const ENDS_EXPRESSION = /^([)\]},;]|->|else)$/;

export abstract class ExpressionParser extends ListParser {
  /** A declaration, if one starts here. */
  protected abstract declaration(isMember: boolean): Code | undefined;

  protected block(): Code {
    const { start } = this.tokens.take();
    return { type: "block", body: this.itemsInBraces(() => this.statement()), start, end: this.tokens.end };
  }

  protected statement(): Code {
    return this.declaration(false) ?? this.expression();
  }

  protected expression(level = 0): Code {
    return this.nested(() => this.#binary(level));
  }

  protected delegate(): Code {
    return this.within("delegate", () => this.expression(1));
  }

  protected callArguments(): Argument[] {
    const { tokens } = this;
    return this.itemsInBrackets(")", () => {
      if (tokens.next.kind !== "name" || tokens.peek(1).text !== "=") return { value: this.expression() };
      const name = tokens.take();
      tokens.take();
      return { name: { name: nameOf(name), at: name.start }, value: this.expression() };
    });
  }

  protected pattern(): Pattern {
    const { tokens } = this;
    const at = tokens.next.start;
    const single = (): Pattern => ({
      at: tokens.next.start,
      name: tokens.next.kind === "name" ? nameOf(tokens.take()) : "",
      written: tokens.skip(":") ? parseType(tokens) : undefined,
    });
    if (!tokens.at("(")) return single();
    const parts = this.itemsInBrackets(")", single);
    return { name: "", at, parts, written: tokens.skip(":") ? parseType(tokens) : undefined };
  }

  #binary(lowest: number): Code {
    const { tokens } = this;
    const { start } = tokens.next;
    let left = this.#prefixed();
    for (;;) {
      const token = tokens.next;
      const operator = token.text;
      const isInfix = token.kind === "name" && !PRECEDENCE.has(operator) && !NEVER_INFIX.test(operator);
      const level = PRECEDENCE.get(isInfix ? "infix" : operator) ?? -1;
      if (level < lowest || (this.isOnNewLine && !CONTINUES_LINE.test(operator))) return left;
      tokens.take();
      if (tokens.isAdjacent) tokens.skip(operator === ">" ? "=" : "?");
      if (operator === "as" || operator === "is" || operator === "!is") {
        left = { type: operator, operand: left, written: parseType(tokens), start, end: tokens.end };
        continue;
      }
      const right = this.expression(level + 1);
      const span = { start, end: tokens.end };
      if (isInfix) {
        const callee: Code = { type: "member", on: left, name: nameOf(token), at: token.start, ...span };
        left = { type: "call", callee, typeArguments: [], arguments: [{ value: right }], ...span };
      } else if (left.type === "operation" && operator === "+" && left.operator === "+") left.operands.push(right);
      else left = { type: "operation", operator, operands: [left, right], ...span };
    }
  }

  #prefixed(): Code {
    const { tokens } = this;
    this.#skipLabel();
    if (!tokens.at("!", "!!", "-", "+", "++", "--", "*")) return this.#suffixed(this.#primary());
    const { text: operator, start } = tokens.take();
    const operand = this.nested(() => this.#prefixed());
    const span = { start, end: tokens.end };
    if (operator === "*") return operand;
    if (operator === "-" && operand.type === "literal") return { ...operand, value: numberValue(this.source.of(span)) };
    return { type: "operation", operator, operands: [operand], ...span };
  }

  get #atLabel(): boolean {
    const [name, mark] = [this.tokens.next, this.tokens.peek(1)];
    return name.kind === "name" && mark.text === "@" && mark.start === name.end &&
      !/^(this|super|return|break|continue)$/.test(name.text);
  }

  #skipLabel(): void {
    if (this.#atLabel) this.tokens.position += 2;
  }

  #suffixed(first: Code): Code {
    const { tokens } = this;
    const { start } = first;
    for (let code = first;;) {
      if (tokens.at(".", "?.") || (tokens.at("::") && !this.isOnNewLine)) {
        const type = tokens.take().text === "::" ? "reference" : "member";
        if (tokens.next.kind !== "name") continue;
        const name = tokens.take();
        code = { type, on: code, name: nameOf(name), at: name.start, start, end: name.end };
      } else if (this.isOnNewLine && !(tokens.at("{") && code.type === "call")) return code;
      else if (tokens.at("[")) {
        const operands = [code, ...this.itemsInBrackets("]", () => this.expression())];
        code = { type: "operation", operator: "[]", operands, start, end: tokens.end };
      } else if (tokens.at("++", "--")) {
        code = { type: "operation", operator: tokens.take().text, operands: [code], start, end: tokens.end };
      } else if (!tokens.skip("!!")) {
        const call = this.#call(code);
        if (!call) return code;
        code = call;
      }
    }
  }

  #call(callee: Code): Code | undefined {
    const { tokens } = this;
    const before = tokens.position;
    const typeArguments = tokens.at("<") && atTypeArguments(tokens) ? parseTypeArguments(tokens) : [];
    if (tokens.position > before && tokens.at(".", "::")) return callee;
    const given = tokens.at("(") ? this.callArguments() : [];
    if (this.context !== "delegate" && tokens.peek(this.#atLabel ? 2 : 0).text === "{") {
      this.#skipLabel();
      given.push({ value: this.#lambda() });
    }
    if (tokens.position === before) return undefined;
    return { type: "call", callee, typeArguments, arguments: given, start: callee.start, end: tokens.end };
  }

  #primary(): Code {
    const { tokens } = this;
    const token = tokens.next;
    const { kind, text, start, end } = token;
    if (kind === "open quote") return this.#text();
    if (text === "{") return this.#lambda();
    if (text === "(") return this.#parenthesized();
    if (text === "[") {
      const operands = this.itemsInBrackets("]", () => this.expression());
      return { type: "operation", operator: ",", operands, start, end: tokens.end };
    }
    if (tokens.at("object", "fun", "@")) return this.declaration(false) ?? this.nothing();
    if (tokens.skip("::")) return { type: "reference", at: tokens.next.start, name: nameOf(tokens.take()), start, end };
    if ((kind !== "name" && kind !== "number" && kind !== "char") || text === "else") return this.nothing();
    tokens.take();
    if (kind === "number") return { type: "literal", value: numberValue(text), start, end };
    if (kind === "char" || text === "true" || text === "false") {
      const value = kind === "char" ? { literal: text.slice(1, -1), type: "char" } : { literal: text, type: "boolean" };
      return { type: "literal", value, start, end };
    }
    return this.#keyword(text, start) ?? { type: "name", name: nameOf(token), at: start, start, end };
  }

  #parenthesized(): Code {
    return (this.tokens.at("(") ? this.itemsInBrackets(")", () => this.statement())[0] : undefined) ?? this.nothing();
  }

  #text(): Code {
    const { tokens } = this;
    const { start, text: quote } = tokens.take();
    const parts: (string | Code)[] = [];
    while (!tokens.isDone && tokens.next.kind !== "close quote") {
      if (tokens.at("{")) parts.push(this.block());
      else {
        const token = tokens.take();
        const text = this.source.of(token);
        if (token.kind === "name") parts.push({ type: "name", name: text, at: token.start, start, end: token.end });
        else parts.push(quote.endsWith('"""') ? text : unescaped(text.replaceAll("\\$", "$")));
      }
    }
    return { type: "text", parts, start, end: tokens.take().end };
  }

  #lambda(): Code {
    const { tokens } = this;
    const { start } = tokens.take();
    const parameters: Pattern[] | undefined = atLambdaParameters(tokens) ? [] : undefined;
    if (parameters) {
      do if (!tokens.at("->")) parameters.push(this.pattern()); while (tokens.skip(","));
      tokens.skip("->");
    }
    return { type: "lambda", parameters, body: this.itemsInBraces(() => this.statement()), start, end: tokens.end };
  }

  /** What a keyword that has just been taken starts. */
  #keyword(word: string, start: number): Code | undefined {
    const { tokens } = this;
    const label = (): string | undefined => tokens.isAdjacent && tokens.skip("@") ? nameOf(tokens.take()) : undefined;
    switch (word) {
      case "this":
      case "super": {
        const type = word === "super" && tokens.at("<") ? parseTypeArguments(tokens)[0] : undefined;
        return { type: "self", word, label: label() ?? type, start, end: tokens.end };
      }
      case "null":
      case "break":
      case "continue":
        label();
        return this.nothing();
      case "return": {
        const isLabelled = label() !== undefined;
        const value = tokens.next.startsLine || ENDS_EXPRESSION.test(tokens.next.text) ? undefined : this.expression();
        return { type: "return", isLabelled, value, start, end: tokens.end };
      }
      case "throw":
        return { type: "operation", operator: word, operands: [this.expression()], start, end: tokens.end };
      case "if":
        return { type: "choice", branches: this.#ifBranches(), start, end: tokens.end };
      case "try":
        return { type: "choice", branches: this.#tryBranches(), start, end: tokens.end };
      case "when":
        return this.#when(start);
      case "while":
        return { type: "loop", over: this.#parenthesized(), body: this.#controlled(), start, end: tokens.end };
      case "do": {
        const body = this.#controlled();
        tokens.skip("while");
        return { type: "loop", over: this.#parenthesized(), body, start, end: tokens.end };
      }
      case "for": {
        const [head] = this.itemsInBrackets(")", () => ({
          variable: this.pattern(),
          over: tokens.skip("in") ? this.expression() : this.nothing(),
        }));
        return { type: "loop", over: this.nothing(), ...head, body: this.#controlled(), start, end: tokens.end };
      }
    }
  }

  #controlled(): Code {
    return this.tokens.at("{") ? this.block() : this.nested(() => this.statement());
  }

  #ifBranches(): Branch[] {
    const { tokens } = this;
    const branches: Branch[] = [];
    do {
      branches.push({ conditions: [this.#parenthesized()], body: this.#controlled() });
      if (tokens.at(";") && tokens.peek(1).text === "else") tokens.take();
      // `else ->` belongs to a `when` around it.
      if (tokens.peek(1).text === "->" || !tokens.skip("else")) return branches;
    } while (tokens.skip("if"));
    return [...branches, { conditions: [], body: this.#controlled() }];
  }

  #tryBranches(): Branch[] {
    const { tokens } = this;
    const branches: Branch[] = [{ conditions: [], body: this.#controlled() }];
    while (tokens.skip("catch")) {
      const [caught] = this.itemsInBrackets(")", () => this.pattern());
      branches.push({ conditions: [], caught, body: this.#controlled() });
    }
    // It gives no value, so it is read as a condition is.
    if (tokens.skip("finally")) branches.push({ conditions: [this.#controlled()], body: this.nothing() });
    return branches;
  }

  #when(start: number): Code {
    const { tokens } = this;
    const subject = tokens.at("(") ? this.#parenthesized() : undefined;
    const branches: Branch[] = [];
    const readBranch = (): Code => {
      const conditions: Code[] = [];
      do {
        if (tokens.at("is", "!is")) {
          const { start, text } = tokens.take();
          conditions.push({ type: text === "is" ? "is" : "!is", written: parseType(tokens), start, end: tokens.end });
        } else if (!tokens.skip("else")) {
          tokens.skip("in", "!in");
          conditions.push(this.expression());
        }
      } while (tokens.skip(",", "if"));
      if (tokens.skip("->")) branches.push({ conditions, body: this.#controlled() });
      return this.nothing();
    };
    const comments = tokens.skip("{") ? this.itemsInBraces(readBranch) : [];
    branches.push({ conditions: comments, body: this.nothing() });
    return { type: "choice", subject, branches, start, end: tokens.end };
  }
}
