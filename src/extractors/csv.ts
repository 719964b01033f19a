// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { decode } from "./decode.ts";
import type { ExtractInput, Extraction } from "./extractor.ts";
import { sheetBlocks } from "./grid.ts";
import { checkLimit } from "./limits.ts";
import { joinBlocks } from "./markdown.ts";

/** In a tie the earlier one wins, since commas are also common inside values. */
const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 50;
/** Excel's way to name the delimiter. */
const DECLARATION = /^"?sep=(.)"?[,;\t]*\n/i;
/** Exporters write `="007"` so that Excel keeps the zeros. */
const TEXT_FORMULA = /^="(.*)"$/;
const NO_QUOTES = "\0";

/** The delimiter that gives the most rows one width. A title above the header misleads Papa Parse's own guess. */
function findDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, preview: SAMPLE_ROWS });
    const byWidth = Map.groupBy(data.filter((row) => row.length > 1), (row) => row.length);
    return Math.max(0, ...byWidth.values().map((rows) => rows.length)) / (errors.length > 0 ? 2 : 1);
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))]!;
}

export function extractCsv({ bytes, encoding }: ExtractInput): Extraction {
  const { text: whole, warnings } = decode(bytes, encoding);
  checkLimit("characters", whole.length);
  const text = whole.replace(DECLARATION, "");
  const delimiter = DECLARATION.exec(whole)?.[1] ?? findDelimiter(text);
  let { data, errors: [error] } = Papa.parse<string[]>(text, { delimiter });
  if (error) {
    // An open quote would swallow the rows after it.
    data = Papa.parse<string[]>(text, { delimiter, quoteChar: NO_QUOTES }).data;
    warnings.push(`Row ${error.row! + 1} has a quote that is not closed or doubled, so quotes are read as text.`);
  }
  checkLimit("cells", data.reduce((sum, row) => sum + row.length, 0));
  const rows = data.map((row) => row.map((value) => ({ text: value.replace(TEXT_FORMULA, "$1") })));
  return { markdown: joinBlocks(sheetBlocks(rows)), warnings };
}
