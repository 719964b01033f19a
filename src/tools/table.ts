import { searchSource } from "./search_source.ts";
import { readSourceFile } from "./read_source_file.ts";
import { checkDocs } from "./check_docs.ts";
import { queryKb } from "./query_kb.ts";
import { readDocument } from "./read_document.ts";
import { ask } from "./ask.ts";
import { listSource } from "./list_source.ts";
import { trace } from "./trace.ts";
import { queryGraph } from "./query_graph.ts";
import { overview } from "./overview.ts";
import { impact } from "./impact.ts";
import { definition } from "./definition.ts";
import { readImage } from "./read_image.ts";
import type { KbTool } from "./tool.ts";

/** Every tool that runs against a knowledge base, in the order that clients list them. */
export const KB_TOOLS: readonly KbTool[] = [
  ask,
  queryKb,
  searchSource,
  readSourceFile,
  readDocument,
  listSource,
  trace,
  overview,
  impact,
  checkDocs,
  queryGraph,
];

/** Only a person at the console needs these, so they are REST routes and cost an agent nothing. */
export const CONSOLE_TOOLS: readonly KbTool[] = [definition, readImage];

const TOOLS_BY_NAME = new Map([...KB_TOOLS, ...CONSOLE_TOOLS].map((tool) => [tool.name, tool]));

export function findTool(name: string): KbTool | undefined {
  return TOOLS_BY_NAME.get(name);
}
