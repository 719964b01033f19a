/** Reads a script's statements, variables and functions. Expressions, objects, classes and exports have their own files. */

import {
  has,
  type Import,
  type Outline,
  type OutlineSymbol,
  type Parameter,
  type SymbolKind,
  type Value,
  type Variable,
} from "../../outline.ts";
import { oneOf, Recorder } from "../../parsing/recorder.ts";
import { oneLine, type SourceText, type Span } from "../../parsing/source_text.ts";
import { field, type Syntax, visitDocumented, withoutComments } from "../../parsing/syntax.ts";
import { readCallee } from "./calls.ts";
import { readDecorators, readTypeDeclaration } from "./classes.ts";
import { readExport, readTopAssignment } from "./exports.ts";
import { readExpression } from "./expressions.ts";
import { importsOf, requiredBy } from "./imports.ts";
import { Labels } from "./labels.ts";
import { MARKS } from "./names.ts";
import {
  argumentsOf,
  boundNames,
  firstChild,
  functionIn,
  isFunction,
  nameNode,
  nameOf,
  parameterNodes,
  parameterOf,
  typeList,
  unwrapped,
  writtenType,
} from "./syntax.ts";

const CONSTANT_VALUE = /^(string|template_string|binary_expression|number)$/;
const VARIABLE_SIGNATURE_CHARS = 100;

export class ScriptReader {
  readonly source: SourceText;
  readonly recorder: Recorder;
  /** Stands for the whole file. */
  readonly root: OutlineSymbol;
  readonly imports: Import[] = [];
  readonly labels: Labels = new Labels();
  /** The latest symbol of each name. */
  readonly declared: Map<string, OutlineSymbol> = new Map();
  /** The names of objects whose entries are picked at run time, as in `handlers[kind]`. */
  readonly lookedUp: Set<string> = new Set();
  defaultExport: string | undefined;
  hasExports = false;
  /** While markup is read: its strings may be labels, and in some templates a bare name is a member of `this`. */
  markup: { hasImplicitThis: boolean } | undefined;
  /** In a server's template: the value of a stretch of text that has some of the server's code in it. */
  interpolated: ((span: Span) => Value | undefined) | undefined;
  /** Variables that are bound ahead of their declarations, by the node of their name. */
  readonly #hoisted = new Map<Syntax, Variable>();
  /** The uses that read a property, by symbol and then by object and name. */
  readonly #reads = new Map<OutlineSymbol, Map<string, number>>();

  constructor(source: SourceText, kind: "module" | "component", name: string) {
    this.source = source;
    this.recorder = new Recorder(source);
    this.root = this.recorder.declare(kind, name, { start: 0, end: source.text.length });
  }

  /** `readFile` reads all of the file's code. */
  outline(readFile: () => void): Outline {
    const { recorder, imports, root } = this;
    recorder.within(root, readFile);
    // No use names the functions of such a table, so the table itself stands as their caller.
    for (const name of this.lookedUp) for (const use of this.declared.get(name)?.uses ?? []) use.isListing = undefined;
    if (!this.hasExports && imports.length === 0) root.modifiers = [MARKS.classic];
    return { namespace: "", imports, symbols: recorder.symbols, defaultExport: this.defaultExport };
  }

  /** Records what `node` uses, and returns its value. With `declares`, the functions of its objects are symbols. */
  read(node: Syntax | undefined, declares = false): Value {
    return node ? readExpression(this, node, declares) : null;
  }

  /** Reads a property. Its first use in a symbol stands for all, and one of an unknown object leads nowhere. */
  property(object: Value, name: string, at: number): Value {
    const { recorder } = this;
    if (object === null) return null;
    const held = has(object, "outer") ? object.outer : object;
    const key = typeof object === "number"
      ? object
      : has(held, "local")
      ? `${held === object}${held.local}`
      : has(held, "self") && held.self;
    if (key === false) return recorder.use("read", name, at, object);
    return this.#reads.getOrInsertComputed(recorder.current!, () => new Map())
      .getOrInsertComputed(`${key} ${name}`, () => recorder.use("read", name, at, object));
  }

