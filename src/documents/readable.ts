/** Markdown as its reader sees it. Exporters leave it full of tags, entities and backslashes, which hide words. */

import { htmlBlocks, parseHtml } from "../extractors/html_blocks.ts";
import { joinBlocks } from "../extractors/markdown.ts";

/** Only in lower case, so that a type such as `List<B>` stays. */
const TAGS =
  "a|b|blockquote|br|center|code|del|details|div|em|figcaption|figure|font|h[1-6]|hr|i|img|ins|kbd|li|mark|" +
  "ol|p|s|section|small|span|strike|strong|sub|summary|sup|u|ul";
const INLINE = new RegExp(
  [
    "(?<code>`+[^`\\n]*`+)",
    "(?<escape>\\\\[!-/:-@[-`{-~]|&#?\\w{1,31};)",
    "<!--(?:(?!<!--)[^])*?-->",
    `</?(?<tag>${TAGS})(?:\\s[^<>]*)?/?>`,
  ].join("|"),
  "g",
);
const BREAKING_TAG = /^(br|div|h\d|hr|li|p|summary)$/;

/** Keeps each line break, and what is in backticks. `unescape` reads one entity or backslash escape. */
export function readableInline(text: string, isTable: boolean, unescape: (text: string) => string): string {
  return text.replace(INLINE, (whole, code, escape, tag = "") => {
    if (code || (isTable && whole === "\\|")) return whole;
    if (escape) return unescape(whole).replace(/\s/g, " ");
    const breaks = whole.replace(/[^\n]+/g, "");
    if (tag === "img") return (/\balt="([^"\n]*)"/.exec(whole)?.[1] ?? "") + breaks;
    if (tag === "del" || tag === "s" || tag === "strike") return `~~${breaks}`;
    if (tag === "sup" && whole[1] !== "/") return `^${breaks}`;
    return breaks || (BREAKING_TAG.test(tag) ? " " : "");
  });
}

/** As a Markdown table. One that is past the limit of cells stays as it is. */
export function readableTable(html: string): string {
  try {
    return joinBlocks(htmlBlocks(parseHtml(html)));
  } catch {
    return html;
  }
}
