/** Parses TypeScript and JavaScript, with or without JSX: here their statements. */

import { as } from "../../parsing/descent_parser.ts";
import type { Span } from "../../parsing/source_text.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { ExpressionParser } from "./expression_parser.ts";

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

class ScriptParser extends ExpressionParser {
  constructor(text: string, span: Span, dialect: string) {
    super(text, span, !/^[cm]?ts$/i.test(dialect));
  }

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
      case "if": {
        this.next();
        const children = [this.parenthesized(), this.#body()];
        if (this.at("else")) children.push(this.#else());
        return this.node("if_statement", start, children);
      }
      case "while":
      case "with":
        this.next();
        return this.node("statement", start, [this.parenthesized(), this.#body()]);
      case "do": {
        this.next();
        const body = this.#body();
        this.expect("while");
        return this.#ended("statement", start, [body, this.parenthesized()]);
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
        return this.#ended(type, start, this.#atEnd ? [] : [this.expression()]);
      }
      case "break":
      case "continue":
        this.next();
        if (!this.startsLine) this.skip("name");
        return this.#ended("statement", start, []);
      case "import":
        if (this.peek(() => this.at("(") || this.at("."))) break;
        return this.#import();
      case "export":
        return this.#export(start, []);
    }
    const declaration = this.#declaration();
    if (declaration) return declaration;
    const expression = this.expression();
    if (expression.type === "identifier" && this.skip(":")) return this.node("statement", start, [this.#body()]);
    return this.#ended("expression_statement", start, [expression]);
  }

  get #atEnd(): boolean {
    return this.startsLine || this.at(";") || this.at("}") || this.at("end");
  }

  #ended(type: string, start: number, children: Syntax[]): Syntax {
    if (!this.#atEnd) this.fail();
    // In code without semicolons, one that starts a line belongs to that line's statement.
    if (!this.startsLine || this.#isAloneOnLine) this.skip(";");
    return this.node(type, start, children);
  }

  get #isAloneOnLine(): boolean {
    return this.at(";") && this.peek(() => this.#atEnd);
  }

  #body(): Syntax {
    return this.nested(() => this.statement());
  }

  #else(): Syntax {
    const { start } = this;
    this.next();
    return this.node("else_clause", start, [this.#body()]);
  }

  /** Undefined if none starts here. */
  #declaration(): Syntax | undefined {
    const { start, word } = this;
    if (this.at("@")) {
      const decorators = this.decorators();
      if (this.at("export")) return this.#export(start, decorators);
      this.skipWord("abstract");
      return this.at("class") ? this.class(start, decorators) : this.missing();
    }
    if (word === "") return undefined;
    if (this.at("function")) return this.function(start, true);
    if (this.at("class")) return this.class(start, []);
    if (this.at("const") && this.peek(() => this.atWord("enum"))) return this.next(), this.#enum(start);
    if (this.#atVariables) return this.#ended("variable_declaration", start, this.#declarators());
    const isBefore = (...tokens: string[]): boolean => this.peek(() => !this.startsLine && tokens.includes(this.token));
    switch (word) {
      case "async":
        return isBefore("function") ? (this.next(), this.function(start, true)) : undefined;
      case "abstract":
        return isBefore("class") ? (this.next(), this.class(start, [])) : undefined;
      case "enum":
        return isBefore("name") ? this.#enum(start) : undefined;
      case "interface":
      case "type":
        return isBefore("name") ? this.#namedType() : undefined;
      case "namespace":
      case "module":
        return isBefore("name", "string") ? this.#namespace() : undefined;
      case "global":
        return isBefore("{") ? (this.next(), this.block()) : undefined;
      case "declare":
        if (!isBefore("name", "const", "var", "function", "class")) return undefined;
        this.next();
        return this.node("statement", start, [this.#body()]);
    }
  }

  get #atVariables(): boolean {
    if (this.at("const") || this.at("var")) return true;
    if (this.atWord("let")) return this.peek(() => this.at("name") || this.at("[") || this.at("{"));
    if (this.atWord("await")) return this.peek(() => this.atWord("using") && this.peek(() => this.at("name")));
    return this.atWord("using") && this.peek(() => this.at("name") && !this.startsLine && !this.atWord("of"));
  }

  /** From the word that declares them. */
  #declarators(): Syntax[] {
    const declarators: Syntax[] = [];
    this.skipWord("await");
    do {
      this.next();
      const pattern = this.pattern();
      if (pattern.type === "missing") break;
      const children = [as("name", pattern)];
      if (!this.startsLine) this.skip("!");
      this.addAnnotation(children);
      this.addValue(children);
      declarators.push(this.node("variable_declarator", pattern.start, children));
    } while (this.at(","));
    return declarators;
  }

  #enum(start: number): Syntax {
    this.next();
    const name = this.name();
    const body = this.inBraces("enum_body", () => {
      if (this.skip(",")) return undefined;
      const children = [this.key("name")];
      this.addValue(children);
      return this.node("enum_member", children[0]!.start, children);
    });
    return this.node("enum_declaration", start, [name, as("body", body)]);
  }

  /** An interface or an alias. */
  #namedType(): Syntax {
    const { start, word } = this;
    this.next();
    const children = [this.leaf("type_identifier", "name")];
    this.addTypeParameters(children);
    if (word === "type") {
      this.expect("=");
      children.push(as("body", this.type()));
      return this.#ended("type_declaration", start, children);
    }
    if (this.at("extends")) children.push(this.typeList("extends_clause"));
    children.push(as("body", this.signatures()));
    return this.node("type_declaration", start, children);
  }

  /** `module "name"` describes another module, and is no symbol of this one. */
  #namespace(): Syntax {
    const { start, word } = this;
    this.next();
    const from = this.start;
    if (!this.skip("string")) { while (this.skip("name") && this.skip(".")); }
    const children = [as("name", this.node("name", from))];
    if (this.at("{")) children.push(as("body", this.block()));
    return this.node(word === "namespace" ? "namespace_declaration" : "statement", start, children);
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
      return this.node("for_in_statement", start, [as("left", left), right, as("body", this.#body())]);
    }
    const parts = this.#atVariables ? [this.node("variable_declaration", this.start, this.#declarators())] : [];
    for (let before = -1; this.start > before && !this.at(")") && !this.at("{");) {
      before = this.start;
      if (!this.skip(";")) parts.push(this.expression());
    }
    this.expect(")");
    parts.push(this.#body());
    return this.node("for_statement", start, parts);
  }

  #loopVariable(): Syntax | false {
    const isDeclared = this.#atVariables;
    if (isDeclared) this.skipWord("await"), this.next();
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
      const statements = this.skip("default") ? [] : (this.next(), [this.assignment(true)]);
      this.expect(":");
      open = { label: this.node("switch_case", start, statements), statements };
      return open.label;
    });
    return this.node("statement", start, [subject, body]);
  }

  #import(): Syntax {
    const { start } = this;
    const children: Syntax[] = [];
    this.next();
    const isMark = (): boolean => this.at("{") || this.at("*") || (this.at("name") && !this.atWord("from"));
    if (this.at("typeof") || (this.at("name") && this.peek(() => !this.startsLine && isMark()))) this.next();
    if (this.at("name") && !(this.atWord("from") && this.peek(() => this.at("string")))) {
      children.push(this.leaf("default_import"));
      this.skip(",");
    }
    if (!this.skip("=")) return this.#bindingsAndSource("import_statement", start, children);
    const value = this.assignment();
    const source = value.type === "call_expression" ? value.children.at(-1)!.children[0] : undefined;
    if (source?.type !== "string") return this.#ended("statement", start, [value]);
    return this.#ended("import_statement", start, [...children, as("source", source)]);
  }

