/** The PHP in a Blade view. Its variables are parameters, since whoever shows the view supplies them. */

import type { Outline } from "../../outline.ts";
import { addServerCode, parseWrapped } from "../../parsing/server_code.ts";
import { SourceText } from "../../parsing/source_text.ts";
import { type Parse, withParser } from "../../parsing/tree_sitter.ts";
import type { ViewReader } from "../language.ts";
import { type ServerTag, serverTags } from "../template/server_tags.ts";
import { DeclarationReader, loadParser } from "./outline.ts";

const MAX_VARIABLES = 200;

export const loadViewReader: () => Promise<ViewReader> = withParser(loadParser, addBladeCode);

function addBladeCode(parse: Parse, outline: Outline, { text }: SourceText): void {
  const php = asPhp(text);
  const nodes = parseWrapped(parse, "<?php ", php, 0, ";").filter(({ start }) => start >= 0);
  addServerCode(outline, new SourceText(php), "php", (recorder, code) => {
    code.parameters = [...new Set(php.match(/(?<=\$)\w+/g))].slice(0, MAX_VARIABLES).map((name) => ({ name }));
    recorder.within(code, () => new DeclarationReader(recorder, "view").readMembers(nodes));
  });
}

/** Each tag becomes a statement of the same length, and the markup becomes blank. */
function asPhp(text: string): string {
  const blank = (markup: string): string => markup.replace(/[^\n]/g, " ");
  let [php, at, isInBlock] = ["", 0, false];
  for (const tag of serverTags(text, true)) {
    if (isInBlock && tag.code !== "endphp") continue;
    const [before, whole] = [text.slice(at, tag.start), text.slice(tag.start, tag.end)];
    php += (isInBlock ? before : blank(before)) + (statementOf(tag) ?? blank(whole)).padEnd(whole.length);
    [at, isInBlock] = [tag.end, tag.opener === "@" && tag.code === "php"];
  }
  return `${php};`.padEnd(text.length);
}

function statementOf({ opener, code }: ServerTag): string | undefined {
  if (/^(\{\{|\{!!|<\?.*)$/.test(opener)) return ";".padEnd(opener.length) + code;
  const open = code.indexOf("(");
  if (opener !== "@" || open < 0) return opener === "@" ? ";" : undefined;
  const name = code.slice(0, open).trim();
  if (/^(media|for|supports|import)$/.test(name)) return undefined;
  const keyword = /^for(each|else)$/.test(name)
    ? "foreach"
    : /^(include(If)?|extends|component)$/.test(name)
    ? "view"
    : "";
  return `;${keyword.padEnd(open)}${keyword ? code.slice(open) : `[${code.slice(open + 1, -1)}]`}`;
}
