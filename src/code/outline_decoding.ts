/**
 * Reads what `outline_encoding.ts` writes. Objects get their absent fields too, as undefined, so that V8 sees few
 * shapes. Outlines share their names and simplest values, so nothing may change them.
 */

import type { FileKind } from "../source/file_kind.ts";
import {
  type FileOutline,
  type OutlineSymbol,
  type Parameter,
  type SymbolKind,
  type Use,
  USE_FORMS,
  type Value,
  type Variable,
} from "./outline.ts";
import { HEADER_BYTES, slotOf, SLOTS, TAG } from "./outline_encoding.ts";

/** Fails to compile if a field is forgotten. */
type Whole<Shape> = Record<keyof Shape, unknown>;

/** A longer text seldom stands in two files. */
const SHARED_CHARS = 80;
const SELVES: Value[] = [{ self: "this" }, { self: "super" }];
const LOCALS: Value[] = [];
const PARAMETERS: Value[] = [];
/** Interned strings, by slot, so that outlines share one copy of a name. */
const shared = new Array<string>(SLOTS).fill("");
const utf8 = new TextDecoder();

let bytes: Uint8Array;
let at = 0;
let strings: string[];

export function decodeOutline(encoded: Uint8Array): FileOutline {
  bytes = encoded;
  at = HEADER_BYTES;
  strings = JSON.parse(utf8.decode(bytes.subarray(new DataView(bytes.buffer, bytes.byteOffset).getUint32(0))));
  for (let index = 0; index < strings.length; index++) {
    const text = strings[index]!;
    const slot = slotOf(text);
    if (shared[slot] === text) strings[index] = shared[slot]!;
    else if (text.length <= SHARED_CHARS) shared[slot] = text;
  }
  return {
    path: string(),
    language: string(),
    kind: string() as FileKind,
    namespace: string(),
    imports: list(() => ({ local: string(), from: string(), name: string(), line: optionalNumber() }))!,
    symbols: list(symbol)!,
    entries: list(() => ({ key: string(), value: string(), line: number() })),
    defaultExport: optionalString(),
  } satisfies Whole<Omit<FileOutline, "omission">>;
}

function number(): number {
  let integer = 0;
  for (let shift = 0;; shift += 7) {
    const byte = bytes[at++]!;
    integer |= (byte & 0x7f) << shift;
    if (!(byte & 0x80)) return integer;
  }
}

function optionalNumber(): number | undefined {
  const integer = number();
  return integer === 0 ? undefined : integer < 0 ? integer : integer - 1;
}

function optionalString(): string | undefined {
  const position = number();
  return position === 0 ? undefined : strings[position - 1];
}

function string(): string {
  return optionalString()!;
}

function list<Item>(read: () => Item): Item[] | undefined {
  const length = optionalNumber();
  if (length === undefined) return undefined;
  // An array that grows by `push` keeps room for 16 more.
  const items = new Array<Item>(length);
  for (let index = 0; index < length; index++) items[index] = read();
  return items;
}

function symbol(): OutlineSymbol {
  return {
    kind: string() as SymbolKind,
    name: string(),
    parent: number() - 1,
    startLine: number(),
    line: number(),
    endLine: number(),
    signature: string(),
    doc: string(),
    comments: list(string),
    strings: list(string),
    labels: list(string),
    uses: list(use),
    locals: list(variable),
    parameters: list(parameter),
    type: optionalString(),
    value: optionalValue(),
    typeParameters: list(string),
    supertypes: list(string),
    language: optionalString(),
    namespace: optionalString(),
    receiver: optionalString(),
    modifiers: list(string),
  } satisfies Whole<OutlineSymbol>;
}

/** Uses are most of an outline, and few of them need the last four fields. */
function use(): Use {
  const isPlain = number() === 1;
  const use = {
    form: USE_FORMS[number()]!,
    name: string(),
    line: number(),
    on: optionalValue(),
    arguments: list(value),
    inside: optionalNumber(),
  };
  if (isPlain) return use;
  return {
    form: use.form,
    name: use.name,
    line: use.line,
    on: use.on,
    arguments: use.arguments,
    inside: use.inside,
    named: list(entry) as Use["named"],
    typeArguments: list(string),
    parameter: optionalNumber(),
    isListing: number() === 1 || undefined,
  } satisfies Whole<Use>;
}

function variable(): Variable {
  return { name: string(), type: optionalString(), value: optionalValue() } satisfies Whole<Variable>;
}

function parameter(): Parameter {
  return {
    name: string(),
    type: optionalString(),
    value: optionalValue(),
    rest: number() === 1 || undefined,
  } satisfies Whole<Parameter>;
}

function entry(): [key: Value, value: Value, line?: number] {
  const key = value();
  const given = value();
  const line = optionalNumber();
  return line === undefined ? [key, given] : [key, given, line];
}

function value(): Value {
  return optionalValue() as Value;
}

function optionalValue(): Value | undefined {
  switch (number()) {
    case TAG.absent:
      return undefined;
    case TAG.unknown:
      return null;
    case TAG.string:
      return string();
    case TAG.use:
      return number();
    case TAG.local: {
      const local = number();
      return LOCALS[local] ??= { local };
    }
    case TAG.parameter: {
      const parameter = number();
      return PARAMETERS[parameter] ??= { parameter };
    }
    case TAG.self:
      return SELVES[number()];
    case TAG.outer:
      return { outer: value() };
    case TAG.literal:
      return { literal: string(), type: string() };
    case TAG.parts:
      return { parts: list(value)! };
    case TAG.sum:
      return { parts: list(value)!, isSum: true };
    case TAG.items:
      return { items: list(value)! };
    case TAG.anyOf:
      return { anyOf: list(value)! };
    case TAG.entries:
      return { entries: list(entry)! };
    case TAG.cast:
      return { cast: value(), type: string() };
    case TAG.classOf:
      return { classOf: value() };
    case TAG.elementOf:
      return { elementOf: value(), position: optionalNumber() };
    case TAG.lambda:
      return { returning: optionalValue(), arity: number(), body: [number(), number()] };
    case TAG.lambdaOf:
      return { lambdaOf: number(), argument: number(), position: number() };
    case TAG.symbol:
      return { symbol: number() };
  }
}
