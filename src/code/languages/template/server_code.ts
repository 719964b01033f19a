/**
 * Reads the code in a server's tag as far as all template languages agree: calls of helpers, strings, and joining them.
 * That is enough for `url("/a/" . $id)`, `{% url "detail" %}`, `@include("a.b")` and `trans("key")`.
 */

import type { Value } from "../../outline.ts";
import { concatenation, type Recorder } from "../../parsing/recorder.ts";
import type { ServerTag } from "./server_tags.ts";

const TOKEN = /"[^"]*"|'[^']*'|[\w$]+(?:(?:->|::|\.(?=[A-Za-z_]\w*\b(?!\()|[A-Z]))[\w$]+)*|=>|\S/g;
/** Tags that take their first argument without brackets. */
const WORD_TAG = /^(\{%|<#|<%|<@|\{include |\{extend |<c:url|<spring:url)$/;
const JOINS = /^[.+~]$/;
const MAX_CODE_CHARS = 4_000;
const MAX_DEPTH = 20;

export function readServerCode(recorder: Recorder, tag: ServerTag): Value {
  const { opener, start } = tag;
  const code = tag.code.slice(0, MAX_CODE_CHARS);
  const call = (name: string, text: string): number => {
    const use = recorder.use("call", name, start, null);
    recorder.argument(use, () => recorder.text(text));
    return use;
  };
  if (opener === "@{" && tag.kind === "output") return call("url", thymeleafLink(code));
  if (opener === "#{") return /^[\w.-]+(\(|$)/.test(code) ? call("message", code.split("(", 1)[0]!) : null;
  const [, word, literal] = WORD_TAG.test(opener)
    ? /^[-+@ ]*(?:spring\.)?(\w+)\s*(?:\w+\s*)?=?\s*["']([^"']*)["']/.exec(code) ?? []
    : [];
  if (!word) return new CodeReader(recorder, code, start).list(0)[0] ?? null;
  // Django's `url` takes a route's name, and the others a path.
  return call(opener.endsWith(":url") ? "url" : opener === "{%" && word === "url" ? "route" : word, literal!);
}

/** `/a/{id}(id=${id})`, `'/a/' + ${id}` and `|/a/${id}|` all come to "/a/{}". */
function thymeleafLink(code: string): string {
  return code.replace(/[$*]?\{[^{}]*\}/g, "{}").replace(/\(.*/s, "").replace(/__|[\s'+|]|^~/g, "");
}

class CodeReader {
  readonly #recorder: Recorder;
  readonly #tokens: RegExpExecArray[];
  readonly #start: number;

  constructor(recorder: Recorder, code: string, start: number) {
    this.#recorder = recorder;
    this.#tokens = [...code.matchAll(TOKEN)].reverse();
    this.#start = start;
  }

  /** The values between commas, up to a closing bracket. */
  list(depth: number): Value[] {
    const values: Value[] = [];
    let [terms, isText]: [Value[], boolean] = [[], true];
    const finish = (): void => {
      if (terms.length > 0) values.push(!isText ? null : terms.length > 1 ? concatenation(terms) : terms[0]!);
      [terms, isText] = [[], true];
    };
    for (let token = this.#tokens.pop(); token; token = this.#tokens.pop()) {
      const [text] = token;
      if (depth > 0 && /^[)\]}]$/.test(text)) break;
      if (text === "," || text === ";") finish();
      else if (/^["']./s.test(text)) terms.push(this.#string(text));
      else if (/^[\w$]/.test(text)) terms.push(this.#name(token, depth));
      else if (/^[([{]$/.test(text) && depth < MAX_DEPTH) terms.push({ items: this.list(depth + 1) });
      else if (!JOINS.test(text) && text !== ":") isText = false;
    }
    finish();
    return values;
  }

  #string(quoted: string): Value {
    const pieces = quoted.slice(1, -1).split(quoted[0] === '"' ? /\{\$[^{}]*\}|\$\w+(?:->\w+)*/ : /$^/);
    return concatenation(pieces.flatMap((piece, at) => [...at > 0 ? [null] : [], this.#recorder.text(piece)]));
  }

  #name({ 0: path, index }: RegExpExecArray, depth: number): Value {
    const bracket = this.#tokens.at(-1)?.[0];
    if ((bracket !== "(" && !(bracket === "[" && /Localizer$|^[LT]$/i.test(path))) || depth >= MAX_DEPTH) return null;
    this.#tokens.pop();
    const use = this.#recorder.use("call", /[\w$]+$/.exec(path.slice(-80))![0], this.#start + index, null);
    this.#recorder.useAt(use).arguments = this.list(depth + 1);
    return use;
  }
}
