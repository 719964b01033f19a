/** The arrays that PHP uses as declarations: a file of settings or translations, and a request's rules. */

import type { Entry } from "../../outline.ts";
import type { Recorder } from "../../parsing/recorder.ts";
import { oneLine, type SourceText } from "../../parsing/source_text.ts";
import { childOfType, childrenOfType, type Syntax, withoutComments } from "../../parsing/syntax.ts";

const MAX_NESTING = 8;

/** A value that is no literal is given as it is written. */
export function returnedEntries(source: SourceText, statements: readonly Syntax[]): Entry[] {
  const textOf = (node: Syntax): string =>
    oneLine(node.type.endsWith("string") ? source.of(node).slice(1, -1) : source.of(node));
  const entriesIn = (array: Syntax | undefined, keys: string[]): Entry[] =>
    childrenOfType(array, "array_element_initializer").flatMap((element, position) => {
      const [value, key] = withoutComments(element).reverse();
      if (!value) return [];
      const path = [...keys, key ? textOf(key) : String(position)];
      const isNested = value.type === "array_creation_expression" && path.length < MAX_NESTING;
      const inner = isNested ? entriesIn(value, path) : [];
      return inner.length > 0
        ? inner
        : { key: path.join("."), value: textOf(value), line: source.lineAt(element.start) };
    });
  return entriesIn(returnedArray(statements), []);
}

export function returnedArray(statements: readonly Syntax[]): Syntax | undefined {
  return childOfType(statements.find(({ type }) => type === "return_statement"), "array_creation_expression");
}

/** The keys of a form request's or a validator's rules are the fields of its request. */
export function declareValidatedFields(recorder: Recorder, rules: Syntax | undefined): void {
  const { source } = recorder;
  for (const element of childrenOfType(rules, "array_element_initializer")) {
    const [key, rule] = withoutComments(element);
    const [, name, label = ""] = /^['"](\w+)(?:\|(.*))?['"]$/.exec(source.of(key)) ?? [];
    if (name && rule) {
      Object.assign(recorder.declare("field", name, element), { signature: oneLine(source.of(element)), doc: label });
    }
  }
}
