/** Java's words and types. An outline takes a type as it is written, so its node has no children. */

import { DescentParser } from "../../parsing/descent_parser.ts";
import { Vocabulary } from "../../parsing/scanner.ts";
import type { Syntax } from "../../parsing/syntax.ts";

// deno-fmt-ignore
export const PRIMITIVES: ReadonlySet<string> = new Set([
  "void", "boolean", "byte", "short", "int", "long", "char", "float", "double",
]);
// deno-fmt-ignore
export const MODIFIERS: ReadonlySet<string> = new Set([
  "public", "protected", "private", "abstract", "static", "final", "strictfp", "default", "synchronized", "native",
  "transient", "volatile",
]);
// deno-fmt-ignore
const VOCABULARY = new Vocabulary(
  [
    ...PRIMITIVES, ...MODIFIERS, "assert", "break", "case", "catch", "class", "continue", "do", "else", "extends",
    "false", "finally", "for", "if", "implements", "import", "instanceof", "interface", "new", "null", "package",
    "return", "super", "switch", "this", "throw", "throws", "true", "try", "while",
  ],
  // Old code has packages and variables called `enum`.
  ["enum", "module", "non", "permits", "record", "sealed", "when", "yield"],
  // `>` stands alone, since it may close type arguments.
  [
    "...", "::", "->", "++", "--", "&&", "||", "==", "!=", "<=", "<<", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "<<=",
  ],
);
const TEXT_BLOCK_QUOTES = '"""';
const IN_TYPE_ARGUMENTS = new Set([...PRIMITIVES, "name", ".", ",", "?", "&", "[", "]", "extends", "super"]);

export abstract class TypeParser extends DescentParser {
  constructor(text: string) {
    super(VOCABULARY, text, { start: 0, end: text.length });
  }

  /** A text block that is left open ends with its line. */
  protected override endOfString(start: number): number {
    const { text } = this;
    if (!text.startsWith(TEXT_BLOCK_QUOTES, start)) return super.endOfString(start);
    for (let at = start + TEXT_BLOCK_QUOTES.length; at < text.length; at += text[at] === "\\" ? 2 : 1) {
      if (text[at] === '"' && text.startsWith(TEXT_BLOCK_QUOTES, at)) return at + TEXT_BLOCK_QUOTES.length;
    }
    return this.endOfLine(start);
  }

  protected get atType(): boolean {
    return this.at("name") || PRIMITIVES.has(this.token);
  }

  protected name(field = "name"): Syntax {
    return this.at("name") ? this.leaf("identifier", field) : this.missing();
  }

  /** The brackets after the type in `new int[3]` are not part of it. */
  protected type(hasDimensions = true): Syntax {
    const { start } = this;
    this.skipAnnotations();
    if (!this.atType) return this.missing();
    for (;;) {
      this.next();
      if (this.at("<")) this.skipTypeArguments();
      if (!this.at(".")) break;
      const { previousEnd } = this;
      this.next();
      this.skipAnnotations();
      if (this.at("name")) continue;
      this.seek(previousEnd);
      break;
    }
    if (hasDimensions) this.dimensions();
    return this.node("type", start);
  }

  /** Empty pairs of brackets. */
  protected dimensions(): Syntax | undefined {
    const { start } = this;
    while ((this.at("[") || this.at("@")) && this.attempt(() => this.#skipDimension()));
    return this.start > start ? this.node("dimensions", start) : undefined;
  }

  /** Types between commas, after a word such as `implements`, which is the current token. */
  protected typeList(type: string): Syntax {
    const { start } = this;
    const types: Syntax[] = [];
    do {
      this.next();
      if (this.atType || this.at("@")) types.push(this.type());
    } while (this.at(","));
    return this.node(type, start, types);
  }

  protected typeArguments(): Syntax {
    return this.inBrackets("type_arguments", ">", () => this.type());
  }

  protected typeParameters(): Syntax {
    return this.inBrackets("type_parameters", ">", () => {
      const { start } = this;
      this.skipAnnotations();
      if (!this.skip("name")) return this.missing();
      while (this.skip("extends") || this.skip("&")) this.type();
      return this.node("type_parameter", start);
    });
  }

  protected skipTypeArguments(): void {
    let depth = 0;
    do {
      this.skipAnnotations();
      if (this.at("<")) depth++;
      else if (this.at(">")) depth--;
      else if (!IN_TYPE_ARGUMENTS.has(this.token)) return this.fail();
      this.next();
    } while (depth > 0);
  }

  protected skipDottedName(): void {
    while (this.skip("name") && this.skip("."));
  }

  /** Annotations inside a type say nothing of the symbol. */
  protected skipAnnotations(): void {
    while (this.skip("@")) {
      this.skipDottedName();
      if (this.at("(")) this.skipBracketed();
    }
  }

  #skipDimension(): boolean {
    this.skipAnnotations();
    return this.skip("[") && this.skip("]");
  }
}
