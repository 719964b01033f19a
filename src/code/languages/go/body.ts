/** Reads Go's statements and expressions for their uses, comments and strings. */

import type { OutlineSymbol, Parameter, Value } from "../../outline.ts";
import { ARITHMETIC_ASSIGNMENT, oneOf, type Recorder, sum } from "../../parsing/recorder.ts";
import { commentText, oneLine, type SourceText, unescaped } from "../../parsing/source_text.ts";
import { field, isComment, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { readLiteral } from "./literals.ts";
import { BUILT_IN_TYPE, namesIn, noteType, parametersOf, resultsOf, resultType, writtenType } from "./written_types.ts";

/** Declares a type inside a function. */
type DeclareType = (node: Syntax, name: Syntax) => OutlineSymbol;

const LITERAL_TYPES: Record<string, string> = {
  int_literal: "int",
  float_literal: "float64",
  true: "bool",
  false: "bool",
};
/** Calls that take a path, a topic or a timing, and then its handler. */
const REGISTERS_HANDLER =
  /^(get|post|put|delete|patch|head|options|any|all|handle|handleFunc|methodFunc|bindHandler|addFunc|(queue)?subscribe)$/i;

export class BodyReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #declareType: DeclareType;
  /** Those of the innermost function. */
  #results: Parameter[] = [];

  constructor(recorder: Recorder, declareType: DeclareType) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#declareType = declareType;
  }

  readFunction(symbol: OutlineSymbol, node: Syntax, receiver?: string): void {
    const parameters = parametersOf(this.#source, field(node, "parameters"));
    if (parameters.length > 0) symbol.parameters = parameters;
    symbol.type = resultType(this.#source, node);
    this.#recorder.within(symbol, () => {
      if (receiver) this.#recorder.bind(receiver, this.#recorder.self);
      this.#readBody(node);
    });
  }

  #readBody(node: Syntax): undefined {
    const outer = this.#results;
    this.#results = resultsOf(this.#source, node).filter(({ name }) => name !== "_");
    for (const { name, type } of this.#results) this.#recorder.local(name, null, type);
    field(node, "body")?.children.forEach((child) => this.read(child));
    this.#results = outer;
  }

  /** Records what `node` uses, and returns its value. */
  read(node: Syntax | undefined): Value {
    if (!node) return null;
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "identifier":
      case "package_identifier":
      case "type_identifier":
        return source.of(node) === "_" ? null : recorder.name(source.of(node), node.start);
      case "selector_expression": {
        const name = field(node, "field") ?? node;
        return recorder.use("read", source.of(name), name.start, this.#operand(node));
      }
      case "call_expression":
        return this.#call(
          field(node, "function"),
          field(node, "arguments")?.children ?? [],
          field(node, "type_arguments"),
        );
      case "type_conversion_expression": {
        const [type, operand] = [field(node, "type"), field(node, "operand")];
        // With one argument, a generic function's call looks like a conversion.
        if (type?.type !== "generic_type") return { cast: this.read(operand), type: noteType(recorder, type) };
        return this.#call(field(type, "type"), operand ? [operand] : [], field(type, "type_arguments"));
      }
      case "type_assertion_expression":
        return { cast: this.read(field(node, "operand")), type: noteType(recorder, field(node, "type")) };
      case "composite_literal":
        return readLiteral(
          recorder,
          (part) => this.read(part),
          field(node, "body") ?? node,
          field(node, "type"),
          node.start,
        );
      case "func_literal":
        return recorder.lambda(parametersOf(source, field(node, "parameters")), () => this.#readBody(node));
      case "interpreted_string_literal":
        return recorder.text(unescaped(source.of(node).slice(1, -1)));
      case "raw_string_literal":
        return recorder.text(source.of(node).slice(1, -1));
      case "comment":
        recorder.comment(commentText(source.of(node)));
        return null;
      case "index_expression":
        this.read(field(node, "index"));
        return { elementOf: this.read(field(node, "operand")) };
      case "unary_expression": {
        const operand = this.read(field(node, "operand"));
        return source.text[node.start] === "<"
          ? { elementOf: operand }
          : "&*".includes(source.text[node.start]!)
          ? operand
          : null;
      }
      case "variadic_argument":
        return { elementOf: this.#values(node)[0] ?? null };
      case "slice_expression":
      case "parenthesized_expression":
      case "literal_element":
        return this.#values(node)[0] ?? null;
      case "binary_expression": {
        const operands = this.#values(node);
        return this.#operator(node).startsWith("+") ? sum(operands) : null;
      }
      default:
        if (LITERAL_TYPES[node.type]) return { literal: source.of(node), type: LITERAL_TYPES[node.type]! };
        this.#statement(node);
        return null;
    }
  }

  #statement(node: Syntax): void {
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "short_var_declaration":
      case "receive_statement":
        return this.#define(withoutComments(field(node, "left")), field(node, "right"));
      case "var_spec":
      case "const_spec": {
        const [type, names] = [field(node, "type"), namesIn(node)];
        if (type?.type !== "struct_type" || !names[0]) return this.#define(names, field(node, "value"), type);
        return recorder.local(source.of(names[0]), recorder.symbolValue(this.#declareType(node, names[0])));
      }
      case "type_spec":
      case "type_alias":
        return void this.#declareType(node, field(node, "name") ?? node);
      case "assignment_statement": {
        const targets = withoutComments(field(node, "left"));
        const values = this.#spread(field(node, "right"), targets.length);
        const operator = this.#operator(node);
        if (operator.startsWith("+=")) {
          values[0] = sum([targets[0]?.type === "identifier" ? this.read(targets[0]) : null, values[0] ?? null]);
        } else if (ARITHMETIC_ASSIGNMENT.test(operator)) values[0] = null;
        return targets.forEach((target, index) => this.#assign(target, values[index] ?? null));
      }
      case "inc_statement":
      case "dec_statement":
        return this.#assign(node.children[0] ?? node, null);
      case "range_clause": {
        const names = withoutComments(field(node, "left"));
        const element = { elementOf: this.read(field(node, "right")) };
        return names.forEach((name) => recorder.local(source.of(name), name === names.at(-1) ? element : null));
      }
      case "return_statement": {
        const given = withoutComments(node)[0];
        const values = given ? this.#values(given) : this.#results.map(({ name }) => recorder.lookUp(name) ?? null);
        return values.length === 0 ? undefined : recorder.returns(values.length > 1 ? { items: values } : values[0]!);
      }
      case "type_switch_statement":
        return recorder.block(() => this.#typeSwitch(node));
      case "block":
      case "if_statement":
      case "for_statement":
      case "expression_switch_statement":
      case "expression_case":
      case "default_case":
      case "communication_case":
        return recorder.block(() => node.children.forEach((child) => this.read(child)));
      default:
        for (const child of node.children) this.read(child);
    }
  }

  #values(node: Syntax): Value[] {
    return node.children.flatMap((child) => {
      const value = this.read(child);
      return isComment(child) ? [] : [value];
    });
  }

  /** A comment may stand between the calls of a chain. */
  #operand(selector: Syntax): Value {
    for (const child of selector.children) if (isComment(child)) this.read(child);
    return this.read(field(selector, "operand") ?? field(selector, "package"));
  }

  #operator(node: Syntax): string {
    return this.#source.text.slice(field(node, "left")?.end, field(node, "right")?.start).trim();
  }

  /** The values for `count` variables, which one call may fill. */
  #spread(list: Syntax | undefined, count: number): Value[] {
    if (list?.type !== "expression_list") return [this.read(list)];
    const values = this.#values(list);
    if (count < 2 || values.length > 1 || typeof values[0] !== "number") return values;
    return Array.from({ length: count }, (_, position) => ({ elementOf: values[0]!, position }));
  }

  #define(names: Syntax[], list: Syntax | undefined, type?: Syntax): void {
    const [source, recorder] = [this.#source, this.#recorder];
    const [only] = withoutComments(list);
    if (names.length === 1 && only?.type === "func_literal") {
      return recorder.local(source.of(names[0]), this.#nestedFunction(source.of(names[0]), only));
    }
    const values = this.#spread(list, names.length);
    const written = type && noteType(recorder, type);
    names.forEach((name, index) => recorder.local(source.of(name), values[index] ?? null, written));
  }

  #assign(target: Syntax, given: Value): void {
    const [source, recorder] = [this.#source, this.#recorder];
    if (target.type === "selector_expression") {
      const name = field(target, "field") ?? target;
      return recorder.write(source.of(name), name.start, this.#operand(target), given);
    }
    const name = source.of(target);
    if (target.type === "index_expression") {
      const [container = target, key] = [field(target, "operand"), this.read(field(target, "index"))];
      const added: Value = typeof key === "string"
        ? { entries: [[key, given, source.lineAt(target.start)]] }
        : { items: [given] };
      const local = container.type === "identifier" ? recorder.lookUp(source.of(container)) : undefined;
      if (container !== target) this.#assign(container, oneOf([local ?? null, added]));
    } else if (target.type !== "identifier") target.children.forEach((child) => this.read(child));
    else if (name !== "_" && !recorder.assign(name, given)) recorder.write(name, target.start, undefined, given);
  }

  #typeSwitch(node: Syntax): void {
    const recorder = this.#recorder;
    this.read(field(node, "initializer"));
    const [alias, value] = [this.#source.of(field(node, "alias")), this.read(field(node, "value"))];
    for (const clause of node.children.filter((child) => child.field === "")) {
      recorder.block(() => {
        const types = clause.children.filter((child) => child.field === "type").map((type) => noteType(recorder, type));
        if (alias) recorder.local(alias, value, types.length === 1 ? types[0] : undefined);
        if (isComment(clause)) this.read(clause);
        for (const child of clause.children) if (child.field !== "type") this.read(child);
      });
    }
  }

  #call(callee: Syntax | undefined, given: readonly Syntax[], typeArguments: Syntax | undefined): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const isLocal = (node: Syntax | undefined): boolean =>
      recorder.lookUp(source.of(node).split(".", 1)[0]!) !== undefined;
    let types = withoutComments(typeArguments);
    const index = callee?.type === "index_expression" ? field(callee, "index") : undefined;
    if (index) [callee, types] = [field(callee, "operand"), [index]];
    // `handlers[kind](order)` calls an element, and `Parse[Order](text)` a generic function.
    const callsElement = types.length > 0 &&
      (isLocal(callee) || isLocal(types[0]) || /^["`\d]/.test(source.of(types[0])));
    const name = callee && (field(callee, "field") ?? field(callee, "name"));
    const isBare = callee?.type.endsWith("identifier") && !isLocal(callee);
    const builtIn = isBare ? this.#builtIn(source.of(callee), given.filter((node) => !isComment(node))) : undefined;
    if (builtIn !== undefined || !callee) return builtIn ?? null;
    let use: number;
    if (callsElement) {
      types.forEach((key) => this.read(key));
      use = recorder.use("call", "", callee.start, { elementOf: this.read(callee) });
    } else if (name) use = recorder.use("call", source.of(name), name.start, this.#operand(callee));
    else if (isBare) use = recorder.use("call", source.of(callee), callee.start);
    else use = recorder.use("call", "", callee.start, this.read(callee));
    if (types.length > 0 && !callsElement) {
      recorder.useAt(use).typeArguments = types.map((type) => noteType(recorder, type));
    }
    const registers = REGISTERS_HANDLER.test(source.of(name));
    for (const node of given) {
      const key = recorder.useAt(use).arguments?.[0];
      if (isComment(node)) this.read(node);
      else if (!registers || key === undefined || node.type !== "func_literal") {
        recorder.argument(use, () => this.read(node));
      } else {
        const label = `${source.of(name)} ${typeof key === "string" ? key : source.of(given[0])}`;
        recorder.argument(use, () => this.#nestedFunction(oneLine(label, 80), node));
      }
    }
    return use;
  }

  #builtIn(name: string, [first, ...rest]: Syntax[]): Value | undefined {
    if (!first) return undefined;
    const recorder = this.#recorder;
    if (name === "new") return recorder.use("new", writtenType(this.#source, first), first.start);
    if (name === "append") return oneOf([this.read(first), { items: rest.map((node) => this.read(node)) }]);
    if (name !== "make" && !BUILT_IN_TYPE.test(name)) return undefined;
    rest.forEach((node) => this.read(node));
    return name === "make" ? { cast: null, type: noteType(recorder, first) } : { cast: this.read(first), type: name };
  }

  #nestedFunction(name: string, node: Syntax): Value {
    const symbol = this.#recorder.declare("function", name, node);
    symbol.signature = oneLine(this.#source.text.slice(node.start, field(node, "body")?.start ?? node.end));
    this.readFunction(symbol, node);
    return this.#recorder.symbolValue(symbol);
  }
}
