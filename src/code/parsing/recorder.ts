/** Collects a file's symbols and their uses while a language walks its syntax, and keeps track of local variables. */

import {
  has,
  type Lambda,
  type OutlineSymbol,
  type SymbolKind,
  type Use,
  type Value,
  type Variable,
  type WrittenType,
} from "../outline.ts";
import { addText, type SourceText, type Span } from "./source_text.ts";

/** The symbol whose code is being read. */
interface Frame {
  symbol: OutlineSymbol;
  position: number;
  /** Bare names and types that it has used already. */
  seen?: Map<string, number>;
  /** The call whose arguments are being read, and which of them. */
  argument?: { call: number; position: number };
  /** The call whose lambda is being read. */
  inside?: number;
  /** What the innermost function or lambda returns so far. */
  results: Value[];
}

interface Binding {
  value: Value;
  type: WrittenType | undefined;
  /** How many symbols, and how many branches, were open when it was bound. */
  frames: number;
  branches: number;
}

/** After one of these, a variable does not have the value that it was given. */
export const ARITHMETIC_ASSIGNMENT = /^([-*/%^]|\*\*|\/\/|<<|>>>?)=/;
const MAX_RESULTS = 6;
const MAX_LITERAL_CHARS = 8_000;
const THIS: Value = { self: "this" };

export class Recorder {
  readonly source: SourceText;
  readonly symbols: OutlineSymbol[] = [];
  readonly #positions = new Map<OutlineSymbol, number>();
  readonly #frames: Frame[] = [];
  readonly #bindings = new Map<string, Binding[]>();
  /** The names in `#bindings`, in the order of binding, so that a block can drop its own. */
  readonly #bound: string[] = [];
  #branches = 0;
  #annotations = 0;

  constructor(source: SourceText) {
    this.source = source;
  }

  /** Undefined at the top of a file that has no module symbol. */
  get current(): OutlineSymbol | undefined {
    return this.#frames.at(-1)?.symbol;
  }

