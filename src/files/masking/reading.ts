/** Reads values at a position. Each reader is bounded, or stops at a mark that a next read would begin with. */

import { hasStem } from "./names.ts";

export interface Value {
  start: number;
  text: string;
  /** After the closing quote, if there is one. */
  end: number;
  quoted: boolean;
}

/** How far from a name its value is looked for. */
export const REACH = 300;

const QUOTED = new RegExp(
  String.raw`(?:[&!]\S{1,40} +|[NnbBrRuUfLE@$]{1,2})?(?:` + [
    String.raw`(\\{1,3}["']|&quot;)((?:(?!\1)[^"\n]){0,9999})\1`,
    String.raw`("""|''')([^]{0,9999}?)\3`,
    String.raw`"((?:[^"\\\n]|\\.){0,9999})(?:"|$)`,
    String.raw`'((?:[^'\\\n]|''|\\.){0,9999})(?:'|$)`,
    String.raw`'([^'\n]{0,9999})'`,
    String.raw`\x60(?!\x60)([^\x60]{0,9999})\x60`,
    String.raw`[“‘「【]([^”’」】\n]{0,100})[”’」】]`,
  ].join("|") + ")",
  "dy",
);
const PLACEHOLDER = String.raw`[$#]\{[^{}\n]{0,200}\}|\$?\{\{[^{}\n]{0,200}\}\}|\$\([^()\n]{0,200}\)`;
/** Printable ASCII up to a quote, a tag, an escape, or the next setting of a URL or a connection string. */
const WORD_PART = String.raw`${PLACEHOLDER}|\\[_*#]|(?![&;,](?:amp;)?[\w .-]{1,40}=|<[/a-z]|&quot;)[!#-&(-[\]-_a-~]`;
const WORD = new RegExp(`(?:Bearer |Basic |Token )?(?:${WORD_PART}){0,${REACH}}`, "y");
const REST_OF_WORD = /[\w+/=.%-]*/y;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the last group that matched stands. The pattern needs the `d` flag. */
export function lastGroup(match: RegExpExecArray | null): [start: number, end: number] | undefined {
  return match?.indices?.findLast((group) => group !== undefined);
}

export function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** What stands before a position on its line, as far as `REACH`. */
export function lineBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - REACH), at);
  return before.slice(before.lastIndexOf("\n") + 1);
}

export function unquoted(start: number, text: string): Value {
  return { start, text, end: start + text.length, quoted: false };
}

export function quotedAt(text: string, at: number): Value | undefined {
  const match = matchAt(QUOTED, text, at);
  const span = lastGroup(match);
  return span && { start: span[0], text: text.slice(...span), end: at + match![0].length, quoted: true };
}

/** In `"password=" + password + "&"`, the quote after the sign ends a string, and opens no value. */
export function closesString(text: string, at: number, { text: value }: Value): boolean {
  const before = lineBefore(text, at);
  const isOpen = (quote: string): boolean => before.replaceAll(`\\${quote}`, "").split(quote).length % 2 === 0;
  const goesOnAsCode = /^["']?(\s|[,);}\]]|\+\s|\+[\w.]+[+(),]|\.\s?\$|\.\w+\()/.test(value);
  // Quotes cannot be counted from the start of a very long line, or past one in a regular expression.
  if (before.length >= REACH || /^\+[\w.]+\(/.test(value)) return goesOnAsCode;
  return (text[at] === '"' && isOpen('"')) || (goesOnAsCode && (isOpen("'") || isOpen('"')));
}

/** Without the punctuation that closes a sentence, a list or a bracket. */
export function wordAt(text: string, at: number): Value {
  const word = matchAt(WORD, text, at)![0];
  if (word.length >= REACH) return unquoted(at, word);
  let length = word.length;
  while (length > 0 && isCloser(word[length - 1]!, word)) length--;
  return unquoted(at, word.slice(0, length));
}

function isCloser(character: string, word: string): boolean {
  const opener = "([{"[")]}".indexOf(character)];
  return opener ? !word.includes(opener) : ",;.|".includes(character);
}

/** Where a word ends that `wordAt` may have cut short. */
export function endOfWord(text: string, { text: word, end }: Value): number {
  return word.length < REACH ? end : end + matchAt(REST_OF_WORD, text, end)![0].length;
}

export function valueAt(text: string, at: number): Value {
  return quotedAt(text, at) ?? wordAt(text, at);
}

export interface Literal extends Value {
  /** Which item of the list it is in, from 0. */
  item: number;
  /** How many brackets deep. */
  depth: number;
}

/** Whether a literal says where the secret is, as in `row["db1"]` and `get("password2")`, or belongs to another key. */
function isOtherThanValue(text: string, at: number, { text: key }: Value): boolean {
  if (/([\w)\]]\[|["'] ?(=>|:) ?)$/.test(text.slice(Math.max(0, at - 5), at))) return true;
  return /^[a-z_]+\d$|^\w+(\.\w+){2,}$/i.test(key) || /^[A-Z\d]+_\w*[A-Z]$/.test(key) ? hasStem(key) : false;
}

/**
 * The quoted strings of an expression, up to where it ends. A list, such as a call's arguments, goes on past commas
 * and line ends to its closing bracket.
 */
export function literalsFrom(text: string, from: number, kind: "expression" | "list"): Literal[] {
  const literals: Literal[] = [];
  let [item, depth] = [0, 0];
  for (let at = from; at < Math.min(text.length, from + REACH); at++) {
    const character = text[at]!;
    if (`"'`.includes(character)) {
      const value = quotedAt(text, at);
      if (!value) break;
      if (!isOtherThanValue(text, at, value)) literals.push({ ...value, item, depth });
      at = value.end - 1;
    } else if ("([".includes(character)) depth++;
    else if (";{}<#".includes(character) || (")]".includes(character) && --depth < 0)) break;
    else if (depth === 0 && ",\n".includes(character)) {
      if (kind === "expression") break;
      if (character === ",") item++;
    }
  }
  return literals;
}
