/** The tags of a PHP docblock: types, and the annotations that frameworks read. */

import type { Value } from "../../outline.ts";

export interface Tag {
  /** Without the `@`. */
  name: string;
  text: string;
  /** Its position in the comment. */
  at: number;
}

const TAG = /(?<=^|[\s*])@([\w\\-]+)/g;
const ARGUMENT_TOKEN = /"[^"]*"|'[^']*'|[\w\\:.]+|[=,(){}[\]]/g;

export function tagsOf(comment: string): Tag[] {
  const marks = [...comment.matchAll(TAG)];
  return marks.map(({ 0: mark, 1: name, index }, position) => ({
    name: name!.replace(/^(phpstan|psalm)-/, ""),
    text: comment.slice(index + mark.length, marks[position + 1]?.index ?? -2).replace(/\n[ \t]*\*/g, "\n").trim(),
    at: index,
  }));
}

/** The parts of `@var Type $name words`. The type and the name may come in either order, and either may be absent. */
export function typedName({ text }: Tag): { type?: string; name?: string; words: string } {
  const [first = "", second = "", ...rest] = text.split("\n", 1)[0]!.replace(/([,|<]) /g, "$1").split(/\s+/);
  const nameIn = (word: string): string | undefined => /^(?:&|\.\.\.)?\$(?!this\b)([\p{L}\p{N}_]+)/u.exec(word)?.[1];
  if (nameIn(first)) {
    return { name: nameIn(first), type: /^[\\A-Z]/.test(second) ? second : undefined, words: rest.join(" ") };
  }
  return {
    type: first || undefined,
    name: nameIn(second),
    words: [nameIn(second) ? "" : second, ...rest].join(" ").trim(),
  };
}

/** The parts of `@method static Type name(…)`. */
export function documentedMethod({ text }: Tag): { type?: string; name: string } {
  const words = text.split("(", 1)[0]!.replace(/([,|<]) /g, "$1").trim().split(/\s+/);
  return { name: words.at(-1)!, type: words.at(-2) };
}

/** The arguments of `@Route("/a", method={"GET"})`. `classOf` gives the value of `A::class`. */
export function annotationArguments(
  { text }: Tag,
  classOf: (name: string) => Value,
): [name: string | undefined, value: Value][] {
  const found: [string | undefined, Value][] = [];
  const tokens = text.startsWith("(") ? text.match(ARGUMENT_TOKEN) ?? [] : [];
  let [name, items]: [string | undefined, Value[] | undefined] = [undefined, undefined];
  for (const [index, token] of tokens.entries()) {
    if (token === ")") break;
    if (tokens[index + 1] === "=") name = items ? name : token;
    else if (token === "{" || token === "[") found.push([name, { items: items = [] }]);
    else if (token === "}" || token === "]") items = undefined;
    else if (token === ",") name = items && name;
    else if (token !== "=" && token !== "(") {
      const value = token.endsWith("::class")
        ? classOf(token.slice(0, -"::class".length))
        : token.replace(/^["']|["']$/g, "");
      if (items) items.push(value);
      else found.push([name, value]);
    }
  }
  return found;
}
