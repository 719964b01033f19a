/** Reads Python's expressions for their uses, comments and strings. */

import { has, type Parameter, type Value } from "../../outline.ts";
import { concatenation, oneOf, type Recorder, sum } from "../../parsing/recorder.ts";
import { commentText, type SourceText } from "../../parsing/source_text.ts";
import { field, isComment, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { writtenType } from "./hints.ts";
import { formatted, piecesOf } from "./strings.ts";

/** Assigns a value to a name, an attribute or a pattern. */
type Assign = (target: Syntax | undefined, value: Value) => void;

/** Both parts of `Page[Order]` look like this, and those of `PRICES[Size.SMALL]` do not. */
const TYPE_NAME = /^([a-z_]+\.)*([A-Z]+[a-z]\w*|list|dict|str|int)($|\[)/;
const LITERAL_TYPES: Record<string, string> = { integer: "int", float: "float", true: "bool", false: "bool" };

/** The nodes of a function's parameters, without the `*` and `/` between them. */
export function parameterNodes(list: Syntax | undefined): Syntax[] {
  return withoutComments(list).filter(({ type }) => !type.endsWith("_separator"));
}

export function parameterOf(source: SourceText, node: Syntax): Parameter {
  const written = source.of(field(node, "name") ?? (node.type === "typed_parameter" ? node.children[0] : node));
  return { name: written.replace(/^\*+/, ""), rest: /^\*(?!\*)/.test(written) || undefined };
}

export class ExpressionReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #assign: Assign;

  constructor(recorder: Recorder, assign: Assign) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#assign = assign;
  }

  /** Records what `node` uses, and returns its value. */
  read(node: Syntax | undefined): Value {
    if (!node) return null;
    const [source, recorder] = [this.#source, this.#recorder];
    switch (node.type) {
      case "identifier":
        return recorder.name(source.of(node), node.start);
      case "attribute": {
        const name = field(node, "attribute") ?? node;
        return recorder.use("read", source.of(name), name.start, this.#object(node));
      }
      case "call":
        return this.call("call", node);
      case "string":
      case "concatenated_string":
        return this.#string(node);
      case "comment":
        recorder.comment(commentText(source.of(node)));
        return null;
      case "subscript":
        return this.#subscript(node);
      case "list":
      case "tuple":
      case "set":
      case "expression_list":
        return { items: this.#values(node) };
      case "list_splat":
        return { elementOf: this.#values(node)[0] ?? null };
      case "dictionary":
        return this.#dictionary(node);
      case "list_comprehension":
      case "set_comprehension":
      case "generator_expression":
      case "dictionary_comprehension":
        return recorder.block(() => this.#comprehension(node));
      case "await":
      case "type":
      case "parenthesized_expression":
        return this.#values(node)[0] ?? null;
      case "conditional_expression":
        return oneOf(this.#values(node).filter((_, index) => index !== 1));
      case "boolean_operator":
        return oneOf(this.#values(node));
      case "binary_operator":
        return this.#operation(node);
      case "named_expression": {
        const value = this.read(field(node, "value"));
        this.#assign(field(node, "name"), value);
        return value;
      }
      case "lambda": {
        const parameters = parameterNodes(field(node, "parameters")).map((each) => parameterOf(source, each));
        return recorder.lambda(parameters, () => this.read(field(node, "body")));
      }
      case "yield": {
        const [value = null] = this.#values(node);
        recorder.returns(
          /^yield\s+from\b/.test(source.text.slice(node.start, node.start + 20)) ? value : { items: [value] },
        );
        return null;
      }
      default:
        if (LITERAL_TYPES[node.type]) return { literal: source.of(node), type: LITERAL_TYPES[node.type]! };
        for (const child of node.children) this.read(child);
        return null;
    }
  }

  /** A call, or a decorator, which may have no arguments. */
  call(form: "call" | "annotation", node: Syntax): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const callee = node.type === "call" ? field(node, "function") ?? node.children[0] : node;
    if (!callee) return null;
    const name = callee.type === "attribute" ? field(callee, "attribute") : undefined;
    const isBare = callee.type === "identifier" && recorder.lookUp(source.of(callee)) === undefined;
    if (isBare && source.of(callee) === "super") return { self: "super" };
    const use = name
      ? recorder.use(form, source.of(name), name.start, this.#object(callee))
      : isBare
      ? recorder.use(form, source.of(callee), callee.start)
      : recorder.use(form, "", callee.start, this.read(callee));
    const given = node.type === "call" ? field(node, "arguments") : undefined;
    this.readArguments(use, given?.type === "generator_expression" ? [given] : given?.children ?? []);
    return use;
  }

  /** `**options` is an argument named "**". */
  readArguments(use: number, nodes: readonly Syntax[]): void {
    const recorder = this.#recorder;
    for (const node of nodes) {
      if (isComment(node)) this.read(node);
      else if (node.type === "keyword_argument") {
        recorder.argument(use, () => this.read(field(node, "value")), this.#source.of(field(node, "name")), node.start);
      } else if (node.type === "dictionary_splat") recorder.argument(use, () => this.read(node.children[0]), "**");
      else recorder.argument(use, () => this.read(node));
    }
  }

  /** What `left + right` gives: a longer list, or else a text. */
  added(left: Value, right: Value): Value {
    const isList = has(left, "items") || has(right, "items");
    return isList
      ? { items: [left, right].flatMap((list) => has(list, "items") ? list.items : { elementOf: list }) }
      : sum([left, right]);
  }

  #values(node: Syntax): Value[] {
    return node.children.flatMap((child) => {
      const value = this.read(child);
      return isComment(child) || child.type === "line_continuation" ? [] : [value];
    });
  }

  #object(attribute: Syntax): Value {
    for (const child of attribute.children) if (isComment(child)) this.read(child);
    return this.read(field(attribute, "object"));
  }

  #string(node: Syntax): Value {
    const pieces = piecesOf(this.#source, node);
    const text = this.#recorder.text(pieces.map((piece) => typeof piece === "string" ? piece : "{}").join(""));
    if (pieces.every((piece) => typeof piece === "string")) return text;
    return concatenation(pieces.map((piece) => typeof piece === "string" ? piece : this.read(piece)));
  }

  #operation(node: Syntax): Value {
    const [left = null, right = null] = this.#values(node);
    const operator = this.#source.text.slice(field(node, "left")?.end, field(node, "right")?.start).trim()[0];
    if (operator === "+") return this.added(left, right);
    // Conditions and querysets are combined by these.
    if (operator === "|" || operator === "&") return oneOf([left, right]);
    if (operator !== "%") return null;
    if (typeof left !== "string") {
      const use = this.#recorder.use("call", "__mod__", node.start, left);
      this.#recorder.useAt(use).arguments = [right];
      return use;
    }
    return formatted(
      left,
      "%",
      has(right, "items") ? right.items : [right],
      has(right, "entries") ? right.entries : [],
    );
  }

  /** A lookup by a text is a use, since it may name a setting. So is a slice, whose named argument is its start. */
  #subscript(node: Syntax): Value {
    const [source, recorder] = [this.#source, this.#recorder];
    const [container = null, key = null] = this.#values(node);
    const index = field(node, "subscript");
    const isGeneric = [field(node, "value"), index].every((part) => TYPE_NAME.test(source.of(part).slice(0, 80)));
    if (isGeneric) return { cast: container, type: writtenType(source, node) };
    if (typeof key !== "string" && index?.type !== "slice") {
      return { elementOf: container, position: index?.type === "integer" ? Number(source.of(index)) : undefined };
    }
    const use = recorder.use("call", "__getitem__", index?.start ?? node.start, container);
    if (typeof key === "string") recorder.useAt(use).arguments = [key];
    else recorder.useAt(use).named = [["start", /^(\d+):$/.exec(source.of(index))?.[1] ?? null]];
    return use;
  }

  #dictionary(node: Syntax): Value {
    const entries: [Value, Value, number][] = [];
    for (const child of node.children) {
      const [first = null, second = null] = isComment(child) ? [this.read(child)] : this.#values(child);
      const line = this.#source.lineAt(child.start);
      if (!isComment(child)) entries.push(child.type === "pair" ? [first ?? "", second, line] : [null, first, line]);
    }
    return { entries };
  }

  #comprehension(node: Syntax): Value {
    const body = field(node, "body");
    for (const clause of node.children) {
      if (clause.type === "for_in_clause") {
        this.#assign(field(clause, "left"), { elementOf: this.read(field(clause, "right")) });
      } else if (clause !== body) this.read(clause);
    }
    return { items: [body?.type === "pair" ? this.#values(body)[1] ?? null : this.read(body)] };
  }
}
