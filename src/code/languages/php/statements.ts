/** Reads the PHP that gives variables and properties their values, and the statements around it. */

import type { Value } from "../../outline.ts";
import { concatenation, oneOf, type Recorder } from "../../parsing/recorder.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import type { BodyReader } from "./body.ts";

const DECLARATION = /^(function_definition|(class|interface|trait|enum)_declaration)$/;
const MEMBER = /^((nullsafe_)?member_access|scoped_property_access|subscript)_expression$/;
const MAX_MATCH_RESULTS = 8;

export class StatementReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #body: BodyReader;
  readonly #readMembers: (nodes: readonly Syntax[]) => void;

  constructor(recorder: Recorder, body: BodyReader, readMembers: (nodes: readonly Syntax[]) => void) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#body = body;
    this.#readMembers = readMembers;
  }

  read(node: Syntax): Value {
    const body = this.#body;
    switch (node.type) {
      case "assignment_expression":
      case "reference_assignment_expression":
        return this.#assign(field(node, "left"), body.read(field(node, "right")));
      case "augmented_assignment_expression": {
        const [left, given, operator] = [field(node, "left"), body.read(field(node, "right")), body.operatorOf(node)];
        const earlier = left?.type === "variable_name" ? body.read(left) : null;
        return this.#assign(
          left,
          operator === ".=" ? concatenation([earlier, given]) : operator === "??=" ? oneOf([given, earlier]) : null,
        );
      }
      case "update_expression":
        return this.#assign(field(node, "argument"), null);
      case "static_variable_declaration":
        return this.#assign(field(node, "name"), body.read(field(node, "value")));
      case "match_expression":
        body.read(field(node, "condition"));
        return oneOf(
          withoutComments(field(node, "body")).map((arm) => arm.children.map((each) => body.read(each)).at(-1) ?? null)
            .slice(0, MAX_MATCH_RESULTS),
        );
      case "require_expression":
      case "require_once_expression":
      case "include_expression":
      case "include_once_expression": {
        const use = this.#recorder.use("call", "require", node.start);
        this.#recorder.argument(use, () => body.read(node.children[0]));
        return use;
      }
      case "return_statement":
        this.#recorder.returns(body.read(withoutComments(node)[0]));
        break;
      case "foreach_statement":
        this.#foreach(node);
        break;
      case "catch_clause": {
        const types = withoutComments(field(node, "type")).map((type) => body.classNamed(type));
        body.variables.declare(this.#source.of(field(node, "name")).slice(1), oneOf(types));
        body.read(field(node, "body"));
        break;
      }
      case "compound_statement":
      case "colon_block":
      case "case_statement":
      case "default_statement":
        this.#block(node);
        break;
      case "expression_statement":
        for (const child of node.children) body.read(child);
        body.variables.endStatement();
        break;
      case "text":
      case "named_label_statement":
      case "goto_statement":
        break;
      default:
        for (const child of node.children) body.read(child);
    }
    return null;
  }

  /** After `$a instanceof B`, the code may use `$a` as a B. */
  narrow(subject: Syntax | undefined, type: Syntax | undefined): Value {
    const [value, tested] = [this.#body.read(subject), this.#body.classNamed(type)];
    const name = this.#source.of(subject).slice(1);
    if (subject?.type === "variable_name" && name !== "this" && type?.type !== "variable_name") {
      this.#recorder.local(name, oneOf([value, tested]));
    }
    return null;
  }

  /** Helper functions are often declared inside `if (!function_exists(…))`. */
  #block({ children }: Syntax): void {
    this.#body.variables.inBranch(() => {
      if (children.some(({ type }) => DECLARATION.test(type))) this.#readMembers(children);
      else for (const child of children) this.#body.read(child);
    });
  }

  #foreach(node: Syntax): void {
    const [source, given] = withoutComments(node);
    const [key, item] = given?.type === "pair" ? withoutComments(given) : [undefined, given];
    const element = { elementOf: this.#body.read(source) };
    if (key) this.#body.variables.declare(this.#source.of(key).slice(1), null);
    if (item?.type === "list_literal") this.#assign(item, element);
    else this.#body.variables.declare(this.#source.of(item).replace(/^&?\s*\$/, ""), element);
    for (const child of node.children) if (child !== source && child !== given) this.#body.read(child);
  }

  #assign(target: Syntax | undefined, value: Value): Value {
    const body = this.#body;
    if (target?.type === "variable_name") body.variables.assign(this.#source.of(target).slice(1), value);
    else if (target?.type === "list_literal") { for (const part of withoutComments(target)) this.#assign(part, null); }
    else if (target && MEMBER.test(target.type)) {
      const { on, name, at } = body.memberOf(target);
      const [array] = target.type === "subscript_expression" ? withoutComments(target) : [];
      if (name) this.#recorder.write(name, at, on, value);
      // `$orders[] = $order` shows what a list holds.
      else if (array?.type === "variable_name" && typeof value !== "string") {
        body.variables.declare(this.#source.of(array).slice(1), oneOf([{ items: [value] }, on]));
      }
      // Changing an item changes the property that holds the array.
      const holder = array && MEMBER.test(array.type) && typeof on === "number" ? this.#recorder.useAt(on) : undefined;
      if (holder?.form === "read") this.#recorder.write(holder.name, at, holder.on, name ? null : { items: [value] });
    }
    return value;
  }
}
