/** Has anydoc read a text document or a presentation, and writes its model as Markdown. */

import {
  type Block,
  type Document,
  type Format,
  initSync,
  type Inline,
  type List,
  type Table,
  toDocument,
} from "@firecrawl/anydoc-wasm";
import wasm from "@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm" with { type: "bytes" };
import { messageOf } from "../../base/errors.ts";
import { ExtractError, passwordError } from "../extractor.ts";
import { merge, type Row, tableBlocks } from "../grid.ts";
import { markerOf } from "../list_markers.ts";
import {
  codeBlock,
  COMMENT_START,
  heading,
  image,
  joinBlocks,
  link,
  listItem,
  oneLine,
  paragraph,
  quote,
  struck,
} from "../markdown.ts";
import type { Inserts } from "./inserts.ts";
import { withChineseNumbers } from "./numbering.ts";

export interface WritingOptions {
  inserts?: Inserts;
  omitStruck?: boolean;
}

export function readModel(bytes: Uint8Array, format: Format): Document {
  initSync({ module: wasm });
  try {
    return toDocument(bytes, format);
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "encrypted") throw passwordError();
    if (code !== "resourceLimit") throw error;
    throw new ExtractError("too large", `it is too large to read (${messageOf(error)}). Split it.`);
  }
}

export class ModelWriter {
  readonly #document: Document;
  readonly #options: WritingOptions;
  readonly #noteNumbers: Map<string, number>;

  constructor(document: Document, options: WritingOptions = {}) {
    this.#document = document;
    this.#options = options;
    this.#noteNumbers = new Map(document.notes.map(({ id }, index) => [id, index + 1]));
  }

  /** The body, and then the footnotes and endnotes. */
  write(): string[] {
    const { blocks, notes } = this.#document;
    const noteLines = notes.map((note, index) => `[^${index + 1}]: ${oneLine(this.#text(note.blocks))}`);
    return [...this.#blocks(blocks), ...noteLines].filter(Boolean);
  }

  #blocks(blocks: Block[]): string[] {
    return blocks.flatMap((block): string | string[] => {
      switch (block.kind) {
        case "heading": {
          const [title, ...comments] = this.#inlines(block.content!).split(COMMENT_START);
          return [heading(block.level!, title!), paragraph(comments.join(""))];
        }
        case "paragraph": {
          const text = this.#inlines(block.content!);
          return this.#options.inserts?.find(text) ?? paragraph(text);
        }
        case "list":
          return this.#list(block.list!, (item) => this.#blocks(item));
        case "table":
          return this.#table(block.table!);
        case "blockQuote":
          return quote(this.#blocks(block.blocks!));
        case "codeBlock":
          return codeBlock(block.text!);
        default:
          return this.#text([block]);
      }
    });
  }

  /** Blocks as lines, for a place that can hold nothing else. */
  #text(blocks: Block[]): string {
    return blocks.map(({ kind, content, list, table, blocks: inner, text = "" }) => {
      if (content) {
        const line = this.#inlines(content);
        return this.#options.inserts?.find(line) ?? line;
      }
      if (list) return this.#list(list, (item) => [this.#text(item)]);
      if (table) {
        const cells = table.grid.map((row) => row.flatMap(({ cell }) => cell ? oneLine(this.#text(cell.blocks)) : []));
        return cells.map((row) => row.join(" ; ")).join("\n");
      }
      return inner ? this.#text(inner) : kind === "math" ? `$$${formula(text)}$$` : text;
    }).join("\n");
  }

  #list(list: List, write: (blocks: Block[]) => string[]): string {
    const items = list.items.map(({ blocks, markerLabel }, index) => {
      // An RTF label comes with question marks for its Chinese characters.
      const label = markerLabel?.includes("?") ? undefined : markerLabel?.trim();
      const marker = withChineseNumbers(label ?? markerOf(list.marker, list.start + index));
      const [first = "", ...rest] = write(blocks);
      if (/^(-|\d+[.)])$/.test(marker)) return listItem(marker, [first, ...rest]);
      // Markdown has no "(a)" or "第一条", and people cite items by them.
      return first || rest.length > 0 ? listItem("-", [`${marker} ${first}`, ...rest]) : "";
    });
    return items.filter(Boolean).join("\n");
  }

  #table({ grid }: Table): string {
    const cells = grid.flatMap((row) => row.flatMap(({ cell }) => cell ?? []));
    // A frame around part of the page.
    if (grid.every((row) => row.length === 1)) return joinBlocks(this.#blocks(cells.flatMap(({ blocks }) => blocks)));
    const rows = grid.map((row): Row => row.map(({ cell }) => cell && { text: this.#text(cell.blocks) }));
    for (const [top, row] of grid.entries()) {
      for (const [left, { cell }] of row.entries()) if (cell) merge(rows, top, left, cell.rowSpan, cell.colSpan);
    }
    return joinBlocks(tableBlocks(rows));
  }

  /** Bold and italic are left out: their marks would split words. Struck text is marked, since it no longer holds. */
  #inlines(inlines: Inline[]): string {
    let [text, struckText] = ["", ""];
    const endStruck = (): void => {
      if (!this.#options.omitStruck) text += struck(struckText);
      struckText = "";
    };
    for (const inline of inlines) {
      if (inline.style?.strike) struckText += this.#inline(inline);
      else {
        endStruck();
        text += this.#inline(inline);
      }
    }
    endStruck();
    return withChineseNumbers(text);
  }

  #inline(inline: Inline): string {
    switch (inline.kind) {
      case "link":
        return link(this.#inlines(inline.content!), inline.target!.value);
      case "image":
        return image(inline.alt ?? "");
      case "noteRef":
        return this.#noteNumbers.has(inline.noteId!) ? `[^${this.#noteNumbers.get(inline.noteId!)}]` : "";
      case "lineBreak":
        return "\n";
      case "math":
        return `$${formula(inline.text!)}$`;
      case "checkbox":
        return inline.checked ? "[x] " : "[ ] ";
      default:
        return inline.text ?? "";
    }
  }
}

/** LaTeX, without the commands that only set upright type. */
function formula(latex: string): string {
  return oneLine(latex.replace(/\\mathrm\{([^{}]*)\}/g, " $1 "));
}
