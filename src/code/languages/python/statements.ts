/** Reads Python's statements, and keeps track of what each variable may hold after branches. */

import { has, type OutlineSymbol, type Use, type Value, type WrittenType } from "../../outline.ts";
import { ARITHMETIC_ASSIGNMENT, oneOf, type Recorder } from "../../parsing/recorder.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { childOfType, field, type Syntax, visitDocumented, withoutComments } from "../../parsing/syntax.ts";
import { ExpressionReader } from "./expressions.ts";
import { writtenType } from "./hints.ts";

/** Declares what a statement defines. Gives undefined for any other statement, and null for an import. */
type Declare = (statement: Syntax) => OutlineSymbol | null | undefined;

interface FunctionState {
  globals: Set<string>;
  /** The names that the innermost branch has assigned. */
  assigned: Set<string>;
}

const PATTERN = /^(pattern_list|tuple_pattern|list_pattern|tuple|list|expression_list)$/;
const EXITS = /^(return|raise)_statement$/;

export class StatementReader {
  readonly expressions: ExpressionReader;
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #declare: Declare;
  #state: FunctionState = { globals: new Set(), assigned: new Set() };

  constructor(recorder: Recorder, declare: Declare) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#declare = declare;
    this.expressions = new ExpressionReader(recorder, (target, value) => this.#assign(target, value, true));
  }

  /** The body of a module, a class or a function. */
  readBody(nodes: readonly Syntax[]): void {
    const outer = this.#state;
    this.#state = { globals: new Set(), assigned: new Set() };
    this.#readAll(nodes);
    this.#state = outer;
  }

