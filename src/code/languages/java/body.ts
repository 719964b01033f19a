/** Reads Java's statements and expressions for their uses, comments and strings. */

import { has, type Value } from "../../outline.ts";
import { oneOf, type Recorder, sum } from "../../parsing/recorder.ts";
import { commentText, type SourceText } from "../../parsing/source_text.ts";
import { childOfType, childrenOfType, field, isComment, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { lambdaParameters } from "./parameters.ts";
import { literalValue, operatorOf, stringContent } from "./literals.ts";
import { SwitchReader } from "./switches.ts";
import { condition, HTTP_METHOD, inlineHandler, numberValue, recordAnnotation } from "./values.ts";

/** Reads the classes that are declared inside code. */
export interface ClassReader {
  local(declaration: Syntax): void;
  anonymous(type: Syntax, body: Syntax): void;
}

const PRIMITIVE = /^(int|long|double|float|boolean|char|byte|short|String|Integer|Long|Object)$/;
/** These pass one value to their function. */
const MAPS = /^(map|flatMap|mapToObj|forEach|thenApply|convert\w*|transform)$/;

export class BodyReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #classes: ClassReader;
  readonly #switches: SwitchReader;
  #openLambdas = 0;

  constructor(recorder: Recorder, classes: ClassReader) {
    this.#classes = classes;
    this.#switches = new SwitchReader(recorder, { read: (node) => this.read(node), type: (node) => this.#type(node) });
    this.#source = recorder.source;
    this.#recorder = recorder;
  }

  /** Records the annotations of the current symbol, or of one of its parameters. */
  readAnnotations(modifiers: Syntax | undefined, parameter?: number): void {
    for (const node of withoutComments(modifiers)) {
      const first = this.#annotation(node);
      if (parameter === undefined) continue;
      for (const use of this.#recorder.current!.uses!.slice(first)) {
        if (use.form === "annotation") use.parameter = parameter;
      }
    }
  }

  /** Records a call of the constructor of `type`, with the arguments of `node`. */
  readCreation(type: string, at: number, node: Syntax): number {
    return this.#withArguments(this.#recorder.use("new", type, at), node);
  }

  /** Reads a value whose type is declared, which gives a lambda the types of its parameters. */
  readAs(node: Syntax | undefined, type: string | undefined): Value {
    return node?.type === "lambda_expression" ? this.#lambda(node, type) : this.read(node);
  }

  /** Records what `node` uses, and returns its value. */
  read(node: Syntax | undefined): Value {
    if (!node) return null;
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "identifier":
        return recorder.name(source.of(node), node.start);
      case "this":
      case "super":
        return { self: node.type };
      case "field_access": {
        const name = field(node, "name") ?? node;
        return recorder.use("read", source.of(name), name.start, this.read(field(node, "object")));
      }
      case "method_invocation": {
        const [object, name = node] = [field(node, "object"), field(node, "name")];
        const use = recorder.use("call", source.of(name), name.start, object && this.read(object));
        for (const child of node.children) {
          if (isComment(child)) this.read(child);
          else if (child.field === "type_arguments") {
            recorder.useAt(use).typeArguments = withoutComments(child).map((type) => this.#type(type) ?? "");
          }
        }
        return this.#withArguments(use, node);
      }
      case "object_creation_expression":
        return this.#creation(node);
      case "explicit_constructor_invocation": {
        const owner = recorder.symbols[recorder.current!.parent];
        const type = field(node, "constructor")?.type === "this" ? owner?.name : owner?.supertypes?.[0];
        this.read(field(node, "object"));
        return this.readCreation(type ?? "Object", node.start, node);
      }
      case "array_creation_expression": {
        const type = `${this.#type(field(node, "type"))}[]`;
        for (const child of node.children) if (child.type === "index") this.read(child);
        return { cast: this.read(field(node, "value")), type };
      }
      case "switch_expression":
        return this.#switches.read(node);
      case "method_reference":
        return this.#methodReference(node);
      case "lambda_expression":
        return this.#lambda(node);
      case "string_literal":
        return recorder.text(stringContent(source.of(node)));
      case "comment":
        recorder.comment(commentText(source.of(node)));
        return null;
      case "class_literal":
        return { classOf: recorder.type(source.of(node).replace(/\s*\.\s*class$/, ""), node.start) };
      case "cast_expression": {
        const type = this.#type(field(node, "type")) ?? "";
        return { cast: this.readAs(field(node, "value"), type), type };
      }
      case "array_access":
        this.read(field(node, "index"));
        return { elementOf: this.read(field(node, "array")) };
      case "array_initializer":
        return { items: this.#values(node) };
      case "parenthesized_expression":
        return this.#values(node)[0] ?? null;
      case "ternary_expression":
        return oneOf(this.#values(node).slice(1));
      case "binary_expression": {
        const operands = this.#values(node);
        const operator = operatorOf(source, node);
        if (operator === "+") return sum(operands);
        return this.#openLambdas > 0 ? condition(operator, operands) : null;
      }
      case "unary_expression": {
        const operands = this.#values(node);
        if (/^-\d/.test(source.text.slice(node.start, node.start + 2))) return numberValue(source.of(node));
        return this.#openLambdas > 0 ? condition(source.text[node.start]!, operands) : null;
      }
      case "update_expression":
        return this.#assign(withoutComments(node)[0] ?? node, null);
      case "assignment_expression":
        return this.#assignment(node);
      case "annotation":
        return this.#annotation(node);
      case "modifiers":
        return null;
      default: {
        const literal = literalValue(source, node);
        if (literal === null) this.#statement(node);
        return literal;
      }
    }
  }

  #values(node: Syntax): Value[] {
    const values: Value[] = [];
    for (const child of node.children) {
      const value = this.read(child);
      if (!isComment(child)) values.push(value);
    }
    return values;
  }

  #statement(node: Syntax): void {
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "local_variable_declaration":
      case "field_declaration":
        for (const child of node.children) {
          if (child.field !== "declarator") continue;
          const type = field(node, "type");
          this.#declare(child, type, this.readAs(field(child, "value"), source.of(type)));
        }
        return;
      case "resource":
        return this.#declare(node, field(node, "type"), this.read(field(node, "value")));
      case "catch_parameter":
        return recorder.local(
          source.of(field(node, "name")),
          null,
          childrenOfType(node, "type").map((type) => this.#type(type)).join("|"),
        );
      case "instanceof_expression": {
        const [tested, right = node] = [this.read(field(node, "left")), field(node, "right")];
        return right.type === "type" ? void this.#type(right) : this.#switches.readPattern(right, tested);
      }
      case "type_pattern":
      case "record_pattern":
        return this.#switches.readPattern(node, null);
      case "switch_label":
      case "switch_rule":
      case "yield_statement":
        return this.#switches.readPart(node);
      case "return_statement":
        for (const child of node.children) {
          const value = this.readAs(child, this.#openLambdas > 0 ? undefined : recorder.current!.type);
          if (!isComment(child)) recorder.returns(value);
        }
        return;
      case "enhanced_for_statement":
        return recorder.block(() => {
          this.#declare(node, field(node, "type"), { elementOf: this.read(field(node, "value")) });
          this.read(field(node, "body"));
        });
      case "class_declaration":
      case "record_declaration":
      case "interface_declaration":
      case "enum_declaration":
        return this.#classes.local(node);
      case "if_statement":
        // A pattern's variable may outlive the statement, as after `if (!(a instanceof B b)) return;`.
        return recorder.branch(() => node.children.forEach((child) => this.read(child)));
      case "for_statement":
      case "catch_clause":
      case "try_with_resources_statement":
      case "switch_block":
      case "block":
        return recorder.block(() => node.children.forEach((child) => this.read(child)));
      default:
        for (const child of node.children) this.read(child);
    }
  }

  /** An anonymous class without methods, such as a type token or `{{ put(a, b); }}`, is no symbol. */
  #creation(node: Syntax): Value {
    const [type = node, body] = [field(node, "type"), childOfType(node, "class_body")];
    const outer = node.children[0]?.start === node.start ? this.read(node.children[0]) : undefined;
    const use = this.readCreation(this.#source.of(type), type.start, node);
    if (outer !== undefined) this.#recorder.useAt(use).on = outer;
    if (body && childOfType(body, "method_declaration")) this.#classes.anonymous(type, body);
    else this.read(body);
    return use;
  }

  #type(node: Syntax | undefined): string | undefined {
    const written = this.#source.of(node);
    if (!node || written === "var" || written === "val") return undefined;
    if (!PRIMITIVE.test(written)) this.#recorder.type(written, node.start);
    return written;
  }

  #declare(named: Syntax, type: Syntax | undefined, initial: Value): void {
    const [name, written] = [field(named, "name"), this.#type(type)];
    if (name) this.#recorder.local(this.#source.of(name), initial, written);
  }

  #assignment(node: Syntax): Value {
    const left = field(node, "left");
    const given = this.read(field(node, "right"));
    if (!left) return given;
    const operator = operatorOf(this.#source, node);
    if (operator === "+=" && left.type === "identifier") {
      return this.#assign(left, sum([this.read(left), given]));
    }
    return this.#assign(left, operator === "=" ? given : null);
  }

  #assign(left: Syntax, value: Value): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    if (left.type === "field_access") {
      const name = field(left, "name") ?? left;
      recorder.write(source.of(name), name.start, this.read(field(left, "object")), value);
    } else if (left.type !== "identifier") this.#values(left);
    else if (!recorder.assign(source.of(left), value)) recorder.write(source.of(left), left.start, undefined, value);
    return value;
  }

  #annotation(node: Syntax): number {
    const [source, recorder] = [this.#source, this.#recorder];
    const given = field(node, "arguments");
    const use = recordAnnotation(
      recorder,
      source.text.slice(node.start + 1, given?.start ?? node.end).trim(),
      node.start,
    );
    for (const element of withoutComments(given)) {
      const key = element.type === "element_value_pair" ? source.of(field(element, "key")) : undefined;
      recorder.argument(use, () => this.read(key === undefined ? element : field(element, "value")), key);
    }
    return use;
  }

  #withArguments(use: number, call: Syntax): number {
    for (const node of field(call, "arguments")?.children ?? []) {
      if (isComment(node)) this.read(node);
      else this.#recorder.argument(use, () => this.#argument(node, use));
    }
    return use;
  }

  #argument(node: Syntax, call: number): Value {
    return this.#inlineHandler(node, call) ?? this.#mappingConstructor(node, call) ?? this.read(node);
  }

  /** `map(View::new)` means the constructor that takes an element. */
  #mappingConstructor(node: Syntax, call: number): Value | undefined {
    const recorder = this.#recorder;
    const [type, method] = node.type === "method_reference" ? withoutComments(node) : [];
    if (!type || method || !MAPS.test(recorder.useAt(call).name)) return undefined;
    return recorder.lambda([{ name: "" }], () => {
      const use = recorder.use("new", this.#source.of(type), type.start);
      recorder.argument(use, () => recorder.lookUp("") ?? null);
      return use;
    });
  }

  /** As in `GET("/a", request -> …)` and `route(GET("/a"), request -> …)`. */
  #inlineHandler(node: Syntax, call: number): Value | undefined {
    if (node.type !== "lambda_expression") return undefined;
    const recorder = this.#recorder;
    const { name, arguments: before = [] } = recorder.useAt(call);
    const [first] = before;
    // A lambda after the handler documents the route.
    if (before.some((value) => has(value, "arity") || has(value, "symbol"))) return undefined;
    const route = /^(route|andRoute)$/.test(name) && typeof first === "number" ? first : call;
    if (!HTTP_METHOD.test(recorder.useAt(route).name) || first === undefined) return undefined;
    const parameters = lambdaParameters(this.#source, field(node, "parameters"));
    return inlineHandler(recorder, route, node, parameters, () => this.read(field(node, "body")));
  }

  #lambda(node: Syntax, type?: string): Value {
    const parameters = lambdaParameters(this.#source, field(node, "parameters"), type);
    for (const child of node.children) if (isComment(child)) this.read(child);
    return this.#recorder.lambda(parameters, () => {
      const body = field(node, "body");
      this.#openLambdas++;
      const value = this.read(body);
      this.#openLambdas--;
      return body?.type === "block" ? undefined : value;
    });
  }

  /** The number of parameters is the usual one: `A::new` supplies, and `A::b` takes one value. */
  #methodReference(node: Syntax): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const parts = withoutComments(node);
    const [owner = node, name = node] = [parts[0], parts.at(-1)];
    const isCreation = name.end < node.end;
    const on = (): Value => owner.type === "type" ? recorder.type(source.of(owner), owner.start) : this.read(owner);
    const use = isCreation
      ? recorder.use("new", source.of(owner), owner.start)
      : recorder.use("reference", source.of(name), name.start, owner === node ? null : on());
    return { returning: use, arity: isCreation ? 0 : 1, body: [use, use + 1] };
  }
}
