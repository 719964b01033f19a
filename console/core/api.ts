/** The REST routes that the console uses, with the server's own types. */

import type { AccessMode } from "../../src/access/access_mode.ts";
import type { Caller as ServerCaller } from "../../src/access/caller.ts";
import { LIMITS } from "../../src/base/limits.ts";
import type { Tier } from "../../src/catalog/knowledge_base.ts";
import type { GraphAnswer } from "../../src/graph/answer.ts";
import type { Gap } from "../../src/files/gaps.ts";
import type { AcrossKbs } from "../../src/service/across_kbs.ts";
import type { KbList, KbListing } from "../../src/service/list_kbs.ts";
import type { UnansweredQuestion } from "../../src/service/unanswered.ts";
import type { Answer } from "../../src/tools/ask/answer.ts";
import type { CheckResults } from "../../src/tools/check_docs.ts";
import type { Definitions } from "../../src/tools/definition.ts";
import type { Impact } from "../../src/tools/impact/reply.ts";
import type { Overview } from "../../src/tools/overview/render.ts";
import type { Image } from "../../src/tools/read_image.ts";
import type { LineRange } from "../../src/tools/line_range.ts";
import type { Listing } from "../../src/tools/list_source.ts";
import type { SourceMatches } from "../../src/tools/search_source.ts";
import type { Trace } from "../../src/tools/trace/reply.ts";
import { fetchJson } from "./http.ts";
import type { Params } from "./route.ts";

export const ALL_KBS = "*";

export type Caller = Pick<ServerCaller, "name" | "admin" | "authenticated"> & { access: AccessMode };
export type Kb = KbListing;

/** What the data of any tool may have beside its own fields. */
export interface Remarks extends Partial<AcrossKbs> {
  gaps?: { total: number; files: (Gap & { kb?: string })[] };
}

export interface Reply<Data> {
  /** Exactly what an agent gets. */
  result: string;
  /** Null from a KB on a Python server. */
  data: (Data & Remarks) | null;
  source: Tier;
  time_ms: number;
}

export type Tool<Data> = (params: Params, signal: AbortSignal) => Promise<Reply<Data>>;

function tool<Data>(route: string): Tool<Data> {
  return (params, signal) => fetchJson(route, params, { signal });
}

export const ask = tool<Answer>("ask");
export const searchSource = tool<SourceMatches>("search/source");
export const readSource = tool<LineRange>("read/source");
export const readDocument = tool<LineRange>("read/document");
export const listSource = tool<Listing>("list/source");
export const queryGraph = tool<GraphAnswer>("query/graph");
export const trace = tool<Trace>("trace");
export const checkDocs = tool<CheckResults>("check/docs");
export const overview = tool<Overview>("overview");
export const impact = tool<Impact>("impact");
export const definition = tool<Definitions>("definition");
export const readImage = tool<Image>("read/image");

/** Where the reader does not ask for more, the page takes this many items of one list. */
const MOST_ITEMS = 20_000;

/** Follows a tool's pages, and joins their lists of one name. `next_offset` stays set if even that is not all. */
export async function allPages<
  List extends string,
  Data extends Record<List, unknown[]> & Pick<Listing, "next_offset">,
>(
  call: Tool<Data>,
  list: List,
  params: Params,
  signal: AbortSignal,
  most = MOST_ITEMS,
): Promise<Reply<Data>> {
  const page = (offset: number): Promise<Reply<Data>> =>
    call({ ...params, offset, max_results: Math.min(LIMITS.results, most - offset) }, signal);
  const reply = await page(0);
  for (const { data } = reply; data?.next_offset && data.next_offset < most;) {
    const next = (await page(data.next_offset)).data!;
    data[list].push(...next[list]);
    data.next_offset = next.next_offset;
  }
  return reply;
}

export function listDocuments(kb: string, signal: AbortSignal): Promise<Reply<Overview>> {
  return allPages(overview, "items", { kb, kind: "documents" }, signal);
}

export function displayName(kbs: Kb[], key: string): string {
  return kbs.find(({ name }) => name === key)?.display_name || key;
}

export function whoAmI(signal: AbortSignal): Promise<Caller> {
  return fetchJson("me", {}, { signal });
}

export function listKbs(signal: AbortSignal): Promise<KbList> {
  return fetchJson("kbs", {}, { signal });
}

export function unanswered(signal: AbortSignal): Promise<{ questions: UnansweredQuestion[] }> {
  return fetchJson("unanswered", {}, { signal });
}

export function refresh(): Promise<object> {
  return fetchJson("_refresh", {}, { method: "POST" });
}
