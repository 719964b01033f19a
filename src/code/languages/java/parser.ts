/** Parses Java, up to version 25: here its declarations. */

import { as } from "../../parsing/descent_parser.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { StatementParser } from "./statement_parser.ts";

/** What the variables among some members are. Those outside any class are left to the code around them. */
type Variables = "field_declaration" | "constant_declaration" | "local_variable_declaration";

export function parseJava(text: string): Syntax {
  return new JavaParser(text).file();
}

class JavaParser extends StatementParser {
  file(): Syntax {
    return this.whole("program", () => this.#member("", "local_variable_declaration"));
  }

  protected override classBody(name: string, variables: Variables = "field_declaration"): Syntax {
    return this.inBraces("class_body", () => this.#member(name, variables));
  }

  protected override typeDeclaration(start: number, children: Syntax[]): Syntax | undefined {
    const type = this.#declaredType();
    if (!type) return undefined;
    this.skip("@");
    this.next();
    const named = this.name();
    const name = this.text.slice(named.start, named.end);
    children.push(named);
    if (this.at("<")) children.push(this.typeParameters());
    if (this.at("(")) children.push(this.parameters());
    while (this.at("extends") || this.at("implements")) children.push(this.typeList("supertypes"));
    if (this.atWord("permits")) this.typeList("permits");
    this.#skipToBody();
    if (this.atBraces) {
      const isInterface = type === "interface_declaration" || type === "annotation_type_declaration";
      const variables = isInterface ? "constant_declaration" : "field_declaration";
      children.push(as("body", type === "enum_declaration" ? this.#enumBody(name) : this.classBody(name, variables)));
    }
    return this.node(type, start, children);
  }

  #declaredType(): string | undefined {
    if (this.at("class")) return "class_declaration";
    if (this.at("interface")) return "interface_declaration";
    if (this.at("@")) return "annotation_type_declaration";
    if (this.atWord("enum")) return this.peek(() => this.at("name")) ? "enum_declaration" : undefined;
    const isRecord = this.atWord("record") && this.peek(() => this.skip("name") && (this.at("(") || this.at("<")));
    return isRecord ? "record_declaration" : undefined;
  }

  /** Passes over what a broken header has before its brace, so that the body stays its own. */
  #skipToBody(): void {
    while (!this.startsLine && !this.at("{") && !this.at(";") && !this.at("}") && !this.at("end")) this.next();
  }

  /** `owner` is the name of the class. */
  #member(owner: string, variables: Variables): Syntax | undefined {
    const { start } = this;
    if (this.skip(";")) return undefined;
    const children = this.modifiers();
    if (this.at("package") || this.at("import")) return this.#header();
    const declared = this.typeDeclaration(start, children);
    if (declared) return declared;
    if (this.at("<")) {
      children.push(this.typeParameters());
      this.skipAnnotations();
    }
    // Besides an initializer, a statement stands here only in broken code.
    if (!this.atType) return this.statement();
    const { previousEnd } = this;
    const type = this.type();
    if (this.at("name")) {
      children.push(as("type", type));
      if (!this.peek(() => this.at("("))) return this.declarators(variables, start, children);
      children.push(this.name());
      return this.#method("method_declaration", start, children);
    }
    if (this.text.slice(type.start, type.end) === owner && (this.at("(") || this.at("{"))) {
      children.push(as("name", type));
      return this.#method(
        this.at("(") ? "constructor_declaration" : "compact_constructor_declaration",
        start,
        children,
      );
    }
    if (this.at("(") && children.length > 0) {
      // A constructor whose class is being renamed, or a method without its type.
      children.push(as("name", type));
      return this.#method("constructor_declaration", start, children);
    }
    this.seek(previousEnd);
    return this.statement();
  }

  #method(type: string, start: number, children: Syntax[]): Syntax {
    if (this.at("(")) children.push(this.parameters());
    this.dimensions();
    if (this.at("throws")) this.typeList("throws");
    if (this.skip("default")) children.push(as("value", this.initializer()));
    this.#skipToBody();
    if (!this.skip(";") && this.atBraces) {
      children.push(as("body", this.block(type === "constructor_declaration" ? "constructor_body" : "block")));
    }
    return this.node(type, start, children);
  }

  /** A package or an import. Its one child is the dotted name. */
  #header(): Syntax {
    const { start, token } = this;
    this.next();
    this.skip("static");
    const isModule = this.atWord("module") && this.peek(() => this.at("name"));
    if (isModule) this.next();
    const path = this.start;
    this.skipDottedName();
    this.skip("*");
    const children = [this.node("path", path)];
    this.expect(";");
    return this.node(isModule ? "module_import" : token, start, children);
  }

  #enumBody(name: string): Syntax {
    let hasValuesLeft = true;
    return this.inBraces("enum_body", () => {
      if (!hasValuesLeft) return this.#member(name, "field_declaration");
      if (this.skip(",")) return undefined;
      const { start, previousEnd } = this;
      const children = this.modifiers();
      if (!this.at("name") || this.peek(() => this.at("name") && !this.startsLine)) {
        // Without the semicolon after the values, the first member shows where they end.
        if (this.start === start && !this.at(";") && !this.atType) return undefined;
        hasValuesLeft = false;
        this.seek(previousEnd);
        return this.#member(name, "field_declaration");
      }
      children.push(this.name());
      if (this.at("(")) children.push(this.arguments());
      if (this.at("{")) children.push(as("body", this.classBody("")));
      return this.node("enum_constant", start, children);
    });
  }
}
