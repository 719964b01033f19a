/** Reads Kotlin's statements and expressions for their uses, comments and strings. */

import { has, type OutlineSymbol, type Value, type WrittenType } from "../../outline.ts";
import { concatenation, oneOf, type Recorder, sum } from "../../parsing/recorder.ts";
import { commentText } from "../../parsing/source_text.ts";
import { component, condition, HTTP_METHOD, inlineHandler, recordAnnotation, words } from "../java/values.ts";
import {
  type Argument,
  type Code,
  type CodeOf,
  type Declaration,
  EACH,
  isDeclaration,
  type Pattern,
  type TypeUse,
} from "./tree.ts";

/** Functions whose lambda takes no parameter, so that `it` there is still that of the lambda around it. */
const GIVES_NO_IT = words(`apply run with lazy launch async runBlocking withContext coroutineScope supervisorScope
  runCatching buildString buildList buildMap transaction synchronized getOrPut ifEmpty ifBlank require check
  requireNotNull checkNotNull orElseGet orElseThrow debug info warn error`);
const GIVES_RECEIVER_AS_IT = words("let also takeIf takeUnless use");
const CLASS_NAME = /^\p{Lu}.*\p{Ll}/u;
const BASIC_TYPE = /^(Int|Long|Double|Float|Boolean|Char|String|Any|Unit)$/;
const MAX_DEPTH = 400;
const MAX_BRANCH_VALUES = 8;

export class BodyReader {
  readonly #recorder: Recorder;
  readonly #declare: (node: Declaration) => OutlineSymbol | undefined;
  readonly #usesKtor: boolean;
  #openLambdas = 0;
  #depth = 0;

  /** `declare` reads a class or a function that is declared inside code. */
  constructor(recorder: Recorder, declare: (node: Declaration) => OutlineSymbol | undefined, usesKtor: boolean) {
    this.#usesKtor = usesKtor;
    this.#recorder = recorder;
    this.#declare = declare;
  }

  /** Reads the code of a symbol of its own, wherever it stands. */
  outsideLambdas(read: () => void): void {
    const outer = this.#openLambdas;
    this.#openLambdas = 0;
    read();
    this.#openLambdas = outer;
  }

