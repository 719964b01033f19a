/** The visible text of HTML, as Markdown blocks. */

import { DomUtils, ElementType, type parseDocument } from "htmlparser2";
import { parse } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { merge, type Row, tableBlocks } from "./grid.ts";
import { checkLimit } from "./limits.ts";
import { countedLetters, type MarkerKind, markerOf } from "./list_markers.ts";
import { codeBlock, heading, image, joinBlocks, link, listItem, paragraph, quote, struck } from "./markdown.ts";

export type Node = ReturnType<typeof parseDocument>["children"][number];
export type Element = Extract<Node, { attribs: unknown }>;

const names = (list: string): Set<string> => new Set(list.split(" "));

const UNSEEN = names("script style title template noscript iframe noembed noframes datalist xml annotation rp desc");
const BLOCKS = names(
  "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure " +
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section summary table td text th " +
    "tr ul",
);
const ROW_GROUPS = names("thead tbody tfoot");
/** Style sheets put space around these, where the markup has none. */
const SET_APART = names("a button kbd label");
/** A table that holds one of these lays out a page. */
const PAGE_PARTS = /^(table|h[1-3])$/;
/** Tags that are never closed nest without end. Below this depth only their text is taken. */
const DEEPEST = 400;
const WIDEST_SPAN = 1_000;
/** By a list's `type`, or by its `list-style-type`. */
const MARKER_KINDS = new Map(
  Object.entries({
    decimal: "1 decimal",
    lowerAlpha: "a lower-alpha lower-latin",
    upperAlpha: "A upper-alpha upper-latin",
    lowerRoman: "i lower-roman",
    upperRoman: "I upper-roman",
  }).flatMap(([kind, names]) => names.split(" ").map((name) => [name, kind as MarkerKind])),
);

const isElement = (node: Node): node is Element => ElementType.isTag(node);

/** A section that is hidden until its tab is clicked is still read. Only a hidden phrase is not. */
function isUnseen({ name, attribs }: Element): boolean {
  const isHidden = "hidden" in attribs || /display\s*:\s*none/i.test(attribs.style ?? "");
  return UNSEEN.has(name) || (isHidden && !BLOCKS.has(name));
}

class BlockWriter {
  readonly blocks: string[] = [];
  /** Inside a table cell or a heading there is no outline, only lines. */
  readonly #isPlain: boolean;
  #depth: number;
  /** The pieces of the paragraph that is being written. */
  #line: string[] = [];

  constructor(nodes: Node[], isPlain: boolean, depth: number) {
    this.#isPlain = isPlain;
    this.#depth = depth;
    for (const node of nodes) this.#write(node);
    this.#endParagraph();
  }

