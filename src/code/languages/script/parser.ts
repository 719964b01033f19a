/** Parses TypeScript and JavaScript, with or without JSX: here their statements. */

import { as } from "../../parsing/descent_parser.ts";
import type { Span } from "../../parsing/source_text.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { DeclarationParser } from "./declaration_parser.ts";

/** `dialect` is a file's extension, or the `lang` of a script tag. Positions are those in `text`. */
export function parseScript(text: string, span: Span, dialect = "js"): readonly Syntax[] {
  return new ScriptParser(text, span, dialect).statements().children;
}

/** Code in an attribute or between braces in markup. An event handler may be several statements. */
export function parseEmbedded(text: string, span: Span, dialect: string, isHandler: boolean): Syntax | undefined {
  const parser = new ScriptParser(text, span, dialect);
  const code = isHandler && text[span.start] !== "{" ? parser.statements() : parser.expressions();
  return code.children.length > 0 ? code : undefined;
}

class ScriptParser extends DeclarationParser {
  statements(): Syntax {
    return this.whole("statement_block", () => this.statement());
  }

  expressions(): Syntax {
    return this.whole("parenthesized_expression", () => this.expression());
  }

  protected override block(): Syntax {
    return this.inBraces("statement_block", () => this.statement());
  }

  protected override statement(): Syntax {
    const { start } = this;
    switch (this.token) {
      case "{":
        return this.block();
      case ";":
      case "debugger":
        return this.leaf("statement");
      case "#!":
      case "<!--":
        this.end = this.endOfLine(start);
        return this.leaf("statement");
      case "if":
        return this.ifStatement(() => this.parenthesized(), () => this.body());
      case "while":
      case "with":
        this.next();
        return this.node("statement", start, [this.parenthesized(), this.body()]);
      case "do": {
        this.next();
        const body = this.body();
        this.expect("while");
        return this.ended("statement", start, [body, this.parenthesized()]);
      }
      case "for":
        return this.#for();
      case "switch":
        return this.#switch();
      case "try": {
        this.next();
        const children = [this.block()];
        if (this.at("catch")) children.push(this.#catch());
        if (this.skip("finally")) children.push(this.block());
        return this.node("statement", start, children);
      }
      case "catch":
        return this.#catch();
      case "return":
      case "throw": {
        const type = this.at("return") ? "return_statement" : "statement";
        this.next();
        return this.ended(type, start, this.atEnd ? [] : [this.expression()]);
      }
      case "break":
      case "continue":
        this.next();
        if (!this.startsLine) this.skip("name");
        return this.ended("statement", start, []);
      case "import":
        if (this.peek(() => this.at("(") || this.at("."))) break;
        return this.import();
      case "export":
        return this.export(start, []);
    }
    const declaration = this.declaration();
    if (declaration) return declaration;
    const expression = this.expression();
    if (expression.type === "identifier" && this.skip(":")) return this.node("statement", start, [this.body()]);
    return this.ended("expression_statement", start, [expression]);
  }

  #for(): Syntax {
    const { start } = this;
    this.next();
    this.skipWord("await");
    this.expect("(");
    const left = this.attempt(() => this.#loopVariable());
    if (left) {
      this.next();
      const right = as("right", this.expression());
      this.expect(")");
      return this.node("for_in_statement", start, [as("left", left), right, as("body", this.body())]);
    }
    const parts = this.atVariables ? [this.node("variable_declaration", this.start, this.declarators())] : [];
    for (let before = -1; this.start > before && !this.at(")");) {
      before = this.start;
      if (this.skip(";")) continue;
      parts.push(this.expression());
      // Only the closing bracket is missing.
      if (this.at("{")) break;
    }
    this.expect(")");
    parts.push(this.body());
    return this.node("for_statement", start, parts);
  }

  #loopVariable(): Syntax | false {
    const isDeclared = this.atVariables;
    if (isDeclared) {
      this.skipWord("await");
      this.next();
    }
    const variable = isDeclared ? this.pattern() : this.chain();
    return (this.at("in") || this.atWord("of")) && variable;
  }

  #catch(): Syntax {
    const { start } = this;
    const children: Syntax[] = [];
    this.next();
    if (this.skip("(")) {
      children.push(as("parameter", this.pattern()));
      this.addAnnotation(children);
      this.expect(")");
    }
    children.push(as("body", this.block()));
    return this.node("catch_clause", start, children);
  }

  /** Each case holds the statements after it. */
  #switch(): Syntax {
    const { start } = this;
    this.next();
    const subject = this.parenthesized();
    let open: { label: Syntax; statements: Syntax[] } | undefined;
    const body = this.inBraces("switch_body", () => {
      const { start } = this;
      if (!this.at("case") && !this.at("default")) {
        const statement = this.statement();
        if (!open || this.start === start) return statement;
        open.statements.push(statement);
        open.label.end = statement.end;
        return undefined;
      }
      const statements = this.skip("case") ? [this.assignment(true)] : [];
      while (this.skip(",")) statements.push(this.assignment(true));
      this.skip("default");
      this.expect(":");
      open = { label: this.node("switch_case", start, statements), statements };
      return open.label;
    });
    return this.node("statement", start, [subject, body]);
  }
}
