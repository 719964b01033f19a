import { KbError, quote } from "../base/errors.ts";
import type { DocumentIndex } from "../documents/document_index.ts";
import { formatOf } from "../extractors/table.ts";
import { MARKUP_NAME, SOURCE_PREFIX } from "../files/layout.ts";
import { fileNotFound, normalisePath, onlyPathEndingIn } from "../files/paths.ts";
import { type LineRange, lineRangeOf, lineRangeParameters, renderLineRange } from "./line_range.ts";
import { kbName, text } from "./parameters.ts";
import { defineTool } from "./tool.ts";

export const readDocument = defineTool({
  name: "read_document",
  title: "Read a document",
  description: "Read a document that query_kb, ask or check_docs named, whole or by line range, as it is on disk now.",
  route: "/read/document",
  parameters: {
    kb: kbName,
    path: text('The path as those tools print it, such as "domains/订单/README.md" or "source/docs/101_退款.md".'),
    ...lineRangeParameters,
  },
  needs: ["documents"],
  mayMiss: false,
  wholeOverRest: true,

  run({ documents, files }, args): LineRange {
    const path = indexedPath(documents, args.path);
    return lineRangeOf(path, files.readDocument(path), args);
  },

  render: (range, args): string => renderLineRange("read_document", args.kb, range),
});

/** Also takes `docs/...`, which is how the source tools print a raw document. */
function indexedPath(documents: DocumentIndex, given: string): string {
  const path = normalisePath(given);
  // A document that could not be indexed is read as well, which tells the caller why.
  const found = [path, SOURCE_PREFIX + path].find((form) => documents.get(form) || documents.problemOf(form));
  const paths = documents.documents.map((document) => document.path);
  const only = found ?? onlyPathEndingIn(path, paths);
  if (only) return only;
  if (/\.[a-z]\w*$/i.test(path) && !MARKUP_NAME.test(path) && !formatOf(path)) {
    throw new KbError("PATH_REFUSED", `${quote(given)} is not a document. read_source_file reads source files.`);
  }
  throw fileNotFound(path, paths, "query_kb finds documents by their words.");
}
