/**
 * Bean definitions. The text is ranked in windows, and the first window holds each element as an "annotation" use with
 * its attributes, `inside` that of its parent. An element's text is the attribute "value". A bean's class is a "new".
 */

import type { Outline, Use } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { outlineWindows } from "../../parsing/windows.ts";
import { isElement, parseXml, type XmlElement } from "../../parsing/xml.ts";

export function outlineBeans(source: SourceText): Outline {
  const outline = outlineWindows(source);
  const uses: Use[] = [];
  const visit = ({ name, attributes, children, start }: XmlElement, inside?: number): void => {
    const line = source.lineAt(start);
    const text = children.map((child) => child.kind === "text" ? child.text : "").join("").trim();
    const named = Object.entries(text ? { value: text, ...attributes } : attributes).map((
      [name, value = ""],
    ): [string, string] => [name, value]);
    const use = uses.push({ form: "annotation", name, line, named, inside }) - 1;
    if (attributes.class) uses.push({ form: "new", name: attributes.class.trim().replaceAll("$", "."), line });
    for (const child of children.filter(isElement)) visit(child, use);
  };
  for (const root of parseXml(source.text).filter(isElement)) visit(root);
  if (outline.symbols[0]) outline.symbols[0].uses = uses;
  return outline;
}
