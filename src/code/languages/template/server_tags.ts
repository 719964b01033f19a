/** Finds the server's own tags in a template. They may stand anywhere, so they are hidden before markup is parsed. */

import type { Span } from "../../parsing/source_text.ts";

export interface ServerTag extends Span {
  kind: "comment" | "statement" | "output";
  /** How it starts, such as "{{" or "@". */
  opener: string;
  code: string;
}

/** By how a tag starts: its kind and how it ends. Tags without an end here close their own brackets. */
const TAGS: Record<string, [ServerTag["kind"], string?]> = {
  "{{--": ["comment", "--}}"],
  "{# ": ["comment", "#}"],
  "<%--": ["comment", "--%>"],
  "<#--": ["comment", "-->"],
  "@*": ["comment", "*@"],
  "{{": ["output", "}}"],
  "{!!": ["output", "!!}"],
  "<%=": ["output", "%>"],
  "<%-": ["output", "%>"],
  "<?=": ["output", "?>"],
  "<?php echo": ["output", "?>"],
  "<c:url": ["output", ">"],
  "<spring:url": ["output", ">"],
  "<@": ["output", ">"],
  "{%": ["output", "%}"],
  "<%": ["statement", "%>"],
  "<?php": ["statement", "?>"],
  "<#": ["statement", ">"],
  "</#": ["statement", ">"],
  "${": ["output"],
  "#{": ["output"],
  "@{": ["output"],
  "{:": ["output"],
  "{$": ["output"],
  "{include ": ["statement"],
  "{extend ": ["statement"],
};
const OPENERS = Object.keys(TAGS).map((opener) => opener.replace(/[^\w ]/g, "\\$&")).join("|");
const OPENER = new RegExp(OPENERS, "g");
/** Blade and Razor also have `@name` and `@name(…)`. */
const OPENER_WITH_DIRECTIVES = new RegExp(String.raw`${OPENERS}|(?<![\w@])@(?:await )?[A-Za-z][\w.]* ?(?=[(\[])?`, "g");
const CLOSING_BRACKET: Record<string, string> = { "{": "}", "(": ")", "[": "]" };
const MAX_BRACKETED_CHARS = 1_000;
const PRINTING_STATEMENT = /^[-+ ]*(url|static|trans|translate)\b/;

export function serverTags(text: string, hasDirectives: boolean): ServerTag[] {
  const tags: ServerTag[] = [];
  const pattern = new RegExp(hasDirectives ? OPENER_WITH_DIRECTIVES : OPENER);
  /** Ends that the rest of the text does not have, and that need not be looked for again. */
  const missing = new Set<string>();
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [{ 0: opener, index: start }, after] = [match, pattern.lastIndex];
    const [kind = "output", closer] = TAGS[opener] ?? [];
    let tag: ServerTag | undefined;
    if (closer) {
      const close = missing.has(closer) ? -1 : text.indexOf(closer, after);
      if (close < 0) missing.add(closer);
      else tag = { kind, opener, start, end: close + closer.length, code: text.slice(after, close) };
    } else if (opener in TAGS) {
      const end = bracketEnd(text, start + opener.indexOf("{"));
      if (end) tag = { kind, opener, start, end, code: text.slice(start + opener.indexOf("{") + 1, end - 1) };
    } else {
      const end = (/[([]/.test(text[after] ?? "") && bracketEnd(text, after)) || start + opener.trimEnd().length;
      const isOutput = /^@(await|[A-Z]|lang|json|js\b)/.test(opener);
      tag = { kind: isOutput ? "output" : "statement", opener: "@", start, end, code: text.slice(start + 1, end) };
    }
    if (!tag) continue;
    // Thymeleaf prints `[[${name}]]` in text and scripts.
    if (!closer && text.startsWith("[[", start - 2) && text.startsWith("]]", tag.end)) {
      tag = { ...tag, start: start - 2, end: tag.end + 2 };
    }
    const isStatement = opener === "{%" ? !PRINTING_STATEMENT.test(tag.code) : opener === "@{" && hasDirectives;
    tags.push(isStatement ? { ...tag, kind: "statement" } : tag);
    pattern.lastIndex = tag.end;
  }
  return tags;
}

function bracketEnd(text: string, at: number): number | undefined {
  const open = text[at]!;
  const close = CLOSING_BRACKET[open];
  for (let [next, depth] = [at, 0]; next < Math.min(text.length, at + MAX_BRACKETED_CHARS); next++) {
    if (text[next] === open) depth++;
    else if (text[next] === close && --depth === 0) return next + 1;
  }
}

/** The text with each tag that prints something as a name, and each other as blanks. Positions stay. */
export function withoutTags(text: string, tags: readonly ServerTag[]): string {
  let [hidden, at] = ["", 0];
  for (const { kind, start, end } of tags) {
    hidden += text.slice(at, start) + text.slice(start, end).replace(/[^\n]/g, kind === "output" ? "_" : " ");
    at = end;
  }
  return hidden + text.slice(at);
}
