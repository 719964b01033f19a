/** Flattens dynamic SQL into one text that has every branch, with each piece on the line where it was written. */

import type { SourceText } from "../../parsing/source_text.ts";
import { isElement, type XmlElement, type XmlNode } from "../../parsing/xml.ts";

/** What a tag puts before and after its content. The branches of a `<choose>` read as a list. */
const AROUND = new Map<string, [string, string]>([
  ["where", ["where", ""]],
  ["set", ["set", ""]],
  ["selectKey", [";", ";"]],
]);
const IBATIS_PARAMETER = /#[\w.[\]:]{1,100}#|\$([\w.[\]]{1,100})\$/g;

/** Texts, with the `<include>` elements between them. The first text starts on line `firstLine`. */
export function flattenSql(source: SourceText, nodes: readonly XmlNode[], firstLine: number): (string | XmlElement)[] {
  const pieces: (string | XmlElement)[] = [];
  let [text, line] = ["", firstLine];
  const add = (piece: string, at: number): void => {
    const missing = Math.max(0, source.lineAt(at) - line);
    text += "\n".repeat(missing) + piece;
    line += missing + piece.split("\n").length - 1;
  };
  const visit = (node: XmlNode, index: number, siblings: readonly XmlNode[]): void => {
    if (node.kind === "text") {
      add(node.text.replace(IBATIS_PARAMETER, (_, name) => name ? `\${${name}}` : "?"), node.start);
    }
    if (!isElement(node)) return;
    if (node.name === "include") {
      add(" ", node.start);
      pieces.push(text, node);
      text = " ";
      return;
    }
    const { prepend = "", prefix = "", open = "", close = "", suffix = "" } = node.attributes;
    const [before, after] = AROUND.get(node.name) ?? [`${prepend} ${prefix} ${open}`, `${close} ${suffix}`];
    const isAlternative = /^(when|otherwise)$/.test(node.name) && siblings.findIndex(isElement) < index;
    add(` ${isAlternative ? "," : before} `, node.start);
    node.children.forEach(visit);
    add(` ${after} `, node.end - 1);
  };
  nodes.forEach(visit);
  return [...pieces, text];
}
