/** Declares tool parameters once, for validation and for JSON Schema. */

import { KbError, quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";

export interface Parameter<Value> {
  schema: { type: "string" | "integer" | "boolean"; description: string; default?: Value; [key: string]: unknown };
  /** Converts what a caller sent, or returns undefined if it is not acceptable. */
  convert(raw: unknown): Value | undefined;
  allowed: string;
  /** A larger number is taken as this. */
  cap?: number;
  /** May be as long as a request's body. */
  long?: boolean;
}

export type Parameters = Record<string, Parameter<unknown>>;
export type Arguments<Declared extends Parameters> = {
  [Name in keyof Declared]: Declared[Name] extends Parameter<infer Value> ? Value : never;
};

function textUpTo(maxChars: number, description: string, fallback?: string): Parameter<string> {
  return {
    schema: { type: "string", description, default: fallback },
    convert: (raw) => {
      const value = typeof raw === "number" ? String(raw) : raw;
      return typeof value === "string" && value.length <= maxChars ? value.toWellFormed() : undefined;
    },
    allowed: `text of at most ${maxChars} characters`,
  };
}

/** Text. Without a default it is required, and may not be empty. */
export function text(description: string, fallback?: string): Parameter<string> {
  return textUpTo(LIMITS.argumentChars, description, fallback);
}

/** Required text that may fill a request's body, such as a stack trace or a diff. A reply must not repeat all of it. */
export function longText(description: string): Parameter<string> {
  return { ...textUpTo(LIMITS.bodyBytes, description), long: true };
}

export interface IntegerRange {
  default: number;
  min: number;
  max?: number;
  /** A larger request is lowered to this, since the reply says how to get more. */
  cap?: number;
  /** A smaller request is raised to this. */
  floor?: number;
}

export function integer(description: string, range: IntegerRange): Parameter<number> {
  const { min, max, cap = Number.MAX_SAFE_INTEGER, floor = min } = range;
  return {
    schema: {
      type: "integer",
      description,
      default: range.default,
      minimum: Number.isFinite(min) ? min : undefined,
      maximum: max,
    },
    convert: (raw) => {
      const value = typeof raw === "string" && /^\s*[+-]?\d+(\.0*)?\s*$/.test(raw) ? Number(raw) : raw;
      if (typeof value !== "number" || !Number.isInteger(value) || value < min) return undefined;
      return value > (max ?? Infinity) ? undefined : Math.max(floor, Math.min(value, cap));
    },
    allowed: `an integer${Number.isFinite(min) ? ` from ${min}` : ""}${max === undefined ? "" : ` to ${max}`}`,
    cap: range.cap,
  };
}

export function flag(description: string): Parameter<boolean> {
  return {
    schema: { type: "boolean", description, default: false },
    convert: (raw) => {
      const word = typeof raw === "object" ? "" : String(raw).trim().toLowerCase();
      return word === "true" || word === "1" ? true : word === "false" || word === "0" ? false : undefined;
    },
    allowed: "true or false",
  };
}

/** One of a few words; the first is the default. */
export function choice<const Word extends string>(description: string, words: [Word, ...Word[]]): Parameter<Word> {
  return {
    schema: { type: "string", description, default: words[0], enum: words },
    convert: (raw) => words.find((word) => typeof raw === "string" && word === raw.trim().toLowerCase()),
    allowed: words.map((word) => `"${word}"`).join(" or "),
  };
}

export const ALL_KBS = "*";
export const DEFAULT_KB = "default";
export const kbName = text("Knowledge base, as list_kbs names it. Optional when there is only one.", DEFAULT_KB);
export const kbNameOrAll = text(`${kbName.schema.description} "*" asks all of them.`, DEFAULT_KB);
export const offset = integer("Results to skip, for the next page.", { default: 0, min: 0 });
export const domainFilter = text("Only this business domain: its full path, its own name, or a parent.", "");

export function maxResults(fallback: number, description = "Most results to return."): Parameter<number> {
  return integer(description, { default: fallback, min: 1, cap: LIMITS.results });
}

export function maxTokens(fallback = 4_000): Parameter<number> {
  return integer("Size limit of the reply text.", { default: fallback, min: 1, cap: LIMITS.replyTokens });
}

/** Checks a caller's arguments and fills in defaults. `spelling` gives the name that the caller knows. */
export function parseArguments<Declared extends Parameters>(
  declared: Declared,
  given: Record<string, unknown>,
  spelling: (name: string) => string = (name) => name,
): Arguments<Declared> {
  const parsed: Record<string, unknown> = {};
  for (const name in declared) {
    const { schema, convert, allowed } = declared[name]!;
    const raw = given[name] ?? "";
    const value = raw === "" ? schema.default : convert(raw);
    if (value === undefined) {
      const problem = raw === ""
        ? `Missing '${spelling(name)}' parameter: ${schema.description}`
        : `${spelling(name)} must be ${allowed}, not ${quote(raw)}.`;
      throw new KbError("INVALID_ARGUMENT", problem);
    }
    parsed[name] = value;
  }
  return parsed as Arguments<Declared>;
}

export interface InputSchema {
  type: "object";
  properties: Record<string, Parameter<unknown>["schema"]>;
  required: string[];
}

export function inputSchema(declared: Parameters): InputSchema {
  const entries = Object.entries(declared);
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([name, { schema }]) => [name, JSON.parse(JSON.stringify(schema))])),
    required: entries.filter(([, { schema }]) => schema.default === undefined).map(([name]) => name),
  };
}
