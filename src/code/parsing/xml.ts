/** XML as a tree whose nodes know their place in the text. */

import { Parser } from "htmlparser2";
import type { Span } from "./source_text.ts";

export interface XmlText extends Span {
  kind: "text" | "comment";
  text: string;
}

export interface XmlElement extends Span {
  kind: "element";
  /** With its prefix, such as "task:scheduled". */
  name: string;
  attributes: Record<string, string | undefined>;
  /** Where its opening tag ends. */
  contentStart: number;
  children: XmlNode[];
}

export type XmlNode = XmlElement | XmlText;

/** Reading stops at a deeper element, so that a walk cannot overflow the stack. */
const MAX_DEPTH = 100;

export function parseXml(text: string): XmlNode[] {
  const roots: XmlNode[] = [];
  const open: XmlElement[] = [];
  const siblings = (): XmlNode[] => open.at(-1)?.children ?? roots;
  const span = (): Span => ({ start: parser.startIndex, end: Math.min(text.length, parser.endIndex + 1) });
  const parser: Parser = new Parser({
    onopentag(name, attributes): void {
      const element: XmlElement = {
        kind: "element",
        name,
        attributes,
        ...span(),
        contentStart: span().end,
        children: [],
      };
      siblings().push(element);
      if (open.push(element) > MAX_DEPTH) parser.pause();
    },
    onclosetag(): void {
      const element = open.pop();
      if (element) element.end = Math.max(element.end, span().end);
    },
    ontext: (text) => siblings().push({ kind: "text", text, ...span() }),
    oncomment: (text) => siblings().push({ kind: "comment", text: text.trim(), ...span() }),
  }, { xmlMode: true });
  parser.end(text);
  return roots;
}

export function isElement(node: XmlNode): node is XmlElement {
  return node.kind === "element";
}

/** The nodes and all that is inside them, in the order of the text. */
export function* descendants(nodes: readonly XmlNode[]): Generator<XmlNode> {
  for (const node of nodes) {
    yield node;
    if (isElement(node)) yield* descendants(node.children);
  }
}
