/**
 * An outline as bytes: its numbers as varints in the order of its fields, and then its strings as a JSON list.
 * `outline_decoding.ts` reads the fields in the same order.
 */

import { type FileOutline, type OutlineSymbol, type Use, USE_FORMS, type Value, type Variable } from "./outline.ts";

/** The number that stands before each form of value. */
export const TAG = {
  absent: 0,
  unknown: 1,
  string: 2,
  use: 3,
  local: 4,
  parameter: 5,
  self: 6,
  outer: 7,
  literal: 8,
  parts: 9,
  items: 10,
  anyOf: 11,
  entries: 12,
  cast: 13,
  classOf: 14,
  elementOf: 15,
  lambda: 16,
  lambdaOf: 17,
  symbol: 18,
  sum: 19,
} as const;

/** The header holds the offset of the strings. */
export const HEADER_BYTES = 4;
const VARINT_BYTES = 5;
export const SLOTS = 1 << 16;
const HASHED_CHARS = 10;

let buffer = new Uint8Array(1 << 16);
let end = 0;
let strings: string[] = [];
/** By slot: the position in `strings` of the latest string that fell there. */
const positions = new Int32Array(SLOTS);

/**
 * A string's place in a table that finds most repeats, and forgets one when another takes its place. A `Map` would
 * find them all, but it hashes every character, and grows with the whole KB.
 */
export function slotOf(text: string): number {
  let hash = text.length;
  const step = Math.floor(text.length / HASHED_CHARS) + 1;
  for (let at = text.length - 1; at >= 0; at -= step) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  }
  return hash >>> 16;
}

export function encodeOutline(outline: FileOutline): Uint8Array {
  end = HEADER_BYTES;
  strings = [];
  string(outline.path);
  string(outline.language);
  string(outline.kind);
  string(outline.namespace);
  list(outline.imports, ({ local, from, name, line }) => {
    string(local);
    string(from);
    string(name);
    optionalNumber(line);
  });
  list(outline.symbols, symbol);
  list(outline.entries, ({ key, value, line }) => {
    string(key);
    string(value);
    number(line);
  });
  string(outline.defaultExport);
  new DataView(buffer.buffer).setUint32(0, end);
  const json = JSON.stringify(strings);
  reserve(json.length * 3);
  return buffer.slice(0, end + new TextEncoder().encodeInto(json, buffer.subarray(end)).written);
}

function reserve(bytes: number): void {
  if (end + bytes <= buffer.length) return;
  const larger = new Uint8Array(2 * end + bytes);
  larger.set(buffer.subarray(0, end));
  buffer = larger;
}

/** Every number is a line, a count or a position, and fits 32 bits with a sign. */
function number(integer: number): void {
  reserve(VARINT_BYTES);
  let rest = integer >>> 0;
  for (; rest >= 0x80; rest >>>= 7) buffer[end++] = rest | 0x80;
  buffer[end++] = rest;
}

/** Here and below, 0 stands for what is absent. */
function optionalNumber(integer: number | undefined): void {
  number(integer === undefined ? 0 : integer < 0 ? integer : integer + 1);
}

function string(text: string | undefined): void {
  if (text === undefined) return number(0);
  const slot = slotOf(text);
  const position = positions[slot]!;
  if (position >= strings.length || strings[position] !== text) positions[slot] = strings.push(text) - 1;
  number(positions[slot]! + 1);
}

function list<Item>(items: readonly Item[] | undefined, write: (item: Item) => void): void {
  optionalNumber(items?.length);
  if (items) { for (let index = 0; index < items.length; index++) write(items[index]!); }
}

function symbol(symbol: OutlineSymbol): void {
  string(symbol.kind);
  string(symbol.name);
  number(symbol.parent + 1);
  number(symbol.startLine);
  number(symbol.line);
  number(symbol.endLine);
  string(symbol.signature);
  string(symbol.doc);
  list(symbol.comments, string);
  list(symbol.strings, string);
  list(symbol.labels, string);
  list(symbol.uses, use);
  list(symbol.locals, variable);
  list(symbol.parameters, (parameter) => {
    variable(parameter);
    number(parameter.rest ? 1 : 0);
  });
  string(symbol.type);
  value(symbol.value);
  list(symbol.typeParameters, string);
  list(symbol.supertypes, string);
  string(symbol.language);
  string(symbol.namespace);
  string(symbol.receiver);
  list(symbol.modifiers, string);
}

function use(use: Use): void {
  const isPlain = !use.named && !use.typeArguments && use.parameter === undefined && !use.isListing;
  number(isPlain ? 1 : 0);
  number(USE_FORMS.indexOf(use.form));
  string(use.name);
  number(use.line);
  value(use.on);
  list(use.arguments, item);
  optionalNumber(use.inside);
  if (isPlain) return;
  list(use.named, entry);
  list(use.typeArguments, string);
  optionalNumber(use.parameter);
  number(use.isListing ? 1 : 0);
}

function variable(variable: Variable): void {
  string(variable.name);
  string(variable.type);
  value(variable.value);
}

function entry(entry: [key: Value, value: Value, line?: number]): void {
  item(entry[0]);
  item(entry[1]);
  optionalNumber(entry[2]);
}

/** A list has no holes. */
function item(given: Value): void {
  value(given ?? null);
}

function value(given: Value | undefined): void {
  if (given === undefined) number(TAG.absent);
  else if (given === null) number(TAG.unknown);
  else if (typeof given === "number") tagged(TAG.use, number, given);
  else if (typeof given === "string") tagged(TAG.string, string, given);
  else if ("local" in given) tagged(TAG.local, number, given.local);
  else if ("parameter" in given) tagged(TAG.parameter, number, given.parameter);
  else if ("self" in given) tagged(TAG.self, number, given.self === "this" ? 0 : 1);
  else if ("outer" in given) tagged(TAG.outer, item, given.outer);
  else if ("symbol" in given) tagged(TAG.symbol, number, given.symbol);
  else if ("classOf" in given) tagged(TAG.classOf, item, given.classOf);
  else if ("parts" in given) tagged(given.isSum ? TAG.sum : TAG.parts, items, given.parts);
  else if ("items" in given) tagged(TAG.items, items, given.items);
  else if ("anyOf" in given) tagged(TAG.anyOf, items, given.anyOf);
  else if ("entries" in given) {
    number(TAG.entries);
    list(given.entries, entry);
  } else if ("literal" in given) {
    tagged(TAG.literal, string, given.literal);
    string(given.type);
  } else if ("cast" in given) {
    tagged(TAG.cast, item, given.cast);
    string(given.type);
  } else if ("elementOf" in given) {
    tagged(TAG.elementOf, item, given.elementOf);
    optionalNumber(given.position);
  } else if ("lambdaOf" in given) {
    tagged(TAG.lambdaOf, number, given.lambdaOf);
    number(given.argument);
    number(given.position);
  } else {
    tagged(TAG.lambda, value, given.returning);
    number(given.arity);
    number(given.body[0]);
    number(given.body[1]);
  }
}

function items(given: Value[]): void {
  list(given, item);
}

function tagged<Content>(tag: number, write: (content: Content) => void, content: Content): void {
  number(tag);
  write(content);
}
