import { KbError, quote } from "../base/errors.ts";
import type { Pace } from "../base/pace.ts";
import type { DocumentIndex } from "../documents/document_index.ts";
import { withoutInlineData } from "../documents/inline_data.ts";
import { documentNotFound } from "../documents/not_found.ts";
import { findMarks, type Mark, type Place, placeAt } from "../extractors/marks.ts";
import { formatOf } from "../extractors/table.ts";
import { MARKUP_NAME, SOURCE_PREFIX } from "../files/layout.ts";
import { normalisePath, onlyPathEndingIn } from "../files/paths.ts";
import { type LineRange, lineRangeOf, lineRangeParameters, renderLineRange } from "./line_range.ts";
import { integer, kbName, text } from "./parameters.ts";
import { defineTool } from "./tool.ts";

export const readDocument = defineTool({
  name: "read_document",
  title: "Read a document",
  description:
    "Read a document that query_kb, ask or check_docs named, whole or by line range, as it is on disk now. " +
    "Word, Excel, PowerPoint, PDF and HTML files are shown as Markdown.",
  route: "/read/document",
  parameters: {
    kb: kbName,
    path: text('The path as those tools print it, such as "domains/订单/README.md" or "source/docs/101_退款.md".'),
    ...lineRangeParameters,
    page: integer("Only this page of a PDF, or this slide; 0 for all.", { default: 0, min: 0 }),
    sheet: text("Only this sheet of a workbook.", ""),
  },
  needs: ["documents"],
  readsDisk: true,
  wholeOverRest: true,

  async run({ documents, files, pace }, args): Promise<LineRange & Place> {
    const path = await indexedPath(documents, args.path, pace);
    const file = files.readDocument(path);
    const marks = formatOf(path) ? findMarks(file.text.split("\n")) : [];
    const lines = args.page > 0 || args.sheet !== "" ? linesWithin(path, marks, args) : args;
    const range = lineRangeOf(path, { ...file, text: withoutInlineData(file.text) }, { ...args, ...lines });
    return { ...range, ...placeAt(marks, range.start_line) };
  },

  render(range, args): string {
    const place = range.page ? `page ${range.page}` : range.sheet && `sheet ${quote(range.sheet)}`;
    const note = place && !range.text.startsWith("<!--") ? `\n[Line ${range.start_line} is in ${place}.]` : "";
    return renderLineRange("read_document", args.kb, range) + note;
  },
});

type Lines = Pick<LineRange, "start_line" | "end_line">;

/** The part of the lines asked for that lies in the page or the sheet. */
function linesWithin(path: string, marks: Mark[], asked: Lines & Required<Place>): Lines {
  const name = asked.sheet.trim().toLowerCase();
  const index = marks.findIndex(({ page, sheet }) => page === asked.page || sheet?.trim().toLowerCase() === name);
  const wanted = asked.page > 0 ? `page ${asked.page}` : `sheet ${quote(asked.sheet)}`;
  if (index < 0) throw new KbError("INVALID_ARGUMENT", `${quote(path)} has no ${wanted}. ${whatItHas(marks)}`);
  const [first, last] = [marks[index]!.line, (marks[index + 1]?.line ?? Infinity) - 1];
  const [start, end] = [Math.max(asked.start_line, first), Math.min(asked.end_line || Infinity, last)];
  if (start <= end) return { start_line: start, end_line: end === Infinity ? 0 : end };
  const problem = `Those lines are not in ${wanted}, which starts at line ${first}`;
  throw new KbError("INVALID_ARGUMENT", `${problem}. Lines are counted through the whole document.`);
}

function whatItHas(marks: Mark[]): string {
  if (marks.length === 0) return "Read it by start_line and end_line.";
  const { page } = marks.at(-1)!;
  return page ? `Its last page is ${page}.` : `Its sheets with text are ${quote(marks.map(({ sheet }) => sheet))}.`;
}

/** Also takes `docs/...`, which is how the source tools print a raw document. */
async function indexedPath(documents: DocumentIndex, given: string, pace: Pace): Promise<string> {
  const path = normalisePath(given);
  // A document that could not be indexed is read as well, which tells the caller why.
  const found = [path, SOURCE_PREFIX + path].find((form) => documents.get(form) || documents.problemOf(form));
  const only = found ?? onlyPathEndingIn(path, documents.documents.map((document) => document.path));
  if (only) return only;
  if (/\.[a-z]\w*$/i.test(path) && !MARKUP_NAME.test(path) && !formatOf(path)) {
    throw new KbError("PATH_REFUSED", `${quote(given)} is not a document. read_source_file reads source files.`);
  }
  throw await documentNotFound(documents.documents, path, "query_kb finds documents by their words.", pace);
}
