/** The declarations of TypeScript and JavaScript, with their imports and exports. */

import { as } from "../../parsing/descent_parser.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { ExpressionParser } from "./expression_parser.ts";

export abstract class DeclarationParser extends ExpressionParser {
  protected get atEnd(): boolean {
    return this.startsLine || this.at(";") || this.at("}") || this.at("end");
  }

  protected ended(type: string, start: number, children: Syntax[]): Syntax {
    if (!this.atEnd) this.fail();
    // In code without semicolons, one that starts a line belongs to that line's statement.
    if (!this.startsLine || this.#isAloneOnLine) this.skip(";");
    return this.node(type, start, children);
  }

  get #isAloneOnLine(): boolean {
    return this.at(";") && this.peek(() => this.atEnd);
  }

  protected body(): Syntax {
    return this.nested(() => this.statement());
  }

  /** Undefined if none starts here. */
  protected declaration(): Syntax | undefined {
    const { start, word } = this;
    if (this.at("@")) {
      const decorators = this.decorators();
      if (this.at("export")) return this.export(start, decorators);
      this.skipWord("abstract");
      return this.at("class") ? this.class(start, decorators) : this.missing();
    }
    if (word === "") return undefined;
    if (this.at("function")) return this.function(start, true);
    if (this.at("class")) return this.class(start, []);
    if (this.at("const") && this.#skipIfBefore(() => this.atWord("enum"))) return this.#enum(start);
    if (this.atVariables) return this.ended("variable_declaration", start, this.declarators());
    const isBefore = (...tokens: string[]): boolean => this.peek(() => !this.startsLine && tokens.includes(this.token));
    switch (word) {
      case "async":
        return this.#skipIfBefore(() => this.at("function")) ? this.function(start, true) : undefined;
      case "abstract":
        return this.#skipIfBefore(() => this.at("class")) ? this.class(start, []) : undefined;
      case "enum":
        return isBefore("name") ? this.#enum(start) : undefined;
      case "interface":
      case "type":
        return isBefore("name") ? this.#namedType() : undefined;
      case "namespace":
      case "module":
        return isBefore("name", "string") ? this.#namespace() : undefined;
      case "global":
        return this.#skipIfBefore(() => this.at("{")) ? this.block() : undefined;
      case "declare":
        if (!isBefore("name", "const", "var", "function", "class")) return undefined;
        this.next();
        return this.node("statement", start, [this.body()]);
    }
  }

  /** Takes the current word if the token after it, on the same line, passes a test. */
  #skipIfBefore(test: () => boolean): boolean {
    return this.peek(() => !this.startsLine && test()) && this.skip(this.token);
  }

  protected get atVariables(): boolean {
    if (this.at("const") || this.at("var")) return true;
    if (this.atWord("let")) return this.peek(() => this.at("name") || this.at("[") || this.at("{"));
    if (this.atWord("await")) return this.peek(() => this.atWord("using") && this.peek(() => this.at("name")));
    return this.atWord("using") && this.peek(() => this.at("name") && !this.startsLine && !this.atWord("of"));
  }

  /** From the word that declares them. */
  protected declarators(): Syntax[] {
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
      return this.ended("type_declaration", start, children);
    }
    if (this.at("extends")) children.push(this.typeList("extends_clause"));
    children.push(as("body", this.signatures()));
    return this.node("type_declaration", start, children);
  }

  /** `module "name"` describes another module, and is no symbol of this one. */
  #namespace(): Syntax {
    const { start } = this;
    this.next();
    const from = this.start;
    const isModule = this.skip("string");
    if (!isModule) { while (this.skip("name") && this.skip(".")); }
    const children = [as("name", this.node("name", from))];
    if (this.at("{")) children.push(as("body", this.block()));
    return this.node(isModule ? "statement" : "namespace_declaration", start, children);
  }

  protected import(): Syntax {
    const { start } = this;
    const children: Syntax[] = [];
    this.next();
    const atBindings = (): boolean => this.at("{") || this.at("*") || (this.at("name") && !this.atWord("from"));
    // Such as `type` or `defer`.
    if (this.at("typeof") || this.at("name")) this.#skipIfBefore(atBindings);
    if (this.at("name") && !(this.atWord("from") && this.peek(() => this.at("string")))) {
      children.push(this.leaf("default_import"));
      this.skip(",");
    }
    if (!this.skip("=")) return this.#bindingsAndSource("import_statement", start, children);
    const value = this.assignment();
    const source = value.type === "call_expression" ? value.children.at(-1)!.children[0] : undefined;
    if (source?.type !== "string") return this.ended("statement", start, [value]);
    return this.ended("import_statement", start, [...children, as("source", source)]);
  }

  /** `children` has the decorators before `export`. */
  protected export(start: number, children: Syntax[]): Syntax {
    this.next();
    if (this.#atDefaultReexport) {
      children.push(this.leaf("default_import"));
      this.skip(",");
      return this.#bindingsAndSource("export_statement", start, children);
    }
    const isDefault = this.skip("default");
    if (this.at("import")) return this.node("export_statement", start, [as("declaration", this.body())]);
    const declaration = this.at("export") ? undefined : this.declaration();
    if (declaration) {
      const isAnonymous = isDefault && !declaration.children.some(({ field }) => field === "name");
      return this.node("export_statement", start, [
        ...children,
        as(isAnonymous ? "value" : "declaration", declaration),
      ]);
    }
    if (isDefault || this.skip("=")) return this.ended("export_statement", start, [as("value", this.assignment())]);
    // `export as namespace Name`
    if (this.skipWord("as")) { while (this.at("name") && !this.startsLine) this.next(); }
    this.skipWord("type");
    return this.#bindingsAndSource("export_statement", start, children);
  }

  /** Babel's `export Name from "x"`, and `export Name, { a } from "x"`. */
  get #atDefaultReexport(): boolean {
    if (!this.at("name") && !this.at("default")) return false;
    return this.peek(() => this.at(",") || (this.skipWord("from") && this.at("string")));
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
    return this.ended(type, start, children);
  }

  /** Its children are the name and, if it has one, the alias. */
  #binding(): Syntax | undefined {
    const { start } = this;
    const isMarked = this.atWord("type") || this.at("typeof");
    if (isMarked && this.peek(() => (this.atAnyWord || this.at("string")) && !this.atWord("as"))) this.next();
    if (!this.atAnyWord && !this.at("string")) return undefined;
    const names = [this.key("name")];
    if (this.skipWord("as")) names.push(this.key("alias"));
    return this.node("binding", start, names);
  }
}