  #readAll(nodes: readonly Syntax[]): void {
    visitDocumented(this.#source, nodes, this.#recorder.current, (node) => {
      const declared = this.#declare(node);
      if (declared === undefined) this.#statement(node);
      return declared ?? undefined;
    });
  }

  #statement(node: Syntax): void {
    const [recorder, expressions] = [this.#recorder, this.expressions];
    switch (node.type) {
      case "ERROR":
      case "block":
      case "expression_statement":
      case "elif_clause":
      case "else_clause":
      case "finally_clause":
      case "with_statement":
      case "with_clause":
        return this.#readAll(node.children);
      case "assignment":
        return void this.#assignment(node);
      case "augmented_assignment": {
        const target = field(node, "left");
        const before = target?.type === "identifier" ? expressions.read(target) : null;
        const given = expressions.read(field(node, "right"));
        const operator = this.#source.text.slice(target?.end, field(node, "right")?.start).trim();
        if (operator.startsWith("+")) return this.#assign(target, expressions.added(before, given));
        return this.#assign(target, ARITHMETIC_ASSIGNMENT.test(operator) ? null : oneOf([before, given]));
      }
      case "return_statement":
        return withoutComments(node).forEach((child) => recorder.returns(expressions.read(child)));
      case "global_statement":
        return node.children.forEach((name) => this.#state.globals.add(this.#source.of(name)));
      case "if_statement":
        return this.#branches(node, ({ field }) => field === "consequence" || field === "alternative");
      case "try_statement":
        return this.#branches(node, ({ type }) => type === "block" || type === "except_clause");
      case "match_statement":
        expressions.read(field(node, "subject"));
        return this.#branches(field(node, "body") ?? node, ({ type }) => type === "case_clause");
      case "case_clause":
        return node.children.forEach((child) =>
          child.type === "case_pattern" ? this.#casePattern(child) : this.#statement(child)
        );
      case "for_statement":
        this.#assign(field(node, "left"), { elementOf: expressions.read(field(node, "right")) }, true);
        return this.#branches({ ...node, children: node.children.slice(2) }, ({ field }) => field === "body");
      case "while_statement":
        return this.#branches(node, ({ field }) => field === "body");
      case "with_item":
      case "except_clause":
        return node.children.forEach((child) =>
          child.type === "as_pattern" ? this.#alias(node, child) : this.#statement(child)
        );
      default: {
        const value = expressions.read(node);
        if (node.type === "call" && typeof value === "number") this.#noteAddition(node, recorder.useAt(value));
      }
    }
  }

  /** Reads the children of `node`. After those that are branches, a variable holds what any of them left in it. */
  #branches(node: Syntax, isBranch: (child: Syntax) => boolean): void {
    const [recorder, state] = [this.#recorder, this.#state];
    const outer = state.assigned;
    const outcomes = new Map<string, Value[]>();
    let count = 0;
    const merge = (): void => {
      const isExhaustive = node.type === "try_statement" || childOfType(node, "else_clause")?.field === "alternative";
      for (const [name, values] of outcomes) {
        const kept = isExhaustive && values.length === count ? [] : [recorder.lookUp(name) ?? null];
        this.#setLocal(name, oneOf([...values, ...kept]));
      }
      outcomes.clear();
    };
    for (const child of node.children) {
      if (!isBranch(child)) {
        if (child.type !== "comment") merge();
        this.#statement(child);
        continue;
      }
      recorder.block(() => {
        const assigned = state.assigned = new Set();
        this.#statement(child);
        state.assigned = outer;
        const last = withoutComments(child.type === "block" ? child : childOfType(child, "block")).at(-1);
        if (EXITS.test(last?.type ?? "")) return;
        count++;
        for (const name of assigned) outcomes.getOrInsert(name, []).push(recorder.lookUp(name) ?? null);
      });
    }
    merge();
  }

  /** `with … as name`, and `except … as name`. */
  #alias(parent: Syntax, pattern: Syntax): void {
    const [subject, target] = [pattern.children[0], field(pattern, "alias")];
    const value = this.expressions.read(subject);
    const entered = parent.type === "with_item" ? this.#recorder.use("call", "__enter__", pattern.start, value) : value;
    this.#assign(target?.children[0] ?? target, entered, true);
  }

  #casePattern(node: Syntax): void {
    if (node.type !== "dotted_name") return node.children.forEach((child) => this.#casePattern(child));
    const [first, ...rest] = this.#source.of(node).split(".");
    if (rest.length === 0 && !/^\p{Lu}/u.test(first!)) return this.#setLocal(first!, null);
    rest.reduce(
      (on: Value, name) => this.#recorder.use("read", name, node.start, on),
      this.#recorder.name(first!, node.start),
    );
  }

  #assignment(node: Syntax): Value {
    const [target, hint, right] = [field(node, "left"), field(node, "type"), field(node, "right")];
    const value = right?.type === "assignment" ? this.#assignment(right) : this.expressions.read(right);
    const type = hint && writtenType(this.#source, hint, (extra) => this.expressions.read(extra));
    if (type) this.#recorder.type(type, hint.start);
    if (type && target?.type === "identifier") this.#setLocal(this.#source.of(target), value, type);
    else this.#assign(target, value);
    return value;
  }

  #assign(target: Syntax | undefined, value: Value, isLocal = false): void {
    if (!target) return;
    const [source, recorder] = [this.#source, this.#recorder];
    if (PATTERN.test(target.type)) {
      return withoutComments(target).forEach((part, position) => {
        const listed = has(value, "items") ? value.items[position] : undefined;
        this.#assign(part, listed ?? { elementOf: value, position }, isLocal);
      });
    }
    if (target.type === "attribute") {
      const name = field(target, "attribute") ?? target;
      return recorder.write(source.of(name), name.start, this.expressions.read(field(target, "object")), value);
    }
    if (target.type === "subscript") {
      const [container, key] = [field(target, "value"), this.expressions.read(field(target, "subscript"))];
      const use = recorder.use("call", "__setitem__", target.start, this.expressions.read(container));
      recorder.useAt(use).arguments = [key, value];
      const line = source.lineAt(target.start);
      return this.#extend(container, typeof key === "string" ? { entries: [[key, value, line]] } : { items: [value] });
    }
    const name = source.of(target).replace("*", "");
    const isOutside = /^(module|class|enum)$/.test(recorder.current!.kind) && recorder.lookUp(name) === undefined;
    if (this.#state.globals.has(name) || (isOutside && !isLocal)) recorder.write(name, target.start, undefined, value);
    else this.#setLocal(name, value);
  }

  /** `orders.append(order)` shows what a local list holds. */
  #noteAddition(call: Syntax, { name, arguments: [added = null] = [] }: Use): void {
    const list = field(field(call, "function"), "object");
    if (name === "append" || name === "extend") this.#extend(list, name === "append" ? { items: [added] } : added);
  }

  #extend(container: Syntax | undefined, added: Value): void {
    const before = container?.type === "identifier" ? this.#recorder.lookUp(this.#source.of(container)) : undefined;
    if (before !== undefined) this.#setLocal(this.#source.of(container), oneOf([before, added]));
  }

  #setLocal(name: string, value: Value, type?: WrittenType): void {
    this.#recorder.local(name, value, type);
    this.#state.assigned.add(name);
  }
}
