/** Syntax colours as plain data, so that no text of a KB is ever parsed as HTML. */

import { highlighter } from "./grammars.ts";

export interface Run {
  text: string;
  /** The highlighter's class names, or "". */
  style: string;
}

type Tree = ReturnType<typeof highlighter.highlight>;

/** The grammars backtrack, and would freeze the page on a huge or minified file. */
const MOST_CHARACTERS = 300_000;
const LONGEST_LINE = 2_000;

/** The extension, or else a name such as Dockerfile. */
export function languageOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
}

/** An excerpt of a Vue file may be from its script, without the tag that says so. */
export function languageOfExcerpt(path: string, text: string): string {
  return languageOf(path) === "vue" && !/^\s*</m.test(text) ? "ts" : languageOf(path);
}

/** Each line of `text` as runs of one style. */
export function colouredLines(text: string, language: string): Run[][] {
  const plain = text.split("\n");
  const tooBig = text.length > MOST_CHARACTERS || plain.some((line) => line.length > LONGEST_LINE);
  if (tooBig || !highlighter.registered(language)) return plain.map((line) => [{ text: line, style: "" }]);
  const lines: Run[][] = [[]];
  function collect(nodes: Tree["children"], style: string): void {
    for (const node of nodes) {
      if (node.type === "element") collect(node.children, (node.properties.className as string[]).join(" "));
      if (node.type !== "text") continue;
      node.value.split("\n").forEach((part, index) => {
        if (index > 0) lines.push([]);
        if (part) lines.at(-1)!.push({ text: part, style });
      });
    }
  }
  collect(highlighter.highlight(language, text).children, "");
  return lines;
}

export function textOf(runs: Run[]): string {
  return runs.map(({ text }) => text).join("");
}
