/** The shape of a tool. MCP listings, REST routes, OpenAPI and the reference page all derive from it. */

import type { Pace } from "../base/pace.ts";
import type { CodeIndex } from "../code/code_index.ts";
import type { DocumentIndex } from "../documents/document_index.ts";
import type { Gap } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";
import type { GraphIndex } from "../graph/graph_index.ts";
import type { SourceIndex } from "../source/source_index.ts";
import { namingGaps } from "./gaps.ts";
import type { Arguments, Parameters } from "./parameters.ts";

export interface Indexes {
  source: SourceIndex;
  documents: DocumentIndex;
  code: CodeIndex;
  graph: GraphIndex;
}

export type IndexName = keyof Indexes;

/**
 * What a tool runs against: the indexes that it needs, and any others that are loaded by now. For a tool that needs
 * or prefers `code`, `source` is the text that the code index was built from, so its line numbers always hold.
 */
export type KbView<Needed extends IndexName> = Pick<Indexes, Needed> & Partial<Indexes> & {
  /** The source index with the edits that the code index does not have yet. */
  latestSource?: SourceIndex;
  files: KbFiles;
  /** The files that these indexes lack, or do not have as they are now. */
  gaps(indexes: readonly IndexName[]): Gap[];
  pace: Pace;
  /** The caller gets no data, so a tool may leave out of it what the text does not show. */
  isTextOnly?: boolean;
};

export type GapFilter = (gap: Gap) => boolean;

export interface ToolDescription<Declared extends Parameters = Parameters> {
  name: string;
  title: string;
  /** Written for a model that chooses between tools. */
  description: string;
  route: string;
  parameters: Declared;
}

export interface KbTool<Declared extends Parameters = Parameters, Data = unknown, Needed extends IndexName = IndexName>
  extends ToolDescription<Declared> {
  /** A call waits for these, and fails if one could not be built. */
  needs: readonly Needed[];
  /** A call waits for these too, but runs without one that could not be built. */
  prefers?: readonly IndexName[];
  /** The indexes whose gaps its reply names. By default those above, without `source` if there are others. */
  searches?: readonly IndexName[];
  /** Picks the gaps that matter to a call, where the default picks too many. */
  mayMiss?(args: Record<string, unknown>): GapFilter | Promise<GapFilter>;
  /** Of the indexes that it prefers, those without which this call's reply is incomplete, and then says so. */
  reliesOn?(args: Arguments<Declared>): readonly IndexName[];
  /** It shows one file as it is on disk, so it names no gaps, and waits while git is changing the files. */
  readsDisk?: boolean;
  /** Over REST the reply is whole unless the caller gives `max_tokens`. */
  wholeOverRest?: boolean;
  /** REST puts the fields of `data` beside `result`, as the Python server did. */
  flatOverRest?: boolean;
  /** Runs in the KB's worker and returns JSON data. `args.kb` is the KB's key. */
  run(kb: KbView<Needed>, args: Arguments<Declared>): Data | Promise<Data>;
  /** Depends on nothing but its arguments, so that merged and remote data render alike. */
  render(data: Data, args: Arguments<Declared>): string;
  /** What each KB is asked under `kb="*"`, where that is not what the caller asked. */
  argumentsForEach?(args: Arguments<Declared>): Arguments<Declared>;
  /** Joins the answers of several KBs by rank, naming each item's KB. A tool that has it takes `kb="*"`. */
  merge?(answers: { kb: string; data: Data }[], args: Arguments<Declared>): Data;
  /** Whether a question found nothing, which shows what to document next. An exact search's miss does not. */
  foundNothing?(data: Data): boolean;
}

export function defineTool<Declared extends Parameters, Data, Needed extends IndexName>(
  tool: KbTool<Declared, Data, Needed>,
): KbTool<Declared, Data, Needed> {
  return namingGaps(tool as KbTool) as KbTool<Declared, Data, Needed>;
}

/**
 * A `run` whose code is imported at its first call. The server, which only lists and renders tools, never loads it,
 * and nor does the worker of a KB that nobody asks this.
 */
export function loadedOnUse<View, Args, Data>(
  load: () => Promise<(kb: View, args: Args) => Data | Promise<Data>>,
): (kb: View, args: Args) => Data | Promise<Data> {
  let run: Awaited<ReturnType<typeof load>> | undefined;
  return (kb, args) => run ? run(kb, args) : load().then((loaded) => (run = loaded)(kb, args));
}

/** Takes each list's first item, then each one's second, and so on. Scores of different KBs do not compare. */
export function mergeByRank<Item>(lists: { kb: string; items: Item[] }[], limit: number): (Item & { kb: string })[] {
  return lists
    .flatMap(({ kb, items }) => items.map((item, rank) => ({ rank, item: { ...item, kb } })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, limit)
    .map(({ item }) => item);
}