  /** `isTop` is for the statements of a file or a namespace. */
  statements(nodes: readonly Syntax[], isTop: boolean, declares = false): void {
    // A function may use a variable that is declared further down.
    for (const node of nodes) {
      if (node.type !== "variable_declaration") continue;
      for (const declarator of node.children) if (this.#isLocal(declarator, isTop)) this.#hoist(declarator);
    }
    visitDocumented(this.source, nodes, this.recorder.current, (node) => this.statement(node, isTop, declares));
  }

  statement(node: Syntax, isTop: boolean, declares = false, isExported = false): OutlineSymbol | undefined {
    switch (node.type) {
      case "import_statement":
        for (const each of importsOf(this.source, node)) this.imports.push(each);
        return;
      case "export_statement":
        return readExport(this, node);
      case "function_declaration":
        return this.#namedFunction(node, node);
      case "variable_declaration":
        return withoutComments(node).map((declarator) => this.#variable(declarator, isTop, isExported))[0];
      case "return_statement":
        for (const child of node.children) {
          const value = this.read(child, declares && unwrapped(child)?.type === "object");
          if (value !== null) this.recorder.returns(value);
        }
        return;
      case "expression_statement": {
        const symbol = isTop ? readTopAssignment(this, node) : undefined;
        if (symbol === undefined) { for (const child of node.children) this.read(child, isTop); }
        return symbol ?? undefined;
      }
      default:
        return readTypeDeclaration(this, node) ?? void this.read(node);
    }
  }

  /** Adds a symbol whose signature runs from the start of `span` to `body`. */
  declare(kind: SymbolKind, name: string, span: Syntax, body?: Span): OutlineSymbol {
    const { source } = this;
    const symbol = this.recorder.declare(kind, name, span, nameNode(span).start);
    const start = span.children.findLast(({ type }) => type === "decorator")?.end ?? span.start;
    const head = source.text.slice(start, Math.min(body?.start ?? span.end, start + 4 * VARIABLE_SIGNATURE_CHARS));
    symbol.signature = body
      ? oneLine(head).replace(/ ?=>?$/, "")
      : oneLine(head.trimStart().split("\n", 1)[0]!, VARIABLE_SIGNATURE_CHARS);
    this.declared.set(name, symbol);
    return symbol;
  }

  /** Declares a function. `value` is its code, or a call such as `debounce(code)`. */
  function(kind: SymbolKind, name: string, span: Syntax, value: Syntax, decorators?: Syntax[]): OutlineSymbol {
    const { source, recorder } = this;
    const code = functionIn(source, value) ?? value;
    const body = field(code, "body");
    const symbol = this.declare(kind, name, span, body);
    const list = parameterNodes(code);
    if (list.length > 0) symbol.parameters = list.map((node, position) => parameterOf(this.source, node, position));
    symbol.type = writtenType(source, field(code, "return_type"));
    symbol.typeParameters = typeList(source, field(code, "type_parameters"));
    const { markup } = this;
    this.markup = undefined;
    recorder.within(symbol, () => {
      readDecorators(this, decorators ?? []);
      list.forEach((node, position) => readDecorators(this, node.children, position));
      this.#bindParameters(list, symbol.parameters ?? []);
      this.#readWrappers(value, code);
      const result = this.#body(body, true);
      if (result !== undefined) recorder.returns(result);
    });
    this.markup = markup;
    return symbol;
  }

  /** A function that is no symbol. With `declares`, the functions of the object that it returns are. */
  lambda(code: Syntax, declares: boolean): Value {
    const list = parameterNodes(code);
    const parameters = list.map((node, position) => parameterOf(this.source, node, position));
    return this.recorder.lambda(parameters, () => {
      this.#bindParameters(list, parameters);
      return this.#body(field(code, "body"), declares);
    });
  }

  /** Declares a named value that is not a function. */
  value(name: string, span: Syntax, value: Syntax | undefined, kind?: SymbolKind): OutlineSymbol {
    const isConstant = CONSTANT_VALUE.test(unwrapped(value)?.type ?? "");
    const symbol = this.declare(kind ?? (isConstant ? "constant" : "variable"), name, span);
    symbol.type = writtenType(this.source, field(span, "type"));
    this.recorder.within(symbol, () => {
      readDecorators(this, span.children);
      this.recorder.returns(this.read(value, symbol.kind === "variable"));
    });
    return symbol;
  }

  /** Binds the names of a pattern to the parts of a value. */
  bind(pattern: Syntax | undefined, value: Value, type?: string): void {
    if (!pattern) return;
    const { source, recorder } = this;
    switch (pattern.type) {
      case "identifier": {
        const hoisted = this.#hoisted.get(pattern);
        if (hoisted) hoisted.value = value ?? undefined;
        else recorder.local(source.of(pattern), value, type);
        return;
      }
      case "assignment_pattern":
        return this.bind(field(pattern, "left"), oneOf([value, this.read(field(pattern, "right"))]));
      case "rest_pattern":
        return this.bind(firstChild(pattern), value);
      case "array_pattern": {
        // A hole, as in `[, second]`, has no node, so the commas are counted.
        let [position, from] = [0, pattern.start];
        for (const item of pattern.children) {
          position += source.text.slice(from, item.start).split(",").length - 1;
          this.bind(item, { elementOf: value, position });
          from = item.end;
        }
        return;
      }
      case "object_pattern": {
        const whole = type ? { cast: value, type } : value;
        for (const entry of withoutComments(pattern)) {
          const key = nameOf(source, field(entry, "left") ?? entry);
          const part = entry.type === "rest_pattern" ? whole : recorder.use("read", key, entry.start, whole);
          this.bind(field(entry, "value") ?? entry, part);
        }
      }
    }
  }

  #isLocal(declarator: Syntax, isTop: boolean): boolean {
    if (declarator.type !== "variable_declarator" || requiredBy(this.source, declarator)) return false;
    if (field(declarator, "name")?.type !== "identifier") return true;
    const value = unwrapped(field(declarator, "value"));
    if (value?.type === "class" || functionIn(this.source, value)) return false;
    // A component's plain state would crowd its outline; computed values hold code.
    return !isTop || (this.root.kind === "component" && !argumentsOf(value).some(isFunction));
  }

  #hoist(declarator: Syntax): void {
    const pattern = field(declarator, "name");
    const type = pattern?.type === "identifier" ? writtenType(this.source, field(declarator, "type")) : undefined;
    for (const name of boundNames(pattern)) {
      this.recorder.local(this.source.of(name), null, type);
      this.#hoisted.set(name, this.recorder.current!.locals!.at(-1)!);
    }
  }

