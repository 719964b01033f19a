/** A caller's regex, which runs in linear time. Only what has a regex or a glob to match imports this. */

import { RE2JS } from "re2js";
import { KbError, messageOf, quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { Pace } from "../base/pace.ts";
import { Needle } from "./needle.ts";
import type { Pattern } from "./pattern.ts";
import { hasNonAsciiCase, type Requirement } from "./trigrams.ts";

/**
 * The engine cannot be interrupted, so a long line is matched in windows, which overlap by half. This bounds a
 * window's characters times the regex's instructions.
 */
const WINDOW_STEPS = 2_000_000;

export function regexPattern(source: string): Pattern {
  const regex = compileRegex(source, "The regex");
  // re2js works out the literals that a match needs only where case matters.
  const required = requirementOf(RE2JS.compile(source).re2().prefilter);
  const literals = typeof required === "string" ? [required] : "all" in required ? required.all : [];
  const [longest] = literals
    .filter((part): part is string => typeof part === "string" && !hasNonAsciiCase(part))
    .sort((a, b) => b.length - a.length);
  const windowChars = 2 * Math.floor(WINDOW_STEPS / regex.programSize() / 2);
  const pattern: Pattern = {
    required,
    needle: longest === undefined ? undefined : new Needle(longest),
    find: (line, pace) =>
      line.length > windowChars || pace.due ? findSlowly(line, pace) : firstMatch(regex, line, 0)?.[0] ?? -1,
  };
  async function findSlowly(line: string, pace: Pace): Promise<number> {
    const found = await findInWindows(regex, line, windowChars, pace);
    // Without an open-ended repeat, a match is no longer than the regex's program.
    if (found < 0 && line.length > windowChars && /[*+]|,\}/.test(source)) {
      pattern.longLines = (pattern.longLines ?? 0) + 1;
    }
    return found;
  }
  return pattern;
}

/** Compiles a caller's pattern to ignore case. `subject` names it in an error. */
export function compileRegex(source: string, subject: string): RE2JS {
  const refuse = (problem: string): KbError => new KbError("INVALID_ARGUMENT", `${subject} ${problem}`);
  if (source.length > LIMITS.regexChars) throw refuse(`is too long: the limit is ${LIMITS.regexChars} characters.`);
  let regex: RE2JS;
  try {
    regex = RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw refuse(`is not valid: ${quote(messageOf(error))}. The syntax is RE2's: no lookaround or backreferences.`);
  }
  if (regex.programSize() > LIMITS.regexInstructions) throw refuse("is too complex. Use smaller repeat counts.");
  return regex;
}

function firstMatch(regex: RE2JS, text: string, from: number): [start: number, end: number] | undefined {
  // test() runs the quick engine, which gives no position.
  if (!regex.test(text)) return undefined;
  const matcher = regex.matcher(text);
  return matcher.find(from) ? [matcher.start(), matcher.end()] : undefined;
}

async function findInWindows(regex: RE2JS, line: string, windowChars: number, pace: Pace): Promise<number> {
  const assertsEnd = /\$|\\[bBz]/.test(regex.pattern());
  for (let start = 0;; start += windowChars / 2) {
    if (pace.due) await pace.rest();
    const isLast = start + windowChars >= line.length;
    // A window's edges are not the line's: its first character is only context, and so may its last be.
    const match = firstMatch(regex, line.slice(start, start + windowChars), Math.min(start, 1));
    if (match && (isLast || !assertsEnd || match[1] < windowChars)) return start + match[0];
    if (isLast) return -1;
  }
}

/** A node of re2js's prefilter, whose `type` indexes nothing, a literal, all of `subs`, or any of them. */
interface Prefilter {
  type: 0 | 1 | 2 | 3;
  str: string;
  subs: Prefilter[];
}

function requirementOf(prefilter: Prefilter | null): Requirement {
  if (!prefilter?.type) return { all: [] };
  const parts = prefilter.subs.map(requirementOf);
  return prefilter.type === 1 ? prefilter.str : prefilter.type === 2 ? { all: parts } : { any: parts };
}
