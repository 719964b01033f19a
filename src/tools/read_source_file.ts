import { KbError } from "../base/errors.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { fileNotFound, normalisePath, onlyPathEndingIn, sourcePathForms } from "../files/paths.ts";
import { type LineRange, lineRangeOf, lineRangeParameters, renderLineRange } from "./line_range.ts";
import { kbName, text } from "./parameters.ts";
import { defineTool } from "./tool.ts";

export const readSourceFile = defineTool({
  name: "read_source_file",
  title: "Read a source file",
  description: "Shows a source file, or a range of its lines, with line numbers, as it is on disk now. " +
    "Use it to read around a path:line that another tool gave.",
  route: "/read/source",
  parameters: {
    kb: kbName,
    path: text(
      'The file as the other tools print it, such as "repos/shop/src/Order.java". Its end is enough if no other file shares it.',
    ),
    ...lineRangeParameters,
  },
  needs: [],
  readsDisk: true,
  wholeOverRest: true,

  run({ files, source }, args): LineRange {
    const wanted = normalisePath(args.path);
    for (const path of sourcePathForms(wanted)) {
      try {
        return lineRangeOf(path, files.readAsWritten(SOURCE_PREFIX + path), args);
      } catch (error) {
        if (!(error instanceof KbError && error.code === "FILE_NOT_FOUND")) throw error;
      }
    }
    const only = onlyPathEndingIn(wanted, source?.paths ?? []);
    if (only) return lineRangeOf(only, files.readAsWritten(SOURCE_PREFIX + only), args);
    const advice = /^(domains|knowledgeBase)\//.test(wanted)
      ? "Use read_document for a document."
      : "Find it with search_source or list_source.";
    throw fileNotFound(wanted, source?.paths ?? [], advice);
  },

  render: (range, args) => renderLineRange("read_source_file", args.kb, range),
});
