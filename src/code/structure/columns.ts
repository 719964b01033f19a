/** The linked structure as it is cached and served: one typed array or string per property. */

import type { FileKind } from "../../source/file_kind.ts";
import type { MentionColumns } from "./mentions.ts";

/** A link reads "from RELATION to". */
export const RELATIONS = [
  "calls",
  "creates",
  /** A method to the one that it implements or overrides; a MyBatis statement to its mapper's method. */
  "overrides",
  /** A type to its superclass or interface. */
  "extends",
  /** Code to a constant, a variable or an enum's value; a symbol to its annotation. */
  "uses",
  /** Code to a field or its getter; a statement or ORM call to its table. */
  "reads",
  "writes",
  /** Code or a declaration to a type that it names; an entity to its table. */
  "references",
  /** The sender of an HTTP request to the handler that answers. */
  "requests",
  /** The caller of a remote method to its implementation. */
  "invokes",
  /** The sender of an event or message to its listener. */
  "notifies",
  /** A component to one in its template. */
  "renders",
] as const;

export type Relation = typeof RELATIONS[number];
export type Certainty = "resolved" | "guessed";

/** A link's relation and certainty as one small number. */
export function linkKind(relation: Relation, certainty: Certainty): number {
  return 2 * RELATIONS.indexOf(relation) + (certainty === "guessed" ? 1 : 0);
}

export function relationOf(kind: number): Relation {
  return RELATIONS[kind >> 1]!;
}

export function certaintyOf(kind: number): Certainty {
  return kind & 1 ? "guessed" : "resolved";
}

export interface Link {
  from: number;
  to: number;
  relation: Relation;
  certainty: Certainty;
  /** Where it first happens, in the file of `from`. */
  line: number;
  /** The subclass that an inherited member is used on, or one of the two values below. */
  receiver: number;
}

export const ANY_RECEIVER = -1;
/** As in `super.save()`, which reaches no override. */
export const EXACT_RECEIVER = -2;

export interface Route {
  /** "GET", "POST" and so on, or "" for any. */
  method: string;
  /** With all its prefixes, such as "/order/{id}". */
  path: string;
  /** How much of the path a context path or a gateway adds. */
  baseLength: number;
  symbol: number;
}

/** Many strings in one: item `i` is `text.slice(starts[i], starts[i + 1])`. */
export interface StringColumn {
  text: string;
  starts: Uint32Array;
}

/** Items that are each one of a few: item `i` is `choices[numbers[i]]`. */
export interface ChoiceColumn<Choice> {
  choices: Choice[];
  numbers: Uint8Array;
}

/** Lists of numbers: list `i` is `items.subarray(starts[i], starts[i + 1])`. */
export interface Groups {
  starts: Uint32Array;
  items: Uint32Array;
}

export interface StructureColumns {
  files: {
    /** Sorted. */
    paths: StringColumn;
    namespaces: StringColumn;
    kinds: ChoiceColumn<FileKind>;
    languages: ChoiceColumn<string>;
    /** How much of each path is its project's folder. */
    projectLengths: Uint16Array;
    /** One longer than the list of files. */
    firstSymbols: Uint32Array;
  };
  /** Every distinct name, sorted by its lower case. */
  names: StringColumn;
  symbolsByName: Groups;
  symbols: {
    names: Uint32Array;
    kinds: Uint8Array;
    files: Uint32Array;
    parents: Int32Array;
    /** By the parent's number plus one. */
    children: Groups;
    startLines: Uint32Array;
    lines: Uint32Array;
    endLines: Uint32Array;
    signatures: StringColumn;
    summaries: StringColumn;
  };
  /** In the order of `from`. */
  links: {
    from: Uint32Array;
    to: Uint32Array;
    /** Each a `linkKind`. */
    kinds: Uint8Array;
    lines: Uint32Array;
    receivers: Int32Array;
    /** The first link of each symbol, and at last their count. */
    firstOutgoing: Uint32Array;
    incoming: Groups;
  };
  facts: FactColumns;
  mentions: MentionColumns;
  /** By framework, the projects in which it found something. */
  frameworks: Map<string, Set<string>>;
}

export const FACT_FLAGS = { consumes: 1, guessed: 2, reads: 4, writes: 8 } as const;

/** Sorted by channel and normal key. */
export interface FactColumns {
  channels: Uint8Array;
  /** What the two columns after it refer to. */
  keyTexts: StringColumn;
  normalKeys: Uint32Array;
  keys: Uint32Array;
  flags: Uint8Array;
  symbols: Uint32Array;
  lines: Uint32Array;
  /** How much of each key is its base. */
  baseLengths: Uint16Array;
  methods: StringColumn;
  details: StringColumn;
  bySymbol: Groups;
  /** The symbols that have a route, sorted, and the contract of each as JSON. */
  handlers: Uint32Array;
  contracts: StringColumn;
}

export const LAST_ASCII = 0x7f;

/** The code of an ASCII character in lower case. */
export function lowerAscii(code: number): number {
  return code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function stringColumn(strings: readonly string[]): StringColumn {
  const starts = new Uint32Array(strings.length + 1);
  for (let index = 0; index < strings.length; index++) starts[index + 1] = starts[index]! + strings[index]!.length;
  return { text: strings.join(""), starts };
}

export function stringAt({ text, starts }: StringColumn, index: number): string {
  return text.slice(starts[index], starts[index + 1]);
}

/** `stringAt(column, index) < other`, which is several times slower since it compares a slice. */
export function isStringBefore({ text, starts }: StringColumn, index: number, other: string): boolean {
  const start = starts[index]!;
  const length = starts[index + 1]! - start;
  for (let at = 0; at < length && at < other.length; at++) {
    const difference = text.charCodeAt(start + at) - other.charCodeAt(at);
    if (difference !== 0) return difference < 0;
  }
  return length < other.length;
}

export function choiceColumn<Choice>(items: readonly Choice[]): ChoiceColumn<Choice> {
  const choices = [...new Set(items)];
  return { choices, numbers: new Uint8Array(items.map((item) => choices.indexOf(item))) };
}

export function choiceAt<Choice>({ choices, numbers }: ChoiceColumn<Choice>, index: number): Choice {
  return choices[numbers[index]!]!;
}

/** Groups the positions of `keys` by their value, keeping their order. */
export function groupPositions(keys: Uint32Array, keyCount: number): Groups {
  const starts = new Uint32Array(keyCount + 1);
  for (let position = 0; position < keys.length; position++) starts[keys[position]! + 1]!++;
  for (let key = 0; key < keyCount; key++) starts[key + 1]! += starts[key]!;
  const next = starts.slice();
  const items = new Uint32Array(keys.length);
  for (let position = 0; position < keys.length; position++) items[next[keys[position]!]!++] = position;
  return { starts, items };
}

export function groupAt({ starts, items }: Groups, key: number): Uint32Array {
  return items.subarray(starts[key], starts[key + 1]);
}

export { lowerBound } from "../../text/sorted.ts";
