/** The stretches of a script that are not cut into tokens: templates, regular expressions and JSX. */

import { as } from "../../parsing/descent_parser.ts";
import { NO_CHILDREN, type Syntax } from "../../parsing/syntax.ts";
import { MemberParser } from "./member_parser.ts";

const ESCAPE = /\\(?:u\{[\da-f]+\}|u[\da-f]{4}|x[\da-f]{2}|[0-7]{1,3}|[^]|$)/iy;
const JSX_TEXT_END = /[<{}]/g;
const CLOSING_TAG = /<\s*\/(?![/*])/y;

function stretch(type: string, start: number, end: number): Syntax {
  return { type, field: "", start, end, children: NO_CHILDREN };
}

export abstract class MarkupParser extends MemberParser {
  /** The names of the JSX elements that are open. */
  readonly #open: string[] = [];

  protected abstract expression(): Syntax;

  /** A template that is left open ends with its line. */
  protected override template(inner: () => Syntax): Syntax {
    const { text, start, limit } = this;
    const parts: Syntax[] = [];
    let from = start + 1;
    let at = from;
    const addText = (): void => void (at > from && parts.push(stretch("string_fragment", from, at)));
    while (at < limit && text[at] !== "`") {
      if (text[at] === "\\") {
        addText();
        ESCAPE.lastIndex = at;
        ESCAPE.test(text);
        from = Math.min(ESCAPE.lastIndex, limit);
        parts.push(stretch("string_fragment", at, at = from));
      } else if (text[at] === "$" && text[at + 1] === "{") {
        addText();
        parts.push(this.#inserted("template_substitution", at, at + 2, inner));
        at = from = parts.at(-1)!.end;
      } else at++;
    }
    if (at >= limit) {
      this.fail();
      at = this.endOfLine(start);
      while (parts.length > 0 && parts.at(-1)!.end > at) from = parts.pop()!.start;
    }
    addText();
    this.seek(Math.min(at + Number(text[at] === "`"), limit));
    return this.node("template_string", start, parts);
  }

  /** A regular expression that is left open ends with its line. */
  protected regex(): Syntax {
    const { text, limit } = this;
    let at = this.start + 1;
    for (let isInClass = false; at < limit && text[at] !== "\n" && (isInClass || text[at] !== "/"); at++) {
      if (text[at] === "\\") at++;
      else if (text[at] === "[" || text[at] === "]") isInClass = text[at] === "[";
    }
    this.end = at < limit && text[at] === "/" ? this.endOfWord(at + 1) : Math.min(at, limit);
    return this.leaf("regex");
  }

  protected jsx(): Syntax {
    const element = this.#element();
    this.seek(element.end);
    return element;
  }

  /** Reads code from `from` to a closing brace. What follows it is text, so the scanner is left at the brace. */
  #inserted(type: string, start: number, from: number, read: () => Syntax): Syntax {
    this.seek(from);
    const children = this.at("}") ? [] : [read()];
    while (!this.at("}") && !this.at("end") && !this.at("`") && !this.startsLine) {
      this.fail();
      this.next();
    }
    return { type, field: "", start, end: this.at("}") ? this.end : this.previousEnd, children };
  }

  #jsxExpression(start: number): Syntax {
    return this.#inserted("jsx_expression", start, start + 1, () => {
      this.skip("...");
      return this.expression();
    });
  }

  /** From its `<`. It leaves the scanner anywhere. */
  #element(): Syntax {
    const { text, limit } = this;
    const tag = this.#openingTag();
    if (tag.type !== "jsx_opening_element") return tag;
    const named = tag.children[0]?.field === "name" ? tag.children[0] : undefined;
    const name = named ? text.slice(named.start, named.end) : "";
    const children = [as("open_tag", tag)];
    let at = tag.end;
    this.#open.push(name);
    for (;;) {
      JSX_TEXT_END.lastIndex = at;
      const end = JSX_TEXT_END.test(text) ? Math.min(JSX_TEXT_END.lastIndex - 1, limit) : limit;
      // No text has a brace, so the element was left open, and the text after its last child is code.
      if (end === limit || text[end] === "}") {
        this.fail();
        break;
      }
      if (end > at) children.push(stretch("jsx_text", at, at = end));
      CLOSING_TAG.lastIndex = at;
      if (text[at] === "{") children.push(this.#jsxExpression(at));
      else if (CLOSING_TAG.test(text)) {
        at = this.#endOfClosingTag(at, name);
        break;
      } else {
        this.seek(at);
        children.push(this.nested(() => this.#element()));
      }
      at = Math.max(at + 1, children.at(-1)!.end);
    }
    this.#open.pop();
    return { type: "jsx_element", field: "", start: tag.start, end: at, children };
  }

  /** The closing tag of an outer element is left for that one. */
  #endOfClosingTag(start: number, name: string): number {
    this.seek(this.text.indexOf("/", start) + 1);
    const { start: from, end: to } = this.#jsxName() ?? { start, end: start };
    const closed = this.text.slice(from, to);
    if (closed !== name && this.#open.includes(closed)) return start;
    return this.at(">") ? this.end : this.previousEnd;
  }

  #openingTag(): Syntax {
    const { start } = this;
    this.end = start + 1;
    this.next();
    const name = this.#jsxName();
    const children = name ? [as("name", name)] : [];
    if (name && this.at("<") && !this.startsLine) this.attempt(() => this.typeArguments());
    while (this.atAnyWord || this.at("{") || this.at("string") || this.at("=")) {
      if (this.atAnyWord || this.at("{")) children.push(this.at("{") ? this.#attributeValue() : this.#attribute());
      else this.next();
    }
    const isClosed = this.skip("/") || !this.at(">");
    if (!this.at(">")) this.fail();
    const end = this.at(">") ? this.end : this.previousEnd;
    return { type: isClosed ? "jsx_self_closing_element" : "jsx_opening_element", field: "", start, end, children };
  }

  #jsxName(): Syntax | undefined {
    if (!this.atAnyWord) return undefined;
    const { text } = this;
    while (this.end < this.limit && (text[this.end] === "-" || text[this.end] === ":")) {
      this.end = this.endOfWord(this.end + 1);
    }
    return this.members(this.leaf(this.at("this") ? "this" : "identifier"));
  }

  #attribute(): Syntax {
    const name = this.#jsxName()!;
    return this.node("jsx_attribute", name.start, this.skip("=") ? [name, this.#attributeValue()] : [name]);
  }

  #attributeValue(): Syntax {
    const { text, start } = this;
    if (this.at("string")) {
      // It has no escapes, and may span lines.
      const end = text.indexOf(text[start]!, start + 1) + 1;
      if (end > 0 && end <= this.limit) this.end = end;
      return this.leaf("string");
    }
    if (!this.at("{")) return this.at("<") ? this.nested(() => this.jsx()) : this.missing();
    const value = this.#jsxExpression(start);
    this.seek(value.end);
    return value;
  }
}
