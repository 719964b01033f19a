/** Reads calls, `new`, and the loading of modules at run time. */

import { has, type Use, type Value } from "../../outline.ts";
import { field, type Syntax } from "../../parsing/syntax.ts";
import { loadedModule } from "./imports.ts";
import type { ScriptReader } from "./reader.ts";
import { argumentsOf, calleeName, functionIn, parameterNodes, stringContent, typeList, unwrapped } from "./syntax.ts";
import { partsOf } from "./values.ts";

const ROUTE_METHOD = /^(get|post|put|patch|delete|del|all|head|options)$/;
const ROUTER = /(app|router?|routes|server|fastify)$/i;
const REQUEST_PARAMETER = /^_?(req|request|ctx|context)\b/;

export function readCall(reader: ScriptReader, node: Syntax, declares: boolean): Value {
  if (node.children.length === 0) return null;
  const from = loadedModule(reader.source, node);
  if (from) return readLoad(reader, from, node, "read");
  const use = readCallee(reader, "call", unwrapped(node.children[0]) ?? node);
  return readArguments(reader, use, node, declares);
}

export function readCreation(reader: ScriptReader, node: Syntax, declares: boolean): Value {
  const { source, recorder } = reader;
  const callee = unwrapped(field(node, "constructor")) ?? node;
  const name = callee === node ? "" : source.of(callee);
  const isTypeName = /^[\w$.]+$/.test(name) && !/^this\b/.test(name) &&
    recorder.lookUp(name.split(".", 1)[0]!) === undefined;
  if (!name) return null;
  const use = isTypeName ? recorder.use("new", name, callee.start) : readCallee(reader, "new", callee);
  return readArguments(reader, use, node, declares);
}

/** `import("./x")` and `require("./x")` are uses of an import that has no name in the source. */
export function readLoad(reader: ScriptReader, from: string, call: Syntax, form: "read" | "render"): number {
  const name = form === "read" && call.children[0]!.type === "import" ? "*" : "default";
  const local = `import(${name} ${from})`;
  reader.imports.push({ local, from, name });
  // `resolve => require(["./Page"], resolve)` is webpack's older way to load a component.
  return reader.recorder.use(argumentsOf(call)[0]?.type === "array" ? "render" : form, local, call.start);
}

/** Records the use of what is called, rendered or applied as a decorator. */
export function readCallee(reader: ScriptReader, form: Use["form"], callee: Syntax): number {
  const { source, recorder } = reader;
  if (callee.type === "member_expression" && callee.children.length > 0) {
    const name = callee.children.at(-1)!;
    return recorder.use(form, source.of(name), name.start, reader.read(callee.children[0]));
  }
  const index = callee.type === "subscript_expression" ? field(callee, "index") : undefined;
  if (index?.type === "string") {
    return recorder.use(form, stringContent(source, index), index.start, reader.read(field(callee, "object")));
  }
  if (callee.type !== "identifier") return recorder.use(form, "", callee.start, reader.read(callee));
  const name = source.of(callee);
  const local = recorder.lookUp(name);
  if (local === undefined) {
    return recorder.use(form, name, callee.start, reader.markup?.hasImplicitThis ? recorder.self : undefined);
  }
  const member = memberBehind(reader, local);
  return recorder.use(form, member?.name ?? "", callee.start, member ? member.on : local);
}

/** After `const { save } = api`, `save()` is `api.save()`. */
function memberBehind({ recorder }: ScriptReader, local: Value): { name: string; on: Value } | undefined {
  let [symbol, value, depth] = [recorder.current!, local, 0];
  for (; has(value, "outer"); depth++) [symbol, value] = [recorder.symbols[symbol.parent]!, value.outer];
  const held = has(value, "local") ? symbol.locals![value.local]!.value : undefined;
  const use = typeof held === "number" ? symbol.uses![held] : undefined;
  if (use?.form !== "read" || use.on === undefined) return undefined;
  let { on } = use;
  while (depth-- > 0) on = { outer: on };
  return { name: use.name, on };
}

export function readArguments(reader: ScriptReader, use: number, call: Syntax, declares: boolean): number {
  const { source, recorder } = reader;
  let given: readonly Syntax[] = [];
  for (const child of call.children) {
    if (child.type === "arguments") given = child.children;
    else if (child.field === "arguments") given = [child];
    else if (child.type === "comment") reader.read(child);
    else if (child.type === "type_arguments") {
      const types = recorder.useAt(use).typeArguments = typeList(source, child)!;
      for (const type of types) if (type) recorder.type(type, child.start);
    }
  }
  const route = ROUTE_METHOD.test(recorder.useAt(use).name) ? routeName(reader, call) : undefined;
  const handler = route && argumentsOf(call).at(-1);
  for (const node of given) {
    if (node.type === "comment") reader.read(node);
    else if (node !== handler) recorder.argument(use, () => reader.read(node, declares));
    else recorder.argument(use, () => recorder.symbolValue(reader.function("function", route!, node, node)));
  }
  // The functions in an object that is given to a call are callbacks.
  for (
    const value of declares && recorder.useAt(use).name !== "defineExpose" ? recorder.useAt(use).arguments ?? [] : []
  ) {
    for (const entry of partsOf(value)) if (typeof entry === "number") recorder.useAt(entry).isListing = undefined;
  }
  return use;
}

/** "GET /orders", if the call is like `router.get("/orders", (req, res) => …)`. */
function routeName({ source }: ScriptReader, call: Syntax): string | undefined {
  const given = argumentsOf(call);
  const handler = functionIn(source, given.at(-1));
  if (!handler) return undefined;
  const receiver = field(unwrapped(call.children[0]), "object");
  const receiverName = calleeName(source, receiver) || source.of(field(receiver, "property") ?? receiver).slice(-20);
  if (!ROUTER.test(receiverName) && !REQUEST_PARAMETER.test(source.of(parameterNodes(handler)[0]))) return undefined;
  // In `router.route("/a").get(b).post(c)` the path is further up the chain.
  let path = given.length > 1 && /string$/.test(given[0]!.type) ? given[0] : undefined;
  for (let link = receiver; !path && link?.type === "call_expression"; link = field(link.children[0], "object")) {
    if (calleeName(source, link) === "route") path = argumentsOf(link)[0];
  }
  const written = path && /string$/.test(path.type) ? stringContent(source, path) : source.of(given[0]);
  return path || given.length > 1 ? `${calleeName(source, call).toUpperCase()} ${written.slice(0, 100)}` : undefined;
}
