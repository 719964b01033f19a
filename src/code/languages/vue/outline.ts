/** Vue files: the scripts as in typescript.ts, and from the template its labels, handlers and child components. */

import type { Outline, OutlineSymbol } from "../../outline.ts";
import { ScriptReader } from "../script/reader.ts";
import { addText, moduleName, oneLine, type SourceText } from "../../parsing/source_text.ts";
import type { Requesting } from "../script/requests.ts";
import { scriptParser } from "../script/outline.ts";

const ATTRIBUTES = String.raw`((?:"[^"]*"|'[^']*'|[^<>"']){0,2000})`;
const BLOCK = new RegExp(
  String.raw`<!--[^]*?(?:-->|$)|<(script|style)\b${ATTRIBUTES}(?<!/)>([^]*?)(?:</\1\s*>|$)`,
  "g",
);
const MARKUP = new RegExp(
  String.raw`<!--([^]*?)(?:-->|$)|<(/?)([a-zA-Z][\w.-]*)${ATTRIBUTES}>|\{\{([^]*?)(?:\}\}|$)|([^<{]+)`,
  "g",
);
const ATTRIBUTE = /([^\s="']+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const EXPRESSION_TOKEN = /'([^']*)'|"([^"]*)"|`([^`]*)`|(?<![\w$.])([A-Za-z_$][\w$]*)(?:\.([\w$]+))?(\s*\()?/g;
const LABEL_ATTRIBUTE = /(label|title|placeholder|content|description|message|text|tip|alt)$/i;
const DIRECTIVE = /^(v-|[:@#])/;
const EVENT = /^(@|v-on:)/;
const HAN = /\p{Script=Han}/u;
/** An element with more labels is a form or a table, and they do not describe its handler. */
const MAX_HANDLER_LABELS = 3;

export async function outlineVue(source: SourceText, path: string): Promise<Outline> {
  const component = source.wholeFile("component", moduleName(path));
  const reader = new ScriptReader(source, component);
  for (const { 1: tag, 2: attributes = "", 3: code = "", index } of source.text.matchAll(BLOCK)) {
    if (tag !== "script") continue;
    const start = index + "<script>".length + attributes.length;
    const parse = await scriptParser(/\blang\s*=\s*["']?(\w+)/.exec(attributes)?.[1] ?? "js");
    reader.readProgram(parse(source, { start, end: start + code.length }));
  }
  const template = source.text.replace(BLOCK, (block, tag) => tag ? " ".repeat(block.length) : block);
  component.doc = /^\s*<!--([^]*?)-->/.exec(template)?.[1]?.trim() ?? "";
  new TemplateReader(source, reader.symbols).read(template);
  return reader.finish();
}

interface OpenElement {
  tag: string;
  handlers: string[];
  /** How many labels came before it. */
  firstLabel: number;
}

class TemplateReader {
  readonly #source: SourceText;
  readonly #component: OutlineSymbol;
  readonly #functions: Map<string, OutlineSymbol>;
  readonly #labels: string[] = [];
  readonly #tags = new Set<string>();
  readonly #open: OpenElement[] = [];

  constructor(source: SourceText, [component, ...members]: OutlineSymbol[]) {
    this.#source = source;
    this.#component = component!;
    this.#functions = new Map(members.map((member) => [member.name, member]));
  }

  read(template: string): void {
    for (const match of template.matchAll(MARKUP)) {
      const [, comment, closes, tag, attributes = "", expression, text] = match;
      if (comment) addText(this.#component, "comments", comment.trim());
      else if (expression) this.#expression(expression, match.index);
      else if (text) this.#label(text.trim());
      else if (tag && !closes) this.#element(tag, attributes, match.index);
      if (tag && (closes || attributes.endsWith("/"))) this.#close(tag);
    }
    for (const label of new Set(this.#labels)) addText(this.#component, "labels", label);
  }

  #label(text: string): void {
    if (text && /\p{L}/u.test(text)) this.#labels.push(oneLine(text.replace(/&\w+;/g, " ")));
  }

  #element(tag: string, attributes: string, start: number): void {
    const element: OpenElement = { tag, handlers: [], firstLabel: this.#labels.length };
    this.#open.push(element);
    const line = this.#source.lineAt(start);
    if (!this.#tags.has(tag)) this.#render(tag, line);
    for (const { 1: key = "", 2: double, 3: single, index } of attributes.matchAll(ATTRIBUTE)) {
      const value = double ?? single ?? "";
      if (DIRECTIVE.test(key)) {
        const names = this.#expression(value, start + 1 + tag.length + index);
        if (EVENT.test(key)) element.handlers.push(...names);
      } else if (key === "action") {
        ((this.#component as Requesting).requests ??= []).push({ method: "", path: value, line });
      } else if (LABEL_ATTRIBUTE.test(key) || HAN.test(value)) this.#label(value);
    }
  }

  #render(tag: string, line: number): void {
    this.#tags.add(tag);
    const camel = tag.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
    for (const name of [camel, camel[0]!.toUpperCase() + camel.slice(1)]) {
      if (name !== tag || name !== name.toLowerCase()) {
        (this.#component.uses ??= []).push({ form: "render", name, line });
      }
    }
  }

  #close(tag: string): void {
    const depth = this.#open.findLastIndex((element) => element.tag === tag);
    const [element] = depth < 0 ? [] : this.#open.splice(depth);
    if (!element || this.#labels.length - element.firstLabel > MAX_HANDLER_LABELS) return;
    for (const handler of element.handlers.flatMap((name) => this.#functions.get(name) ?? [])) {
      for (const label of this.#labels.slice(element.firstLabel)) {
        if (!handler.labels?.includes(label)) addText(handler, "labels", label);
      }
    }
  }

  /** Returns the names that it uses. */
  #expression(code: string, start: number): string[] {
    const names: string[] = [];
    const line = this.#source.lineAt(start);
    for (const [, single, double, template, name, member, bracket] of code.matchAll(EXPRESSION_TOKEN)) {
      const literal = single ?? double ?? template ?? "";
      if (HAN.test(literal)) this.#label(literal);
      if (!name) continue;
      names.push(name);
      const form = bracket ? "call" : "read";
      (this.#component.uses ??= []).push(member ? { form, name: member, line, on: name } : { form, name, line });
    }
    return names;
  }
}
