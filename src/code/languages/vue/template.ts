/** Reads a Vue template for its expressions, child components, refs and labels. */

import type { ElementNode, ExpressionNode, TemplateChildNode } from "@vue/compiler-dom";
import { has, type OutlineSymbol, type Value } from "../../outline.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { ADDRESS_ATTRIBUTE, handlerIn } from "../script/jsx.ts";
import { camelCase, pascalCase, REFS } from "../script/names.ts";
import { parseEmbedded } from "../script/parser.ts";
import type { ScriptReader } from "../script/reader.ts";

/** The compiler's numbers for its kinds of node and tag, which the browser build does not export. */
export const NODE = { element: 1, text: 2, comment: 3, interpolation: 5, attribute: 6 } as const;
const COMPONENT_TAG = 1;
const MAX_DEPTH = 200;

export class TemplateReader {
  readonly #reader: ScriptReader;
  /** Without `<script setup>`, a template sees the members of `this`, and not the script's own names. */
  readonly #hasImplicitThis: boolean;
  readonly #dialect: string;
  readonly #imported: Set<string>;
  readonly #tags = new Map<string, number>();
  readonly #refs: [string, Value][] = [];

  constructor(reader: ScriptReader, hasImplicitThis: boolean, dialect: string) {
    this.#reader = reader;
    this.#hasImplicitThis = hasImplicitThis;
    this.#dialect = dialect;
    this.#imported = new Set(reader.imports.map(({ local }) => local));
  }

  read(nodes: readonly TemplateChildNode[]): void {
    const reader = this.#reader;
    reader.markup = { hasImplicitThis: this.#hasImplicitThis };
    this.#children(nodes, 0);
    if (this.#refs.length > 0) reader.recorder.local(REFS, { entries: this.#refs });
  }

  #children(nodes: readonly TemplateChildNode[], depth: number): void {
    const { recorder, labels, root } = this.#reader;
    for (const node of nodes) {
      if (node.type === NODE.text) labels.add(root, node.content);
      else if (node.type === NODE.comment) recorder.comment(node.content.trim());
      else if (node.type === NODE.interpolation) this.#reader.read(this.#parse(node.content));
      else if (node.type === NODE.element && depth <= MAX_DEPTH) recorder.block(() => this.#element(node, depth));
    }
  }

  #parse(code: ExpressionNode | undefined, isHandler = false): Syntax | undefined {
    const span = code && { start: code.loc.start.offset, end: code.loc.end.offset };
    return span && parseEmbedded(this.#reader.source.text, span, this.#dialect, isHandler);
  }

  #element(element: ElementNode, depth: number): void {
    const reader = this.#reader;
    const { recorder, labels, root } = reader;
    const firstLabel = labels.position;
    const handlers: OutlineSymbol[] = [];
    const addresses: [string, Value][] = [];
    const tag = element.tagType === COMPONENT_TAG ? this.#render(element) : undefined;
    for (const prop of element.props) this.#bindVariables(prop);
    for (const prop of element.props) {
      if (prop.type === NODE.attribute) {
        const text = prop.value?.content ?? "";
        if (prop.name === "ref" && tag !== undefined) this.#ref(text, tag);
        else if (ADDRESS_ATTRIBUTE.test(prop.name)) addresses.push([prop.name, text]);
        else labels.addIfVisible(root, text, prop.name);
      } else if (prop.name !== "for" && prop.name !== "slot") {
        const code = this.#parse(prop.exp, prop.name === "on");
        const [value, key] = [reader.read(code), prop.arg?.loc.source ?? ""];
        if (prop.name === "on") handlers.push(...handlerIn(reader, code));
        else if (ADDRESS_ATTRIBUTE.test(key)) addresses.push([key, value]);
      }
    }
    if (addresses.length > 0) {
      recorder.useAt(recorder.use("render", element.tag, element.loc.start.offset, null)).named = addresses;
    }
    this.#children(element.children, depth + 1);
    labels.describe(handlers, firstLabel);
  }

  /** The variables of `v-for` and of a slot. */
  #bindVariables(prop: ElementNode["props"][number]): void {
    let [pattern, first]: [string | undefined, Value] = [undefined, null];
    if (prop.type === NODE.attribute) pattern = /^(slot-)?scope$/.test(prop.name) ? prop.value?.content : undefined;
    else if (prop.name === "slot") pattern = prop.exp?.loc.source;
    else if (prop.forParseResult) {
      const { source, value, key, index } = prop.forParseResult;
      pattern = [value, key, index].map((part) => part?.loc.source ?? "").join();
      const items = this.#reader.read(this.#parse(source));
      if (/^[\p{L}_$]/u.test(pattern)) first = { elementOf: items };
    }
    pattern?.match(/[\p{L}_$][\p{L}\d_$]*/gu)?.forEach((name, at) =>
      this.#reader.recorder.bind(name, at ? null : first)
    );
  }

  /** The first use of a tag stands for all. */
  #render({ tag, loc }: ElementNode): number {
    const { recorder, declared } = this.#reader;
    return this.#tags.getOrInsertComputed(tag, () => {
      const at = loc.start.offset;
      if (this.#hasImplicitThis) return recorder.use("render", pascalCase(tag), at, recorder.self);
      const camel = camelCase(tag);
      const isCamel = this.#imported.has(camel) ||
        (declared.get(camel)?.kind === "variable" && !this.#imported.has(pascalCase(tag)));
      return recorder.use("render", isCamel ? camel : pascalCase(tag), at);
    });
  }

  /** In `<script setup>`, the variable with the ref's name holds the child component. */
  #ref(name: string, tag: number): void {
    const { recorder, root } = this.#reader;
    // The ref only leads to the component's members, and is no second rendering of it.
    const instance = { anyOf: [tag] };
    this.#refs.push([name, instance]);
    const variable = recorder.lookUp(name);
    if (has(variable, "local")) Object.assign(root.locals![variable.local]!, { value: instance, type: undefined });
  }
}
