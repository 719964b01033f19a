/** Reads object literals. The functions of API objects, stores and components' options become symbols. */

import type { OutlineSymbol, Value } from "../../outline.ts";
import { field, type Syntax, visitDocumented } from "../../parsing/syntax.ts";
import { MARKS } from "./names.ts";
import type { ScriptReader } from "./reader.ts";
import { firstChild, functionIn, holdsFunction, isFunction, nameNode, nameOf, unwrapped } from "./syntax.ts";

type Entries = Extract<Value, { entries: unknown }>["entries"];

/** Their entries are members of the component or the store itself. */
const SECTION = /^(methods|computed|watch|filters|observers|lifetimes|actions|mutations|getters|effects|reducers)$/;
/** Their functions are no behaviour of the object's own. */
const DESCRIPTION = /^(props|properties|components?|default|directives|emits|lazy)$/;
/** Functions that set up the object's state. */
const STATE = /^(data|setup|state|provide)$/;

/** `section` is the key that the object stands under, if that is one such as `methods`. */
export function readObject(reader: ScriptReader, node: Syntax, declares: boolean, section?: string): Value {
  const { source, recorder } = reader;
  const entries: Entries = [];
  visitDocumented(source, node.children, recorder.current, (entry) => {
    if (entry.type === "spread_element" || entry.type === "stray_code") {
      return void entries.push([null, reader.read(entry)]);
    }
    const [name, named] = [nameOf(source, entry), nameNode(entry)];
    const key = named.type === "computed_property_name" ? { parts: [reader.read(firstChild(named))] } : name;
    const value = entry.type === "pair" ? field(entry, "value") : entry;
    const symbol = declares && value ? declareEntry(reader, name, entry, value, section) : undefined;
    const read = symbol ? recorder.symbolValue(symbol) : readEntry(reader, name, value, declares && !section);
    entries.push([key, read, source.lineAt(entry.start)]);
    return symbol;
  });
  return { entries };
}

function declareEntry(
  reader: ScriptReader,
  name: string,
  entry: Syntax,
  value: Syntax,
  section: string | undefined,
): OutlineSymbol | undefined {
  const { source, recorder } = reader;
  const code = functionIn(source, value);
  let symbol: OutlineSymbol;
  if (code) {
    if (!section && (DESCRIPTION.test(name) || setsUpState(name, code))) return undefined;
    symbol = reader.function(isAccessor(reader, entry) ? "field" : "method", name, entry, value);
  } else if (!holdsFunction(value)) return undefined;
  else if (section) {
    // Such as `total: { get() {}, set() {} }`, in which `this` is still the component.
    symbol = reader.value(name, entry, value, "method");
  } else {
    if (SECTION.test(name) || DESCRIPTION.test(name) || STATE.test(name)) return undefined;
    if (recorder.current!.kind !== "variable" && recorder.current!.kind !== "module") return undefined;
    symbol = reader.value(name, entry, value);
    symbol.modifiers = [MARKS.property];
  }
  if (section === "watch" || section === "observers") symbol.modifiers = [MARKS.watcher];
  return symbol;
}

function readEntry(reader: ScriptReader, name: string, value: Syntax | undefined, declares: boolean): Value {
  const { recorder } = reader;
  if (!declares || !value) return reader.read(value);
  if (value.type === "shorthand_property_identifier" && recorder.lookUp(name) === undefined) {
    const use = recorder.use("read", name, value.start);
    if (!DESCRIPTION.test(name)) recorder.useAt(use).isListing = true;
    return use;
  }
  const inner = unwrapped(value);
  return inner?.type === "object" && SECTION.test(name) ? readObject(reader, inner, true, name) : reader.read(value);
}

function setsUpState(name: string, code: Syntax): boolean {
  if (!STATE.test(name)) return false;
  const body = unwrapped(field(code, "body"));
  const result = body?.children.findLast(({ type }) => type === "return_statement");
  return name === "setup" || (result ? unwrapped(firstChild(result)) : body)?.type === "object";
}

/** `get total() {}` or `set total(value) {}`. */
export function isAccessor({ source }: ScriptReader, member: Syntax): boolean {
  return isFunction(member) && /\b[gs]et\s+$/.test(source.text.slice(member.start, nameNode(member).start));
}
