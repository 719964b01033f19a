/**
 * Spots the URLs that a script requests. Every project wraps its HTTP client differently, so this goes by the shape
 * of names and errs on the generous side: a URL counts only if a route matches it.
 */

import type { SourceText } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { stringContent } from "./imports.ts";

export interface HttpUse {
  method: string;
  /** "{}" stands for a part that varies, and "{=NAME}" for a constant. */
  path: string;
  line: number;
}

export type Requesting = { requests?: HttpUse[] };

const HTTP_CALLEE =
  /request|axios|http|ajax|fetch|service|api|client|download|upload|Action$|(^|\.)\$?(get|post|put|del|patch)\w*$/i;
const NAVIGATION = /router|navigate|redirect|reLaunch|switchTab/i;
const VERB = /^\$?(get|post|put|delete|patch)/i;
const METHOD = /^(get|post|put|delete|patch)$/i;
const URL_NAME = /urls?$|^action$/i;

export class RequestReader {
  readonly #source: SourceText;
  readonly #localText: (name: string) => string | undefined;
  /** Values that a call has accounted for, with a method that their own property would not know. */
  readonly #taken = new Set<Syntax>();

  /** `localText` gives a local variable's text, or undefined for a name that is not local. */
  constructor(source: SourceText, localText: (name: string) => string | undefined) {
    this.#source = source;
    this.#localText = localText;
  }

  /** An expression's text, in the notation of `HttpUse.path`. */
  textOf(node: Syntax | undefined): string {
    const source = this.#source;
    switch (node?.type) {
      case "string":
        return stringContent(source, node);
      case "string_fragment":
        return source.of(node);
      case "identifier":
      case "shorthand_property_identifier":
        return this.#localText(source.of(node)) ?? `{=${source.of(node)}}`;
      case "member_expression": {
        const [root] = /^[\w$]+(?=(\.[\w$]+)+$)/.exec(source.of(node)) ?? [];
        return root && this.#localText(root) === undefined ? `{=${source.of(node)}}` : "{}";
      }
      case "call_expression": {
        // `URL.replace(":id", id)` fills in a pattern, and a function that builds a URL has that URL as its value.
        const callee = field(node, "function");
        const fillsIn = /^(replace|replaceAll|format)$/.test(source.of(field(callee, "property")));
        return this.textOf(fillsIn ? field(callee, "object") : callee);
      }
      case "binary_expression":
      case "template_string":
      case "template_substitution":
      case "parenthesized_expression":
        return withoutComments(node).map((part) => this.textOf(part)).join("");
      default:
        return "{}";
    }
  }

  inCall(callee: string, given: readonly Syntax[]): HttpUse[] {
    const options = given.filter(({ type }) => type === "object");
    const url = given[0]?.type === "object" ? this.#property(given[0], "url") : given[0];
    if (!url) return [];
    const navigates = NAVIGATION.test(callee);
    if (!navigates && !HTTP_CALLEE.test(callee)) return [];
    this.#taken.add(url);
    if (navigates) return [];
    const stated = [
      ...options.flatMap((object) => [this.#property(object, "method"), this.#property(object, "type")]),
      ...given,
    ]
      .map((node) => node?.type === "string" ? stringContent(this.#source, node) : "")
      .find((text) => METHOD.test(text));
    const method = stated ?? VERB.exec(callee.slice(callee.lastIndexOf(".") + 1))?.[1] ?? "";
    return this.#requests(url, method.toUpperCase()).filter(({ path }) => /\/|\{=/.test(path));
  }

  /** Such as `url = "/order/list"`, or the table `url: { list: "/order/list" }` that a mixin requests from. */
  inAssignment(name: string, value: Syntax | undefined): HttpUse[] {
    if (!value || !URL_NAME.test(name) || this.#taken.has(value)) return [];
    const urls = value.type === "object" ? value.children.flatMap((pair) => field(pair, "value") ?? []) : [value];
    return urls.flatMap((url) => this.#requests(url, "")).filter(({ path }) => path.includes("/"));
  }

  #requests(url: Syntax, method: string): HttpUse[] {
    const choices = url.type === "ternary_expression" ? withoutComments(url).slice(1) : [url];
    return choices.map((choice) => ({ method, path: this.textOf(choice), line: this.#source.lineAt(choice.start) }));
  }

  #property(object: Syntax, key: string): Syntax | undefined {
    const pair = object.children.find((child) => keyOf(this.#source, child) === key);
    return field(pair, "value") ?? pair;
  }
}

/** The name of an object's or a class's member. */
export function keyOf(source: SourceText, member: Syntax): string {
  const key = field(member, "key") ?? field(member, "name") ?? (member.children.length === 0 ? member : undefined);
  return key?.type === "string" ? stringContent(source, key) : source.of(key);
}