  readAnnotation({ written, at, arguments: given = [] }: TypeUse, parameter?: number): void {
    const use = recordAnnotation(this.#recorder, written, at);
    this.#recorder.useAt(use).parameter = parameter;
    this.#withArguments(use, given);
  }

  readCreation(type: WrittenType, at: number, given: readonly Argument[]): number {
    return this.#withArguments(this.#recorder.use("new", type, at), given);
  }

  /** `by lazy { … }` has the value of its lambda, and `by inject<Orders>()` the type that it names. */
  readInitialValue({ value, modifiers }: Declaration): Value {
    const given = this.read(value);
    if (!modifiers.includes("by")) return given;
    const call = typeof given === "number" ? this.#recorder.useAt(given) : undefined;
    const last = call?.arguments?.at(-1);
    if (call?.name === "lazy" && has(last, "arity")) return last.returning ?? null;
    return call?.typeArguments ? { cast: null, type: call.typeArguments[0]! } : null;
  }

  /** Records what `node` uses, and returns its value. */
  read(node: Code | undefined): Value {
    if (!node || this.#depth >= MAX_DEPTH) return null;
    this.#depth++;
    const value = isDeclaration(node) ? this.#declaration(node) : this.#valueOf(node);
    this.#depth--;
    return value;
  }

  #valueOf(node: Exclude<Code, Declaration>): Value {
    const recorder = this.#recorder;
    switch (node.type) {
      case "literal":
        return node.value;
      case "name":
        // A lambda may have a receiver of its own, so the same name may mean something else there.
        if (this.#openLambdas === 0 || recorder.lookUp(node.name) !== undefined) {
          return recorder.name(node.name, node.at);
        }
        return recorder.use("read", node.name, node.at);
      case "text":
        return this.#text(node);
      case "self":
        if (node.label && CLASS_NAME.test(node.label)) return { cast: null, type: node.label };
        return node.word === "this" ? this.#this() : { self: node.word };
      case "member": {
        const on = this.read(node.on);
        return has(on, "classOf") && node.name === "java" ? on : recorder.use("read", node.name, node.at, on);
      }
      case "reference":
        return this.#reference(node);
      case "call":
        return this.#call(node);
      case "operation":
        return this.#operation(node);
      case "as":
        return { cast: this.read(node.operand), type: this.#type(node.written, node.start) ?? "" };
      case "is":
      case "!is":
        this.#narrow(node.operand, this.read(node.operand), node);
        return null;
      case "lambda":
        return this.#lambda(node);
      case "block":
        return recorder.block(() => this.#statements(node.body));
      case "choice":
        return this.#choice(node);
      case "loop":
        return recorder.block(() => {
          const over = this.read(node.over);
          const { variable } = node;
          // A map is taken apart into its key and its value, and a list into those of each element.
          if (variable) {
            this.#bind(variable, variable.parts ? recorder.use("call", EACH, node.start, over) : { elementOf: over });
          }
          this.read(node.body);
          return null;
        });
      case "return": {
        const value = this.read(node.value);
        // Without a label it leaves the function, and is no result of the lambda.
        if (node.value && (node.isLabelled || this.#openLambdas === 0)) recorder.returns(value);
        return null;
      }
      default:
        recorder.comment(commentText(recorder.source.of(node)));
        return null;
    }
  }

  /** An extension and a scope function's lambda give `this` another meaning, until a class starts in them. */
  #this(): Value {
    const bound = this.#recorder.lookUp("this");
    let inner = bound;
    while (has(inner, "outer")) inner = inner.outer;
    return bound === undefined || has(inner, "self") ? this.#recorder.self : bound;
  }

  /** The value of the last one. */
  #statements(nodes: readonly Code[]): Value {
    let last: Value = null;
    for (const node of nodes) {
      const value = this.read(node);
      if (!node.type.endsWith("comment")) last = value;
    }
    return last;
  }

  #declaration(node: Declaration): Value {
    const recorder = this.#recorder;
    if (node.type === "property") {
      this.#bind(node, this.readInitialValue(node));
      for (const comment of node.children) this.read(comment as Code);
      return recorder.lookUp(node.name) ?? null;
    }
    if (node.type === "fun" && !node.name) {
      const parameters = (node.parameters ?? []).filter(isDeclaration).map(({ name, written }) => ({
        name,
        type: written,
      }));
      return recorder.lambda(parameters, () => node.value ? this.read(node.value) : void this.read(node.body));
    }
    const symbol = this.#declare(node);
    return symbol ? recorder.symbolValue(symbol) : null;
  }

  #bind({ name, at, written, parts }: Pattern, value: Value): void {
    if (!parts) return this.#recorder.local(name, value, this.#type(written, at));
    parts.forEach((part, position) => {
      if (part.name !== "_") this.#bind(part, component(this.#recorder, value, position, part.at));
    });
  }

  #type(written: WrittenType | undefined, at: number): WrittenType | undefined {
    if (written && !BASIC_TYPE.test(written)) this.#recorder.type(written, at);
    return written || undefined;
  }

