/** The calls whose times are measured. */

import { dirname } from "node:path/posix";
import type { Subject } from "./questions.ts";

export type Calls = [measure: string, tool: string, args: object[]];

function each(tool: string, parameter: string, values: string[]): Calls {
  return [`\`${tool}\``, tool, values.map((value) => ({ [parameter]: value }))];
}

/** Those that the Python server takes too. */
export function originalCalls({ questions: { business, documents, rareNames, methods } }: Subject): Calls[] {
  const namesAndChinese = methods.flatMap((method, at) => [method.split(".")[at % 2]!, business.at(-1 - at) ?? []]);
  return [
    each("query_graph", "query_text", [...new Set(namesAndChinese.flat())]),
    each("query_kb", "query_text", documents),
    each("search_source", "query_text", rareNames),
  ];
}

/** Those that every release takes. */
export function releasedCalls(subject: Subject): Calls[] {
  const { business, methods, documentPaths, sourcePaths } = subject.questions;
  return [
    ...originalCalls(subject),
    each("ask", "query_text", business),
    each("trace", "target", methods),
    each("read_source_file", "path", sourcePaths),
    each("read_document", "path", documentPaths),
    each("list_source", "path", sourcePaths.map((path, at) => at % 2 ? path : dirname(path))),
    each("check_docs", "path", documentPaths),
    ["`list_kbs`", "list_kbs", methods.map(() => ({ kb: undefined }))],
  ];
}

export function keywordCalls({ questions: { business, keywords } }: Subject): Calls {
  // From the list's other end, so that no question comes twice.
  const args = business.toReversed().map((query_text) => ({ query_text, keywords: keywords.get(query_text) }));
  return ["`ask` with keywords", "ask", args];
}
