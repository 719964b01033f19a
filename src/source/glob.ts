/** A caller's glob. It becomes an RE2 regex, since a backtracking matcher can take minutes over a few stars. */

import { RE2JS } from "re2js";
import { KbError, quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { compileRegex } from "./regex.ts";

const TOKEN = /\*\*\/|\*\*$|\*+|\[!?[^\]/]+\]|./gsu;
const WILDCARDS = new Map([["**/", "(?:.*/)?"], ["**", ".*"], ["?", "[^/]"]]);

/**
 * Matches paths at any depth, as Python's `rglob` does, but with braces and ignoring case. What follows a `!`, at the
 * start or after a comma or a space, is left out.
 */
export function globMatcher(given: string): (path: string) => boolean {
  if (given.length > LIMITS.regexChars) {
    throw new KbError("INVALID_ARGUMENT", `The glob is too long: the limit is ${LIMITS.regexChars} characters.`);
  }
  const [isWanted, ...unwanted] = given.trim().split(/(?:^|, ?| )!/).map(listMatcher);
  return unwanted.length === 0 ? isWanted! : (path) => isWanted!(path) && !unwanted.some((matches) => matches(path));
}

/** "*.vue,*.ts" is a list without its braces. A comma may also be part of a name, so the whole is tried too. */
function listMatcher(given: string): (path: string) => boolean {
  const items = splitAtCommas(given).filter((item) => item.trim() !== "");
  const matchers = [...new Set([given, ...items])].map(matcherOf);
  return matchers.length === 1 ? matchers[0]! : (path) => matchers.some((matches) => matches(path));
}

/** Commas in braces and brackets do not split. */
function splitAtCommas(glob: string): string[] {
  const items = [""];
  let depth = 0;
  for (const [token] of glob.matchAll(TOKEN)) {
    if (token === "{") depth++;
    else if (token === "}" && depth > 0) depth--;
    if (token === "," && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items;
}

function matcherOf(given: string): (path: string) => boolean {
  const glob = given.trim().replaceAll("\\", "/").replace(/^(\.?\/|source\/(?=repos|docs))/, "");
  if (["", "*", "**", "**/*"].includes(glob)) return () => true;
  // A plain name, or one that ends in a slash, may be a folder's.
  const within = glob.endsWith("/") ? ".*" : /[*?]/.test(glob) ? "" : "(?:/.*)?";
  const regex = compileRegex(`(?s)(?:^|/)${translate(glob)}${within}$`, "The glob");
  let last = { path: "", matches: false };
  // The blocks of one file come one after another.
  return (path) => (last = path === last.path ? last : { path, matches: regex.test(path) }).matches;
}

function translate(glob: string): string {
  let depth = 0;
  const source = glob.replace(TOKEN, (token, at: number) => {
    if (token === "{") return (depth++, "(?:");
    if (depth > 0 && token === "}") return (depth--, ")");
    if (depth > 0 && token === ",") return "|";
    if (depth > 0 && token === " " && glob[at - 1] === ",") return "";
    if (token.length > 1 && token.startsWith("[")) return translateBrackets(token);
    return WILDCARDS.get(token) ?? (token.startsWith("*") ? "[^/]*" : RE2JS.quote(token));
  });
  if (depth > 0) throw new KbError("INVALID_ARGUMENT", `The glob ${quote(glob)} has a "{" without its "}".`);
  return source;
}

/** Brackets are a set of characters, and also stand for themselves, as in the folder `[id]` of Next.js and Nuxt. */
function translateBrackets(token: string): string {
  const isRangeSet = [...token.matchAll(/([^[!])-([^\]])/gu)].every(([, from, to]) => from! <= to!);
  const set = `[${token.slice(1, -1).replace(/[[^]/g, "\\$&").replace(/^!/, "^/")}]`;
  return isRangeSet ? `(?:${RE2JS.quote(token)}|${set})` : RE2JS.quote(token);
}
