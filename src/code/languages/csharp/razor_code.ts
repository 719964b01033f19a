/** Finds the C# in a Razor file: its directives, its blocks of members, and the expressions in its markup. */

import type { Span } from "../../parsing/source_text.ts";

export type RazorPart =
  & Span
  & (
    | { kind: "directive"; name: string }
    /** The inside of `@code { }`. */
    | { kind: "members" }
    /** One or more statements, or an expression. */
    | { kind: "code" }
    /** The head of a loop or a condition, such as `foreach (var item in items)`. */
    | { kind: "head" }
    /** The name of a component's tag. */
    | { kind: "tag" }
    | { kind: "text" }
  );

const MARK = /@|<(?=\p{Lu})|(?<=\}\s{0,40})else if\b|(?<=^[ \t]{0,80})var (?=\w+ =)|(?<=\sOn\w{1,40}=")(?=\w+")/gmu;
const DIRECTIVE =
  /(page|using|inject|inherits|implements|namespace|attribute|model|layout|typeparam|rendermode)\b(?! ?[(.])[ \t]*/y;
const HEAD = /(?:else )?(if|foreach|for|while|switch|using|lock)\s*(?=\()/y;
const NAME = /(?:await )?[\p{L}_][\p{L}\p{N}_]*/uy;
const MEMBER = /[?!]?\.[\p{L}_][\p{L}\p{N}_]*/uy;
const TAG = /[\p{L}\p{N}_.]+/uy;
const BOUND_ATTRIBUTE = /(?:on\w+|bind[\w:-]*|ref|key)="(?!@)/y;
const BRACKET_OR_LITERAL = /[()[\]{}]|"(?:[^"\\\n]|\\.){0,2000}"|'\\?.'|\/\/ .*/g;

export function razorParts(text: string): RazorPart[] {
  const parts: RazorPart[] = [];
  const endOf = (pattern: RegExp, at: number): number => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : 0;
  };
  const until = (mark: string, at: number): number => (text.indexOf(mark, at) + 1 || text.length + 1) - 1;
  const add = (kind: Exclude<RazorPart["kind"], "directive">, start: number, end: number): number => {
    parts.push({ kind, start, end });
    return end;
  };

  function expressionEnd(start: number): number {
    let end = text[start] === "(" ? closing(text, start) : endOf(NAME, start);
    for (
      let next = end;
      next && text[start] !== "(";
      next = /[([]/.test(text[end] ?? "") ? closing(text, end) : endOf(MEMBER, end)
    ) {
      end = next;
    }
    return end;
  }

  /** Reads what follows an `@`, and returns where the markup goes on. */
  function transition(at: number): number {
    if (text[at] === "*") return until("*@", at + 1) + 2;
    if (text[at] === "@" || /[\p{L}\p{N}]/u.test(text[at - 2] ?? "")) return at + 1;
    if (endOf(DIRECTIVE, at) && /^(\n|\uFEFF|)$/.test(text[at - 2] ?? "")) {
      const start = DIRECTIVE.lastIndex;
      parts.push({ kind: "directive", name: text.slice(at, start).trim(), start, end: until("\n", start) });
      return parts.at(-1)!.end;
    }
    const block = endOf(/(?:(?:code|functions)\s*)?\{/y, at);
    if (block) return add(block > at + 1 ? "members" : "code", block, Math.max(block, closing(text, block - 1) - 1));
    if (endOf(HEAD, at)) return add("head", at, closing(text, HEAD.lastIndex));
    const bound = endOf(BOUND_ATTRIBUTE, at);
    if (bound) return add("code", bound, until('"', bound));
    const end = endOf(/[\w:-]+=/y, at) ? 0 : expressionEnd(at);
    return end ? add("code", at, end) : at;
  }

  let at = 0;
  for (MARK.lastIndex = 0; at < text.length; MARK.lastIndex = at) {
    const mark = MARK.exec(text);
    add("text", at, mark ? mark.index + Number(mark[0] === "<") : text.length);
    if (!mark) break;
    const { index, 0: found } = mark;
    if (found === "@") at = transition(index + 1);
    else if (found === "<") at = add("tag", index + 1, endOf(TAG, index + 1));
    else if (found === "else if") {
      at = endOf(HEAD, index) ? add("head", index + "else ".length, closing(text, HEAD.lastIndex)) : index + 1;
    } else at = add("code", index, until(found ? "\n" : '"', index));
  }
  return parts;
}

/** One past the bracket that closes the one at `open`, or the end of the text. */
function closing(text: string, open: number): number {
  const pair = { "(": ")", "[": "]", "{": "}" }[text[open]!];
  let depth = 0;
  BRACKET_OR_LITERAL.lastIndex = open;
  for (let token = BRACKET_OR_LITERAL.exec(text); token; token = BRACKET_OR_LITERAL.exec(text)) {
    if (token[0] === text[open]) depth++;
    else if (token[0] === pair && --depth === 0) return BRACKET_OR_LITERAL.lastIndex;
  }
  return text.length;
}
