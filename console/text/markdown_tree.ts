/** Parses Markdown, and the HTML in it, to a tree that holds only harmless tags. No step makes an HTML string. */

import { Parser } from "htmlparser2";
import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { readMark } from "../../src/extractors/marks.ts";
import type { Range } from "./marks.ts";

export type Node = string | Element;

export interface Element {
  /** An HTML tag, "" for none, or one of ours: "fence", "mention", "place", "task". */
  tag: string;
  /** As written. Whoever draws the element takes only those that it knows. */
  attributes: Record<string, string | undefined>;
  children: Node[];
  lines?: Range;
}

const parser = new MarkdownIt({ html: true, linkify: true }).use(cjkFriendly);

const HTML_TAGS = new Set(
  ("a b blockquote br caption center code dd del details div dl dt em font h1 h2 h3 h4 h5 h6 hr i img ins kbd li " +
    "mark ol p picture pre s small span strong sub summary sup table tbody td tfoot th thead tr u ul").split(" "),
);
/** These give their content alone. */
const UNWRAPPED_TAGS = new Set(["font", "picture"]);
const DEEPEST = 200;
const TASK = /^\[([ xX])\] /;

export function parseMarkdown(text: string): Element {
  const builder = new TreeBuilder();
  builder.add(parser.parse(text, {}));
  return builder.root;
}

export function plainText(node: Node): string {
  return typeof node === "string" ? node : node.children.map(plainText).join("");
}

export function* elementsIn({ children }: Element): Generator<Element> {
  for (const child of children) {
    if (typeof child === "string") continue;
    yield child;
    yield* elementsIn(child);
  }
}

/** HTML may open in one token and close in a later one, so it shares its stack with Markdown. */
class TreeBuilder {
  readonly root: Element = { tag: "", attributes: {}, children: [] };
  readonly #open: { element: Element; htmlTag?: string }[] = [{ element: this.root }];
  #htmlLines: Range | undefined;
  readonly #html = new Parser({
    onopentag: (tag, attributes) => {
      if (this.#open.length > DEEPEST) return;
      const isShown = HTML_TAGS.has(tag) && !UNWRAPPED_TAGS.has(tag);
      const element: Element = { tag: isShown ? tag : "", attributes, children: [], lines: this.#htmlLines };
      if (tag !== "script" && tag !== "style") this.#append(element);
      this.#open.push({ element, htmlTag: tag });
    },
    onclosetag: (tag) => {
      const index = this.#open.findLastIndex(({ htmlTag }) => htmlTag === tag || !htmlTag);
      if (this.#open[index]!.htmlTag) this.#open.length = index;
    },
    ontext: (text) => this.#append(text),
  });

  add(tokens: Token[]): void {
    for (const token of tokens) {
      const lines: Range | undefined = token.map ? [token.map[0] + 1, token.map[1]] : undefined;
      if (token.nesting === 1) {
        const attributes = Object.fromEntries((token.attrs ?? []).map(([name, value]) => [name, String(value)]));
        const element = { tag: token.hidden ? "" : token.tag, attributes, children: [], lines };
        this.#append(element);
        this.#open.push({ element });
      } else if (token.nesting === -1) this.#open.length = this.#open.findLastIndex(({ htmlTag }) => !htmlTag);
      else this.#addLeaf(token, lines);
    }
  }

  #append(node: Node): void {
    const { element } = this.#open.at(-1)!;
    // Whatever lies in HTML that spans several blocks is on that element's lines.
    if (typeof node !== "string" && node.lines) {
      for (const { element, htmlTag } of this.#open) {
        if (htmlTag && element.lines) element.lines = [element.lines[0], node.lines[1]];
      }
    }
    element.children.push(node);
  }

  #addLeaf(token: Token, lines: Range | undefined): void {
    const { type, content } = token;
    const leaf = (tag: string, attributes = {}, ...children: Node[]): void =>
      this.#append({ tag, attributes, children, lines });
    switch (type) {
      case "inline": {
        const [first] = token.children ?? [];
        const isItemStart = this.#open.at(-2)?.element.tag === "li" && this.#open.at(-2)!.element.children.length === 1;
        const task = isItemStart && first?.type === "text" && TASK.exec(first.content);
        if (task) {
          this.#append({ tag: "task", attributes: { state: task[1] }, children: [] });
          first.content = first.content.slice(task[0].length);
        }
        return this.add(token.children ?? []);
      }
      case "softbreak":
        return this.#append("\n");
      case "hardbreak":
      case "hr":
        return leaf(token.tag);
      case "code_inline":
        return leaf("mention", {}, content);
      case "fence":
      case "code_block":
        return leaf("fence", { language: token.info.trim().split(/\s/)[0] }, content.replace(/\n$/, ""));
      case "image":
        return leaf("img", { src: token.attrGet("src"), alt: content });
      case "html_block":
      case "html_inline": {
        if (readMark(content.split("\n", 1)[0]!)) return leaf("place", { mark: content.split("\n", 1)[0] });
        const tag = /^\s*<\/?([\w:-]+)/.exec(content)?.[1]?.toLowerCase();
        // `List<Order>`, or a pasted piece of XML, is meant to be read.
        if (!HTML_TAGS.has(tag ?? "") && !/^\s*<!--/.test(content)) {
          return lines ? leaf("fence", { language: "xml" }, content.trimEnd()) : this.#append(content);
        }
        this.#htmlLines = lines;
        return this.#html.write(content);
      }
      default:
        return this.#append(content);
    }
  }
}
