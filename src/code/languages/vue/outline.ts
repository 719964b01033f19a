/** Vue files: the scripts as any other, and then the template, which sees what they declare. */

// @ts-types="@vue/compiler-sfc"
import { parse as parseFile, parseCache } from "@vue/compiler-sfc/dist/compiler-sfc.esm-browser.js";
import type { Outline } from "../../outline.ts";
import { moduleName, type SourceText } from "../../parsing/source_text.ts";
import type { Parse } from "../../parsing/syntax.ts";
import type { Outliner } from "../language.ts";
import { OWN_SCRIPT } from "../script/names.ts";
import { isTypeScript, scriptParser } from "../script/outline.ts";
import { ScriptReader } from "../script/reader.ts";
import { TemplateReader } from "./template.ts";

/** Expressions are left to the script's parser. */
const OPTIONS = { sourceMap: false, templateParseOptions: { prefixIdentifiers: false, comments: true } };

/** uni-app's scripts for the view layer. The parser keeps only a file's first script, which may be one of these. */
const VIEW_SCRIPT = /<script\s[^<>]{0,300}\bmodule=[^<>]{0,300}?(?:\/>|>[^]*?(?:<\/script>|$))/g;

/** Only the file's text tells which grammar it needs. */
export async function loadOutliner(): Promise<Outliner> {
  return outlineVue.bind(undefined, { ts: await scriptParser("ts"), js: await scriptParser("js") });
}

function outlineVue(parsers: { ts: Parse; js: Parse }, source: SourceText, path: string): Outline {
  const text = source.text.replace(VIEW_SCRIPT, (block) => " ".repeat(block.length));
  const { script, scriptSetup, template } = parseFile(text, OPTIONS).descriptor;
  parseCache.clear();
  const blocks = [script, scriptSetup].flatMap((block) => block ?? [])
    .sort((a, b) => a.loc.start.offset - b.loc.start.offset);
  const parse = isTypeScript(blocks[0]?.lang ?? "js") ? parsers.ts : parsers.js;
  const reader = new ScriptReader(source, "component", moduleName(path));
  reader.root.doc = /^\s*<!--([^]*?)-->/.exec(source.text)?.[1]?.trim() ?? "";
  reader.hasExports = true;
  return reader.outline(() => {
    if (script?.src) reader.imports.push({ local: OWN_SCRIPT, from: script.src, name: "default" });
    reader.statements(
      blocks.flatMap(({ loc }) => parse(source, { start: loc.start.offset, end: loc.end.offset }).children),
      true,
    );
    if (template?.ast) new TemplateReader(reader, !scriptSetup).read(template.ast.children, parse);
  });
}
