/** Reads `export` statements, and the assignments at the top of a file that declare something, as CommonJS's do. */

import type { OutlineSymbol } from "../../outline.ts";
import { field, type Syntax } from "../../parsing/syntax.ts";
import { readTypeDeclaration } from "./classes.ts";
import { assign } from "./expressions.ts";
import { importsOf, loadedModule } from "./imports.ts";
import { exportedAs, MARKS } from "./names.ts";
import type { ScriptReader } from "./reader.ts";
import { argumentsOf, calleeName, firstChild, functionIn, nameOf, stringContent, unwrapped } from "./syntax.ts";

/** They take the options of the component or page that the file is. */
const DEFINES_COMPONENT = /^(define(Nuxt)?Component|extend|Page|Component|App|Behavior)$/;
const EXPORTS = /^(module\.)?exports$/;

export function readExport(reader: ScriptReader, node: Syntax): OutlineSymbol | undefined {
  const { source } = reader;
  reader.hasExports = true;
  const declaration = field(node, "declaration");
  if (declaration) {
    const symbol = readTypeDeclaration(reader, declaration, undefined, node) ??
      reader.statement(declaration, true, false, true);
    if (/\bdefault\s+$/.test(source.text.slice(node.start, declaration.start))) reader.defaultExport = symbol?.name;
    return symbol;
  }
  const value = field(node, "value");
  if (value) return readDefault(reader, node, value);
  for (const each of importsOf(source, node)) reader.imports.push(each);
}

/** The members of a default-exported object are those of the file's own symbol. */
function readDefault(reader: ScriptReader, statement: Syntax, exported: Syntax): OutlineSymbol | undefined {
  const { source, recorder } = reader;
  const value = unwrapped(exported) ?? exported;
  const from = loadedModule(source, value);
  if (from) {
    reader.imports.push({ local: "*", from, name: "*" }, { local: exportedAs("default"), from, name: "default" });
    return undefined;
  }
  const options = DEFINES_COMPONENT.test(calleeName(source, value)) ? unwrapped(argumentsOf(value)[0]) : value;
  if (options?.type === "object") return void recorder.returns(reader.read(options, true));
  const wrapped = wrappedName(reader, value);
  if (wrapped) {
    reader.defaultExport = source.of(wrapped);
    if (wrapped !== value) readAround(reader, value, wrapped);
    return undefined;
  }
  const code = functionIn(source, value);
  const name = reader.defaultExport = source.of(field(code ?? value, "name")) || "default";
  if (code) return reader.function("function", name, statement, value);
  return value.type === "class"
    ? readTypeDeclaration(reader, value, name, statement)
    : reader.value(name, statement, exported);
}

/** The name that a value is, or the file's own component in `memo(List)` or `connect(a)(List)`. */
function wrappedName(reader: ScriptReader, value: Syntax): Syntax | undefined {
  let inner: Syntax | undefined = value;
  while (inner?.type === "call_expression") inner = unwrapped(argumentsOf(inner)[0]);
  if (inner?.type !== "identifier") return undefined;
  const name = reader.source.of(inner);
  const isComponent = /^[A-Z]/.test(name) && /^(function|class)$/.test(reader.declared.get(name)?.kind ?? "");
  return inner === value || isComponent ? inner : undefined;
}

function readAround(reader: ScriptReader, node: Syntax, skipped: Syntax): void {
  if (node.start > skipped.start || node.end < skipped.end) reader.read(node);
  else for (const child of node.children) readAround(reader, child, skipped);
}

/** Returns undefined if the statement is still to be read, and null if it has been but is no symbol. */
export function readTopAssignment(reader: ScriptReader, statement: Syntax): OutlineSymbol | null | undefined {
  const { source } = reader;
  const node = firstChild(statement);
  if (node?.type === "call_expression") return readTopCall(reader, statement, node);
  const [left, value] = [field(node, "left"), field(node, "right")];
  if (node?.type !== "assignment_expression" || left?.type !== "member_expression" || !value) return undefined;
  const [owner, name] = [source.of(field(left, "object")), source.of(field(left, "property"))];
  if (EXPORTS.test(source.of(left))) {
    reader.hasExports = true;
    // `module.exports = exports = value`
    return readDefault(reader, statement, value.type === "assignment_expression" ? field(value, "right")! : value) ??
      null;
  }
  if (EXPORTS.test(owner)) return readNamedExport(reader, statement, name, value);
  if (!functionIn(source, value)) return undefined;
  // What is set on `window` is a global function.
  const symbol = reader.function(owner === "window" ? "function" : "method", name, statement, value);
  if (!setReceiver(reader, symbol, owner)) assign(reader, left, reader.recorder.symbolValue(symbol));
  return symbol;
}

function readNamedExport(reader: ScriptReader, statement: Syntax, name: string, value: Syntax): OutlineSymbol | null {
  const { source } = reader;
  reader.hasExports = true;
  const from = loadedModule(source, value);
  if (from || value.type === "identifier") {
    reader.imports.push({ local: exportedAs(name), from: from ?? "", name: from ? "default" : source.of(value) });
    return null;
  }
  if (functionIn(source, value)) return reader.function("method", name, statement, value);
  const symbol = reader.value(name, statement, value);
  symbol.modifiers = [MARKS.property];
  return symbol;
}

function readTopCall(reader: ScriptReader, statement: Syntax, call: Syntax): OutlineSymbol | null | undefined {
  const { source, recorder } = reader;
  const [callee, [first, key, descriptor]] = [calleeName(source, call), argumentsOf(call)];
  if (DEFINES_COMPONENT.test(callee) && first?.type === "object" && call.children[0]!.type === "identifier") {
    reader.hasExports = true;
    recorder.returns(reader.read(first, true));
    return null;
  }
  if (callee !== "defineProperty" || key?.type !== "string" || descriptor?.children.length !== 1) return undefined;
  const entry = descriptor.children[0]!;
  const getter = nameOf(source, entry) === "get" ? functionIn(source, field(entry, "value") ?? entry) : undefined;
  if (!getter) return undefined;
  const symbol = reader.function("field", stringContent(source, key), statement, getter);
  setReceiver(reader, symbol, source.of(first));
  return symbol;
}

/** Makes a symbol a member of the file's own object or constructor function, if `owner` is one. */
function setReceiver(reader: ScriptReader, member: OutlineSymbol, owner: string): boolean {
  const name = owner.replace(/\.prototype$/, "");
  const declared = reader.declared.get(name);
  if (!declared || declared === member || declared.parent !== member.parent) return false;
  if (name !== owner && declared.kind === "function") declared.kind = "class";
  member.receiver = name;
  return true;
}