  #variable(declarator: Syntax, isTop: boolean, isExported: boolean): OutlineSymbol | undefined {
    const { source, recorder } = this;
    const [pattern, value] = [field(declarator, "name"), field(declarator, "value")];
    const required = requiredBy(source, declarator);
    if (required || !pattern) return void required?.forEach((each) => this.imports.push(each));
    if (pattern.type === "identifier" && (isExported || !this.#isLocal(declarator, isTop))) {
      if (functionIn(source, value)) return this.#namedFunction(declarator, value!);
      const name = source.of(pattern);
      return (value?.type === "class" ? readTypeDeclaration(this, value, name) : undefined) ??
        this.value(name, declarator, value);
    }
    const type = writtenType(source, field(declarator, "type"));
    if (type) recorder.type(type, declarator.start);
    this.bind(pattern, this.read(value), type);
    if (!isExported) return undefined;
    return boundNames(pattern).map((name) => {
      const symbol = this.declare("variable", source.of(name), name);
      recorder.within(symbol, () => recorder.returns(readCallee(this, "read", { ...name, type: "identifier" })));
      return symbol;
    })[0];
  }

  #namedFunction(declaration: Syntax, value: Syntax): OutlineSymbol {
    const { recorder } = this;
    const name = nameOf(this.source, declaration);
    const namesake = this.declared.get(name);
    const symbol = this.function("function", name, declaration, value);
    // Two blocks of one symbol may each have a function of this name, and a name alone would find the first.
    if (namesake?.kind === "function" && namesake.parent === symbol.parent) {
      recorder.local(name, recorder.symbolValue(symbol));
    }
    return symbol;
  }

  #bindParameters(nodes: readonly Syntax[], parameters: readonly Parameter[]): void {
    nodes.forEach((node, position) => {
      const parameter = parameters[position]!;
      parameter.value = this.read(field(node, "value")) ?? undefined;
      if (parameter.name.startsWith("#")) this.bind(field(node, "pattern"), this.recorder.lookUp(parameter.name)!);
    });
  }

  /** What the calls around a function use, such as `debounce` and its delay. */
  #readWrappers(value: Syntax, code: Syntax): void {
    let call = unwrapped(value);
    while (call && call !== code) {
      this.read(field(call, "function"));
      const given = argumentsOf(call);
      const inner = given.find(({ start, end }) => start <= code.start && code.end <= end);
      for (const argument of given) if (argument !== inner) this.read(argument);
      call = unwrapped(inner);
    }
  }

  #body(body: Syntax | undefined, declares: boolean): Value | undefined {
    if (body?.type === "statement_block") return void this.statements(body.children, false, declares);
    return body && this.read(body, declares && unwrapped(body)?.type === "object");
  }
}