  /** A smart cast: after a test of its type, a name has that type. */
  #narrow(subject: Code | undefined, value: Value, test: CodeOf<"is" | "!is" | "as">): void {
    const type = this.#type(test.written, test.start);
    const name = subject?.type === "name" || subject?.type === "property" ? subject.name : undefined;
    if (name && type) this.#recorder.bind(name, { cast: value, type });
  }

  #choice({ subject, branches }: CodeOf<"choice">): Value {
    const recorder = this.#recorder;
    const tested = this.read(subject);
    const values = branches.map(({ conditions, caught, body }) => {
      // What `if (a !is B) return` shows holds after it.
      const leaves = conditions[0]?.type === "!is" && conditions[0].operand !== undefined;
      if (leaves) this.read(conditions[0]);
      return recorder.block(() => {
        for (const test of leaves ? [] : conditions) {
          if ((test.type !== "is" && test.type !== "!is") || test.operand) this.read(test);
          else this.#narrow(conditions.length === 1 && test.type === "is" ? subject : undefined, tested, test);
        }
        if (caught) this.#bind(caught, null);
        return this.read(body);
      });
    });
    return oneOf(values.filter((value) => value !== null).slice(0, MAX_BRANCH_VALUES));
  }

  #text({ parts }: CodeOf<"text">): Value {
    const recorder = this.#recorder;
    return concatenation(parts.map((part) => typeof part === "string" ? recorder.text(part) : this.read(part)));
  }

  #reference({ on, name, at }: CodeOf<"member" | "reference">): Value {
    const recorder = this.#recorder;
    if (name === "class") return { classOf: this.read(on) };
    const use = !on && CLASS_NAME.test(name)
      ? recorder.use("new", name, at)
      : recorder.use("reference", name, at, on && this.read(on));
    return { returning: use, arity: 1, body: [use, use + 1] };
  }

  #call({ callee, typeArguments, arguments: given, start }: CodeOf<"call">): Value {
    const recorder = this.#recorder;
    const types = typeArguments.map((written) => this.#type(written, start) ?? "");
    const isNamed = callee.type === "member" || (callee.type === "name" && !this.#isLocalFunction(callee.name));
    let use: number;
    if (!isNamed) use = recorder.use("call", "", start, this.read(callee));
    else if (callee.type === "member") use = recorder.use("call", callee.name, callee.at, this.read(callee.on));
    else {
      const { name, at } = callee as CodeOf<"name">;
      // Only its capital tells a constructor from a function.
      if (CLASS_NAME.test(name)) return this.readCreation(types.length > 0 ? `${name}<${types}>` : name, at, given);
      use = recorder.use("call", name, at);
    }
    if (types.length > 0) recorder.useAt(use).typeArguments = types;
    return this.#withArguments(use, given);
  }

  /** A variable hides a function of its name only if it can be called. */
  #isLocalFunction(name: string): boolean {
    const value = this.#recorder.lookUp(name);
    const { parameters, locals } = this.#recorder.current!;
    const variable = has(value, "parameter")
      ? parameters![value.parameter]
      : has(value, "local")
      ? locals![value.local]
      : undefined;
    return value !== undefined && (variable?.type?.includes("Function<") ?? true);
  }

  #inlineHandler({ parameters, body, start, end }: CodeOf<"lambda">, call: number): Value | undefined {
    const { name, on } = this.#recorder.useAt(call);
    if (!HTTP_METHOD.test(this.#usesKtor && on === undefined ? name.toUpperCase() : name)) return undefined;
    const variables = parameters?.map(({ name, written }) => ({ name, type: written })) ?? [{ name: "it" }];
    return inlineHandler(
      this.#recorder,
      call,
      { start, end },
      variables,
      () => this.outsideLambdas(() => this.#statements(body)),
    );
  }

  #withArguments(use: number, given: readonly Argument[]): number {
    for (const { name, value } of given) {
      const read = (): Value =>
        value.type === "lambda" ? this.#inlineHandler(value, use) ?? this.#lambda(value, use) : this.read(value);
      this.#recorder.argument(use, read, name?.name, name?.at);
    }
    return use;
  }

  #lambda({ parameters: written, body, start }: CodeOf<"lambda">, call?: number): Value {
    const recorder = this.#recorder;
    const { name = "", on, arguments: before } = call === undefined ? {} : recorder.useAt(call);
    const patterns: Pattern[] = written ?? (GIVES_NO_IT.has(name) ? [] : [{ name: "it", at: start }]);
    const parameters = patterns.map((pattern) => ({
      name: pattern.name,
      type: this.#type(pattern.written, pattern.at),
    }));
    return recorder.lambda(parameters, () => {
      const receiver = name === "with" ? before?.[0] : name === "apply" || name === "run" ? on : undefined;
      if (receiver !== undefined) recorder.bind("this", receiver);
      for (const pattern of patterns) {
        if (on !== undefined && GIVES_RECEIVER_AS_IT.has(name)) this.#bind(pattern, on);
        else if (pattern.parts) this.#bind(pattern, recorder.lookUp("") ?? null);
      }
      this.#openLambdas++;
      const value = this.#statements(body);
      this.#openLambdas--;
      return value;
    });
  }

  #operation({ operator, operands }: CodeOf<"operation">): Value {
    const [left, right] = operands;
    if (/^([-+*/%]?=|\+\+|--)$/.test(operator)) {
      const given = this.read(right);
      const isAppended = operator === "+=" && left!.type === "name";
      this.#assign(left!, isAppended ? sum([this.read(left), given]) : operator === "=" ? given : null);
      return null;
    }
    const values = operands.map((operand) => this.read(operand));
    switch (operator) {
      case "+":
        return sum(values);
      case "?:":
        return oneOf(values);
      case "[]":
        return { elementOf: values[0]! };
      case ",":
        return { items: values };
      default:
        return this.#openLambdas > 0 ? condition(operator, values) : null;
    }
  }

  #assign(left: Code, value: Value): void {
    const recorder = this.#recorder;
    if (left.type === "member") recorder.write(left.name, left.at, this.read(left.on), value);
    else if (left.type !== "name") this.read(left);
    else if (!recorder.assign(left.name, value)) recorder.write(left.name, left.at, undefined, value);
  }
}
