/** Reads a script's expressions for calls, references, requests and strings. Declarations are read in reader.ts. */

import type { Import, OutlineSymbol, Use } from "../../outline.ts";
import { addText, commentText, type SourceText } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { loadedModule, stringContent } from "./imports.ts";
import { type HttpUse, type Requesting, RequestReader } from "./requests.ts";

export interface Local {
  name: string;
  /** The dotted name that it stands for, as "useCart" in `const cart = useCart()`, or "" if unknown. */
  alias: string;
  /** Its value in the notation of `HttpUse.path`. */
  text: string;
}

/** Stands for the Vuex store as a receiver. */
export const STORE = "$store";

const WRAPPERS = /^(await|parenthesized|as|satisfies|non_null)_expression$/;

export function unwrapped(node: Syntax | undefined): Syntax | undefined {
  return node && WRAPPERS.test(node.type) ? unwrapped(withoutComments(node)[0]) : node;
}

export abstract class ExpressionReader {
  protected readonly source: SourceText;
  protected readonly imports: Import[] = [];
  /** The variables in scope that are not symbols, innermost last. */
  protected readonly locals: Local[] = [];
  protected readonly requests: RequestReader;

  constructor(source: SourceText) {
    this.source = source;
    this.requests = new RequestReader(source, (name) => this.#local(name)?.text);
  }

  /** `declares` says whether the functions of an object in `node` are symbols of their own. */
  protected abstract read(node: Syntax | undefined, owner: OutlineSymbol, declares?: boolean): void;

  protected readExpression(node: Syntax, owner: OutlineSymbol, declares: boolean): void {
    const source = this.source;
    switch (node.type) {
      case "comment":
        return addText(owner, "comments", commentText(source.of(node)));
      case "string":
        return addText(owner, "strings", stringContent(source, node));
      case "string_fragment":
      case "jsx_text":
        return addText(owner, "strings", source.of(node).trim());
      case "identifier":
      case "shorthand_property_identifier":
      case "member_expression":
        return this.#use("read", node, owner);
      case "call_expression":
        return this.#call(node, owner, declares);
      case "new_expression":
        this.#use("new", field(node, "constructor"), owner);
        return this.read(field(node, "arguments"), owner, declares);
      case "jsx_opening_element":
      case "jsx_self_closing_element":
        this.#use("render", field(node, "name"), owner);
        break;
      case "jsx_closing_element":
        return;
      case "assignment_expression":
        this.addRequests(owner, this.requests.inAssignment(source.of(field(node, "left")), field(node, "right")));
    }
    for (const child of node.children) {
      if (child.field !== "name") this.read(child, owner, declares && node.type !== "array");
    }
  }

  protected addRequests(owner: OutlineSymbol, requests: HttpUse[]): void {
    for (const request of requests) ((owner as Requesting).requests ??= []).push(request);
  }

  /** The dotted name that an expression stands for, or "". What a factory returns goes by the factory's name. */
  protected aliasOf(expression: Syntax | undefined): string {
    const node = unwrapped(expression);
    switch (node?.type) {
      case "this":
        return "this";
      case "identifier":
      case "shorthand_property_identifier":
        return this.#local(this.source.of(node))?.alias ?? this.source.of(node);
      case "member_expression": {
        const object = this.aliasOf(field(node, "object"));
        return object && `${object}.${this.source.of(field(node, "property"))}`;
      }
      case "new_expression":
        return this.aliasOf(field(node, "constructor"));
      case "call_expression": {
        const callee = this.aliasOf(field(node, "function"));
        return /^(use|create)[A-Z]\w*$/.test(callee) ? callee : "";
      }
      default:
        return "";
    }
  }

  #local(name: string): Local | undefined {
    return this.locals.findLast((local) => local.name === name);
  }

  #use(form: Use["form"], expression: Syntax | undefined, owner: OutlineSymbol): void {
    const node = unwrapped(expression);
    if (!node) return;
    let innermost: Syntax | undefined = node;
    while (innermost?.type === "member_expression") innermost = unwrapped(field(innermost, "object"));
    if (!innermost?.type.endsWith("identifier")) this.read(innermost, owner);
    const path = this.aliasOf(node);
    const dot = path.lastIndexOf(".");
    const line = this.source.lineAt(node.end - 1);
    const use: Use = path
      ? { form, name: path.slice(dot + 1), line, on: dot < 0 ? undefined : path.slice(0, dot) }
      : { form, name: this.source.of(field(node, "property")), line, on: "" };
    if (path || (form === "call" && use.name)) (owner.uses ??= []).push(use);
  }

  #call(node: Syntax, owner: OutlineSymbol, declares: boolean): void {
    const source = this.source;
    const line = source.lineAt(node.start);
    const from = loadedModule(source, node);
    if (from) {
      const local = `import(${this.imports.length})`;
      this.imports.push({ local, from, name: "default" });
      (owner.uses ??= []).push({ form: "render", name: local, line });
      return;
    }
    const callee = field(node, "function");
    const given = withoutComments(field(node, "arguments"));
    const name = this.aliasOf(callee) || source.of(field(callee, "property"));
    this.#use("call", callee, owner);
    this.addRequests(owner, this.requests.inCall(name, given));
    if (/(^|\.)dispatch$/.test(name) && given[0]?.type === "string") {
      (owner.uses ??= []).push({ form: "call", name: stringContent(source, given[0]), line, on: STORE });
    }
    this.read(field(node, "arguments"), owner, declares);
  }
}