  /** `children` has the decorators before `export`. */
  #export(start: number, children: Syntax[]): Syntax {
    this.next();
    const isDefault = this.skip("default");
    if (this.at("import")) return this.node("export_statement", start, [as("declaration", this.#body())]);
    const declaration = this.at("export") ? undefined : this.#declaration();
    if (declaration) {
      const isAnonymous = isDefault && !declaration.children.some(({ field }) => field === "name");
      return this.node("export_statement", start, [
        ...children,
        as(isAnonymous ? "value" : "declaration", declaration),
      ]);
    }
    if (isDefault || this.skip("=")) return this.#ended("export_statement", start, [as("value", this.assignment())]);
    // `export as namespace Name`
    if (this.skipWord("as")) { while (this.at("name") && !this.startsLine) this.next(); }
    this.skipWord("type");
    return this.#bindingsAndSource("export_statement", start, children);
  }

  /** `{ a, b as c } from "x"`, `* as a from "x"`, and what is left of them. */
  #bindingsAndSource(type: string, start: number, children: Syntax[]): Syntax {
    if (this.at("{")) {
      children.push(this.inBraces("named_bindings", () => this.skip(",") ? undefined : this.#binding()));
    } else if (this.skip("*") && this.skipWord("as")) children.push(this.leaf("namespace_binding"));
    if ((this.skipWord("from") || !this.startsLine) && this.at("string")) children.push(this.leaf("string", "source"));
    if ((this.at("with") || this.atWord("assert")) && !this.startsLine) {
      this.next();
      this.skipBracketed();
    }
    return this.#ended(type, start, children);
  }

  /** Its children are the name and, if it has one, the alias. */
  #binding(): Syntax | undefined {
    const { start } = this;
    if (this.atWord("type") && this.peek(() => this.atAnyWord && !this.atWord("as"))) this.next();
    if (!this.atAnyWord && !this.at("string")) return undefined;
    const names = [this.key("name")];
    if (this.skipWord("as")) names.push(this.key("alias"));
    return this.node("binding", start, names);
  }
}
