/** Vue files: the scripts as any other, and then the template, which sees what they declare. */

import type { ElementNode } from "@vue/compiler-dom";
// @ts-types="@vue/compiler-dom"
import { parse } from "@vue/compiler-dom/dist/compiler-dom.esm-browser.prod.js";
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import type { Outline } from "../../outline.ts";
import { moduleName, type SourceText } from "../../parsing/source_text.ts";
import { OWN_SCRIPT } from "../script/names.ts";
import { parseScript } from "../script/parser.ts";
import { ScriptReader } from "../script/reader.ts";
import { NODE, TemplateReader } from "./template.ts";

/** Vue's build for browsers leaves expressions as text, and has no Babel to load. It would decode entities by the DOM. */
const OPTIONS = {
  parseMode: "sfc",
  comments: true,
  decodeEntities: (text: string, isAttribute: boolean) => isAttribute ? decodeHTMLAttribute(text) : decodeHTML(text),
  onError(): void {},
} as const;

export function outlineVue(source: SourceText, path: string): Outline {
  const blocks = parse(source.text, OPTIONS).children.filter((node) => node.type === NODE.element);
  const scripts = blocks.filter(isScript);
  const template = blocks.find(({ tag }) => tag === "template");
  const hasSetup = scripts.some((script) => attributeOf(script, "setup") !== undefined);
  const dialect = scripts.map((script) => attributeOf(script, "lang")).find(Boolean) ?? "js";
  const reader = new ScriptReader(source, "component", moduleName(path));
  reader.root.doc = /^\s*<!--([^]*?)-->/.exec(source.text)?.[1]?.trim() ?? "";
  reader.hasExports = true;
  return reader.outline(() => {
    const from = hasSetup ? undefined : scripts.map((script) => attributeOf(script, "src")).find(Boolean);
    if (from) reader.imports.push({ local: OWN_SCRIPT, from, name: "default" });
    const code = scripts.flatMap(({ children }) => children);
    reader.statements(
      code.flatMap(({ loc }) => parseScript(source.text, { start: loc.start.offset, end: loc.end.offset }, dialect)),
      true,
    );
    if (template) new TemplateReader(reader, !hasSetup, dialect).read(template.children);
  });
}

/** Vue ignores an empty script. One with `module` is uni-app's, for the view layer. */
function isScript(block: ElementNode): boolean {
  if (block.tag !== "script" || attributeOf(block, "module") !== undefined) return false;
  return attributeOf(block, "src") !== undefined || block.children.some(({ loc }) => /\S/.test(loc.source));
}

function attributeOf({ props }: ElementNode, name: string): string | undefined {
  for (const prop of props) if (prop.type === NODE.attribute && prop.name === name) return prop.value?.content ?? "";
}