  get #frame(): Frame {
    return this.#frames.at(-1)!;
  }

  /** Adds a child of the current symbol. */
  declare(kind: SymbolKind, name: string, span: Span, nameAt = span.start): OutlineSymbol {
    const symbol = this.source.symbol(kind, name, this.#frames.at(-1)?.position ?? -1, span, nameAt);
    this.#positions.set(symbol, this.symbols.push(symbol) - 1);
    return symbol;
  }

  /** Stands for a symbol that is declared inside an expression, such as a route's handler. */
  symbolValue(symbol: OutlineSymbol): Value {
    return { symbol: this.#positions.get(symbol)! };
  }

  /** Reads the code of a child of the current symbol, with its `parameters` in scope. What it returns is its value. */
  within<Result>(symbol: OutlineSymbol, read: () => Result): Result {
    const frame: Frame = { symbol, position: this.#positions.get(symbol)!, results: [] };
    this.#frames.push(frame);
    const result = this.block(() => {
      symbol.parameters?.forEach(({ name, type }, parameter) => this.bind(name, { parameter }, type));
      return read();
    });
    this.#frames.pop();
    const returned = oneOf(frame.results);
    if (returned !== null) symbol.value = returned;
    return result;
  }

  /** Variables that `read` declares end with it. */
  block<Result>(read: () => Result): Result {
    const before = this.#bound.length;
    const result = this.branch(read);
    while (this.#bound.length > before) this.#bindings.get(this.#bound.pop()!)!.pop();
    return result;
  }

  /** Code that may not run: a variable that it assigns may also keep its earlier value. */
  branch<Result>(read: () => Result): Result {
    this.#branches++;
    const result = read();
    this.#branches--;
    return result;
  }

  /** Makes a name stand for a value, as `self` does for `this`. */
  bind(name: string, value: Value, type?: WrittenType): void {
    const binding = { value, type, frames: this.#frames.length, branches: this.#branches };
    this.#bindings.getOrInsertComputed(name, () => []).push(binding);
    this.#bound.push(name);
  }

  /** Declares a local variable. */
  local(name: string, value: Value, type?: WrittenType): void {
    this.bind(name, this.#store(name, value, type), type);
  }

  /** Assigns to a local variable. Returns false if there is none of that name. */
  assign(name: string, value: Value): boolean {
    const binding = this.#bindings.get(name)?.at(-1);
    if (!binding) return false;
    if (binding.frames < this.#frames.length) this.local(name, value, binding.type);
    else {
      const assigned = binding.branches < this.#branches ? { anyOf: [value, binding.value] } : value;
      binding.value = this.#store(name, assigned, binding.type);
    }
    return true;
  }

  /** The value of a local variable or a parameter, or undefined if the name is neither. */
  lookUp(name: string): Value | undefined {
    const binding = this.#bindings.get(name)?.at(-1);
    if (!binding) return undefined;
    let { value } = binding;
    for (let depth = binding.frames; depth < this.#frames.length; depth++) value = { outer: value };
    return value;
  }

  /** A bare name: a local's value, or else a use. */
  name(name: string, at: number): Value {
    const local = this.lookUp(name);
    return local === undefined ? this.#once("read", name, at) : local;
  }

  /** Notes a type that a local declaration, cast or test names. */
  type(written: WrittenType, at: number): number {
    return this.#once("type", written, at);
  }

  /** Adds a use whose name is at `at`, and returns its number. */
  use(form: Use["form"], name: string, at: number, on?: Value): number {
    const { symbol, inside } = this.#frame;
    return (symbol.uses ??= []).push({ form, name, line: this.source.lineAt(at), on, inside }) - 1;
  }

  /** For setting the rarer fields of a use. */
  useAt(use: number): Use {
    return this.#frame.symbol.uses![use]!;
  }

  /** Reads one argument of a use, a keyword argument if it has a name, which is at `at`. */
  argument(call: number, read: () => Value, name?: string, at?: number): void {
    const frame = this.#frame;
    const use = this.useAt(call);
    const outer = frame.argument;
    const isAnnotation = Number(use.form === "annotation");
    frame.argument = { call, position: use.arguments?.length ?? 0 };
    this.#annotations += isAnnotation;
    const value = read();
    this.#annotations -= isAnnotation;
    frame.argument = outer;
    if (name === undefined) (use.arguments ??= []).push(value);
    else (use.named ??= []).push(at === undefined ? [name, value] : [name, value, this.source.lineAt(at)]);
  }

  /** An assignment to a field, or to a name that is not local. */
  write(name: string, at: number, on: Value | undefined, value: Value): void {
    this.useAt(this.use("write", name, at, on)).arguments = [value];
  }

  /** `readBody` returns the value of a body that is an expression, and undefined for a block. */
  lambda(parameters: readonly Variable[], readBody: () => Value | undefined): Lambda {
    const frame = this.#frame;
    const { argument, inside, results, symbol } = frame;
    const first = symbol.uses?.length ?? 0;
    frame.argument = undefined;
    frame.inside = argument?.call ?? inside;
    const own: Value[] = frame.results = [];
    this.block(() => {
      parameters.forEach(({ name, type }, position) => {
        this.local(name, argument ? { lambdaOf: argument.call, argument: argument.position, position } : null, type);
      });
      const value = readBody();
      if (value !== undefined) own.push(value);
    });
    Object.assign(frame, { argument, inside, results });
    const returning = own.length > 0 ? oneOf(own) : undefined;
    return { returning, arity: parameters.length, body: [first, symbol.uses?.length ?? 0] };
  }

  /** A `return` of the innermost function or lambda. */
  returns(value: Value): void {
    const { results } = this.#frame;
    if (results.length < MAX_RESULTS && !results.includes(value)) results.push(value);
  }

  /** A string literal, given without quotes and escapes. */
  text(content: string): string {
    if (this.#annotations === 0) addText(this.#frame.symbol, "strings", content);
    return content.length > MAX_LITERAL_CHARS ? content.slice(0, MAX_LITERAL_CHARS).toWellFormed() : content;
  }

  /** A comment inside the current symbol, given without its marks. */
  comment(content: string): void {
    if (this.current) addText(this.current, "comments", content);
  }

  get self(): Value {
    return THIS;
  }

  /** The same field or type is named again and again, and its first use stands for all. */
  #once(form: "read" | "type", name: string, at: number): number {
    const seen = this.#frame.seen ??= new Map();
    return seen.getOrInsertComputed(form === "type" ? ` ${name}` : name, () => this.use(form, name, at));
  }

  #store(name: string, value: Value, type: WrittenType | undefined): Value {
    return { local: (this.#frame.symbol.locals ??= []).push({ name, type, value: value ?? undefined }) - 1 };
  }
}

/** Any one of some values. */
export function oneOf(values: readonly Value[]): Value {
  const known = values.filter((value) => value !== null);
  return known.length > 1 ? { anyOf: known } : known[0] ?? null;
}

/** Text that is joined from some values. */
export function concatenation(values: readonly Value[]): Value {
  const parts = values.flatMap(textParts);
  return parts.every((part) => typeof part === "string") ? parts.join("") : { parts };
}

/** The operands of `+`, in a language where it both adds numbers and joins text. */
export function sum([first = null, ...rest]: readonly Value[]): Value {
  const startsWithText = typeof first === "string" || (has(first, "parts") && !first.isSum);
  if (startsWithText) return concatenation([first, ...rest]);
  return { parts: [...has(first, "parts") ? first.parts : [first], ...rest.flatMap(textParts)], isSum: true };
}

/** A sum stays whole, since its numbers are added before they are joined. */
function textParts(value: Value): Value[] {
  return has(value, "parts") && !value.isSum ? value.parts : [value];
}
