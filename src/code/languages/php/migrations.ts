/** A migration is a PHP project's DDL, so the table that it builds and its columns are symbols. */

import type { Recorder } from "../../parsing/recorder.ts";
import { oneLine } from "../../parsing/source_text.ts";
import { field, type Syntax, withoutComments } from "../../parsing/syntax.ts";

const SCHEMA_CALL = /^[\w\\]*Schema::(?:connection\([^()]*\)\s*->)?(create|table)\(\s*['"](\w+)['"]\s*,/;
const NO_COLUMN = /^(drop|rename|index|unique|primary|foreign$|fullText|spatialIndex|comment|engine|charset|collation)/;
const IMPLIED_COLUMNS = new Map([
  ["id", ["id"]],
  ["timestamps", ["created_at", "updated_at"]],
  ["timestampsTz", ["created_at", "updated_at"]],
  ["nullableTimestamps", ["created_at", "updated_at"]],
  ["softDeletes", ["deleted_at"]],
  ["rememberToken", ["remember_token"]],
]);

/** Declares the table of `Schema::create('orders', …)`, or of `Schema::table` where it adds columns. Ignores other calls. */
export function declareMigratedTable(recorder: Recorder, call: Syntax): void {
  const { source } = recorder;
  const closure = withoutComments(field(call, "arguments"))[1]?.children[0];
  if (closure?.type !== "anonymous_function" || recorder.current?.name === "down") return;
  const [, verb, name] = SCHEMA_CALL.exec(source.text.slice(call.start, closure.start)) ?? [];
  if (!name) return;
  const statements = withoutComments(field(closure, "body")).map((node) => {
    const text = oneLine(source.of(node), 1_000);
    const [, method = "", first, second] = /^\$\w+->(\w+)\( ?(?:['"](\w+)['"](?:, ?['"](\w+)['"])?)?/.exec(text) ?? [];
    return {
      node,
      text,
      method,
      columns: columnsOf(method, first, second),
      doc: /->comment\(['"]([^'"]*)/.exec(text)?.[1] ?? "",
    };
  });
  if (verb === "table" && statements.every(({ columns }) => columns.length === 0)) return;
  const table = recorder.declare("table", name, call);
  table.signature = `Schema::${verb}('${name}')`;
  table.doc = statements.find(({ method }) => method === "comment")?.doc ?? "";
  recorder.within(table, () => {
    for (const { node, text, columns, doc } of statements) {
      for (const column of columns) {
        Object.assign(recorder.declare("column", column, node), { signature: oneLine(text), doc });
      }
    }
  });
}

function columnsOf(method: string, first: string | undefined, second: string | undefined): string[] {
  if (method === "renameColumn") return second ? [second] : [];
  if (NO_COLUMN.test(method)) return [];
  if (!first) return IMPLIED_COLUMNS.get(method) ?? [];
  return /morphs$/i.test(method) ? [`${first}_id`, `${first}_type`] : [first];
}