  #write(node: Node): void {
    if (node.type === ElementType.Text) this.#line.push(node.data.replace(/\s+/g, " "));
    if (!isElement(node) || isUnseen(node)) return;
    if (this.#depth > DEEPEST) {
      const texts = DomUtils.filter((inner) => inner.type === ElementType.Text, node);
      const seen = texts.filter(({ parent }) => !isUnseen(parent as Element));
      this.#line.push(seen.map(DomUtils.textContent).join(" "));
      return;
    }
    this.#depth++;
    if (BLOCKS.has(node.name)) {
      this.#endParagraph();
      this.#writeBlock(node);
      this.#endParagraph();
    } else this.#writeInline(node);
    this.#depth--;
  }

  #writeInline({ name, attribs, children, prev }: Element): void {
    if (SET_APART.has(name) && prev && isElement(prev)) this.#line.push(" ");
    const [line, start] = [this.#line, this.#line.length];
    const isWrapped = /^(a|s|del|strike|sup)$/.test(name);
    if (name === "br") this.#line.push("\n");
    else if (name === "img") this.#line.push(image(attribs.alt ?? ""));
    else if (name === "input" && /^(checkbox|radio)$/i.test(attribs.type ?? "")) {
      this.#line.push("checked" in attribs ? "[x] " : "[ ] ");
    }
    for (const child of children) this.#write(child);
    if (!isWrapped || this.#line !== line) return;
    const text = line.splice(start).join("");
    // 10² is not 102.
    if (name === "sup") line.push(/^\w/.test(text) ? `^${text}` : text);
    else line.push(name === "a" ? link(text, attribs.href ?? "") : struck(text));
  }

  #writeBlock(element: Element): void {
    const { name, children } = element;
    if (name === "pre") this.blocks.push(this.#isPlain ? verbatim(element) : codeBlock(verbatim(element)));
    else if (name === "table" && !this.#isPlain && !isLayout(element)) this.#writeTable(element);
    else if (name === "tr" && this.#isPlain) {
      this.#line.push(cellsOf(element).map((cell) => this.#text(cell)).join(" ; "));
    } else if (/^h\d$/.test(name) && !this.#isPlain) this.blocks.push(heading(Number(name[1]), this.#text(element)));
    else if (name === "blockquote" && !this.#isPlain) this.blocks.push(quote(this.#inner(children)));
    else if (name === "ul" || name === "ol") this.#writeList(element);
    else for (const child of children) this.#write(child);
  }

  #writeList(list: Element): void {
    const { name, attribs, children } = list;
    const numberIn = (text = ""): number | undefined => /^\s*-?\d+/.test(text) ? Number.parseInt(text) : undefined;
    const isItem = (node: Node): node is Element => isElement(node) && node.name === "li";
    const kind = markerKindOf(list) ?? (name === "ol" ? "decimal" : "bullet");
    const step = "reversed" in attribs ? -1 : 1;
    let next = numberIn(attribs.start) ?? (step > 0 ? 1 : children.filter(isItem).length);
    const items = children.map((child) => {
      if (!isItem(child)) return this.#inner([child]).filter(Boolean).join("\n");
      const number = numberIn(child.attribs.value) ?? next;
      next = number + step;
      return listItem(markerOf(markerKindOf(child) ?? kind, number, countedLetters), this.#inner(child.children));
    });
    this.blocks.push(items.filter(Boolean).join("\n"));
  }

  #writeTable(table: Element): void {
    const rowElements: Element[] = [];
    const sort = (node: Node): void => {
      if (isElement(node) && node.name === "tr") rowElements.push(node);
      else if (isElement(node) && ROW_GROUPS.has(node.name)) node.children.forEach(sort);
      // The caption.
      else this.#write(node);
    };
    table.children.forEach(sort);
    this.#endParagraph();
    const rows = rowElements.map((): Row => []);
    let cells = 0;
    for (const [top, row] of rowElements.entries()) {
      let left = 0;
      for (const cell of cellsOf(row)) {
        while (rows[top]![left]) left++;
        const span = (name: string): number => Math.max(Number.parseInt(cell.attribs[name] ?? "") || 1, 1);
        const [height, width] = [Math.min(span("rowspan"), rows.length), Math.min(span("colspan"), WIDEST_SPAN)];
        checkLimit("cells", cells += height * width);
        rows[top]![left] = { text: this.#text(cell) };
        merge(rows, top, left, height, width);
      }
    }
    this.blocks.push(joinBlocks(tableBlocks(rows)));
  }

  #inner(nodes: Node[]): string[] {
    return new BlockWriter(nodes, this.#isPlain, this.#depth).blocks;
  }

  #text({ children }: Element): string {
    return new BlockWriter(children, true, this.#depth + 1).blocks.join("\n");
  }

  #endParagraph(): void {
    const text = this.#line.join("").trim();
    if (text !== "") this.blocks.push(this.#isPlain ? text : paragraph(text));
    this.#line = [];
  }
}

function markerKindOf({ attribs: { style = "", type = "" } }: Element): MarkerKind | undefined {
  const styled = /list-style(?:-type)?\s*:\s*([\w-]+)/i.exec(style)?.[1]?.toLowerCase();
  return MARKER_KINDS.get(styled ?? type);
}

function isLayout(table: Element): boolean {
  if (table.attribs.role === "presentation") return true;
  const hasHeader = DomUtils.findOne(({ name }) => name === "th" || name === "td", table.children)?.name === "th";
  return !hasHeader && DomUtils.findOne(({ name }) => PAGE_PARTS.test(name), table.children) !== null;
}

function cellsOf(row: Element): Element[] {
  return row.children.filter(isElement).filter(({ name }) => name === "td" || name === "th");
}

function verbatim(node: Node): string {
  if (!isElement(node)) return node.type === ElementType.Text ? node.data : "";
  if (node.name === "br") return "\n";
  const text = isUnseen(node) ? "" : node.children.map(verbatim).join("");
  return BLOCKS.has(node.name) && !text.endsWith("\n") ? `${text}\n` : text;
}

/** As a browser does, which matters where end tags are left out. XHTML's `<script/>` would swallow the rest. */
export function parseHtml(html: string): Node[] {
  const closed = html.replace(/<(script|style|title|textarea|iframe)\b[^<>]*\/>/gi, "$&</$1>");
  return parse(closed, { treeAdapter: adapter }).children as Node[];
}

export function htmlBlocks(nodes: Node[]): string[] {
  return new BlockWriter(nodes, false, 0).blocks.filter(Boolean);
}
