/** The ZIP file of an Office or OpenDocument file, without its pictures. */

import { unzipSync, zipSync } from "fflate";
import { DomUtils, ElementType, parseDocument } from "htmlparser2";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { posix } from "node:path";
import type { Element, Node } from "../html_blocks.ts";
import { checkLimit } from "../limits.ts";

export interface Relationship {
  id: string;
  /** The last word of the type's URI, such as "header". */
  type: string;
  /** The part's name in the package. */
  target: string;
}

/** Excel's binary format keeps its sheets in `.bin` parts. */
const READ_PARTS = /\.(xml|rels|vml|x?html?|mht|mhtml)$|^mimetype$|^xl\/(worksheets\/)?[^/]+\.bin$/i;

export class Package {
  readonly #parts = new Map<string, Uint8Array>();

  /** Sizes are checked before anything is unpacked, and no part unpacks to more than its stated size. */
  constructor(bytes: Uint8Array) {
    let [count, size] = [0, 0];
    unzipSync(bytes, {
      filter({ name, originalSize }): boolean {
        checkLimit("parts", ++count);
        if (READ_PARTS.test(slashed(name))) checkLimit("unpackedBytes", size += originalSize);
        return false;
      },
    });
    const parts = unzipSync(bytes, { filter: ({ name }) => READ_PARTS.test(slashed(name)) });
    for (const [name, content] of Object.entries(parts)) this.#parts.set(slashed(name), content);
  }

  get names(): string[] {
    return [...this.#parts.keys()];
  }

  /** Empty for a part that is missing. */
  bytes(name: string): Uint8Array {
    return this.#parts.get(name) ?? new Uint8Array();
  }

  text(name: string): string {
    return legacyHookDecode(this.bytes(name), "utf-8");
  }

  xml(name: string): Node[] {
    return parseXml(this.text(name));
  }

  edit(name: string, change: (xml: string) => string): void {
    if (!this.#parts.has(name)) return;
    // The declaration could name an encoding other than the one written here.
    this.#parts.set(name, new TextEncoder().encode(change(this.text(name).replace(/^<\?xml [^>]*>/, ""))));
  }

  /** Those of a part, or with "" of the package itself. */
  relationships(name: string): Relationship[] {
    const folder = posix.dirname(name);
    const list = this.xml(posix.join(folder, "_rels", `${posix.basename(name)}.rels`));
    return findAll(list, "Relationship").map(({ attribs: { Id = "", Type = "", Target = "" } }) => ({
      id: Id,
      type: posix.basename(Type),
      target: posix.join(Target.startsWith("/") ? "/" : `/${folder}`, Target).slice(1),
    }));
  }

  /** The parts of these types that a part refers to. */
  related(name: string, ...types: string[]): string[] {
    return this.relationships(name).filter(({ type }) => types.includes(type)).map(({ target }) => target);
  }

  /** Each `element` in a part, in order, with the part that it refers to. */
  listed(name: string, element: string): { element: Element; target: string }[] {
    const targets = new Map(this.relationships(name).map(({ id, target }) => [id, target]));
    return findAll(this.xml(name), element).map((element) => {
      const [, id = ""] = Object.entries(element.attribs).find(([key]) => key.endsWith(":id")) ?? [];
      return { element, target: targets.get(id) ?? "" };
    });
  }

  /** Not compressed, for a library to read at once. */
  toBytes(): Uint8Array {
    return zipSync(Object.fromEntries(this.#parts), { level: 0 });
  }
}

/** Some writers on Windows use backslashes. */
function slashed(name: string): string {
  return name.replaceAll("\\", "/");
}

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

export function parseXml(text: string): Node[] {
  return parseDocument(text, { xmlMode: true }).children;
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Empty for what is not an element. */
function localName(node: Node): string {
  return node.type === ElementType.Tag ? withoutPrefix(node.name) : "";
}

export function attribute(element: Element | undefined, name: string): string {
  return Object.entries(element?.attribs ?? {}).find(([key]) => withoutPrefix(key) === name)?.[1] ?? "";
}

/** At any depth, by local name. */
export function findAll(nodes: Node[] | Element | undefined, name: string): Element[] {
  const within = Array.isArray(nodes) ? nodes : nodes?.children ?? [];
  return DomUtils.findAll((element) => localName(element) === name, within);
}

export function child(parent: Element | undefined, name: string): Element | undefined {
  return parent?.children.find((node) => localName(node) === name) as Element | undefined;
}

/** The text of Word's or a drawing's paragraphs, a line for each. A shape's copy for older programs is left out. */
export function runText(nodes: Node[]): string {
  return nodes.map((node) => {
    const name = localName(node);
    if (name === "t") return DomUtils.textContent(node);
    if (name === "tab" || name === "br") return " ";
    if (["", "Fallback", "del", "moveFrom"].includes(name)) return "";
    return runText((node as Element).children) + (name === "p" ? "\n" : "");
  }).join("");
}
