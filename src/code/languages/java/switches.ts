/** Reads Java's switches and patterns. */

import type { Value } from "../../outline.ts";
import { oneOf, type Recorder } from "../../parsing/recorder.ts";
import { field, isComment, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { component } from "./values.ts";

interface CodeReader {
  read(node: Syntax | undefined): Value;
  /** Notes a type, and gives it as written unless it is `var`. */
  type(node: Syntax | undefined): string | undefined;
}

const CONSTANT_NAME = /^\p{Lu}/u;
const MAX_RESULTS = 8;

export class SwitchReader {
  readonly #recorder: Recorder;
  readonly #code: CodeReader;
  /** What the innermost switch tests, and what it yields so far. */
  #open: { subject: Value; results: Value[] } = { subject: null, results: [] };

  constructor(recorder: Recorder, code: CodeReader) {
    this.#recorder = recorder;
    this.#code = code;
  }

  read(node: Syntax): Value {
    const outer = this.#open;
    const { results } = this.#open = { subject: this.#code.read(field(node, "condition")), results: [] };
    this.#code.read(field(node, "body"));
    this.#open = outer;
    return oneOf(results.slice(0, MAX_RESULTS));
  }

  /** A label, a rule with an arrow, or a `yield`. */
  readPart(node: Syntax): void {
    if (node.type === "switch_label") return node.children.forEach((child) => this.#label(child));
    if (node.type === "yield_statement") return this.#yield(node);
    this.#recorder.block(() => {
      for (const child of node.children) {
        if (child.type === "expression_statement") this.#yield(child);
        else this.#code.read(child);
      }
    });
  }

  readPattern(node: Syntax, value: Value): void {
    const recorder = this.#recorder;
    const [type, name] = withoutComments(node);
    const written = this.#code.type(type);
    if (node.type !== "record_pattern") return name && recorder.local(recorder.source.of(name), value, written);
    const record = { cast: null, type: written ?? "" };
    withoutComments(name).forEach((part, at) => this.readPattern(part, component(recorder, record, at, part.start)));
  }

  #yield(statement: Syntax): void {
    for (const child of statement.children) {
      const value = this.#code.read(child);
      if (!isComment(child)) this.#open.results.push(value);
    }
  }

  /** In `case PAID`, the name may be a value of the subject's enum, so the use takes the subject as its argument. */
  #label(node: Syntax): void {
    const recorder = this.#recorder;
    const name = node.type === "identifier" ? recorder.source.of(node) : "";
    if (!CONSTANT_NAME.test(name) || recorder.lookUp(name) !== undefined) return void this.#code.read(node);
    recorder.useAt(recorder.use("read", name, node.start)).arguments = [this.#open.subject];
  }
}
