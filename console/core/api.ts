/** The REST routes that the console uses, with the server's own types. */

import type { AccessMode } from "../../src/access/access_mode.ts";
import type { Caller as ServerCaller } from "../../src/access/caller.ts";
import type { Tier } from "../../src/catalog/knowledge_base.ts";
import type { GraphAnswer } from "../../src/graph/answer.ts";
import type { KbList, KbListing } from "../../src/service/list_kbs.ts";
import type { UnansweredQuestion } from "../../src/service/unanswered.ts";
import type { Answer } from "../../src/tools/ask/answer.ts";
import type { CheckResults } from "../../src/tools/check_docs.ts";
import type { LineRange } from "../../src/tools/line_range.ts";
import type { Listing } from "../../src/tools/list_source.ts";
import type { SourceMatches } from "../../src/tools/search_source.ts";
import type { Trace } from "../../src/tools/trace/reply.ts";
import { fetchJson } from "./http.ts";
import type { Params } from "./route.ts";

export const ALL_KBS = "*";

export type Caller = Pick<ServerCaller, "name" | "admin" | "authenticated"> & { access: AccessMode };
export type Kb = KbListing;

export interface Reply<Data> {
  /** Exactly what an agent gets. */
  result: string;
  /** Null from a KB on a Python server. */
  data: Data | null;
  source: Tier;
  time_ms: number;
}

function tool<Data>(route: string): (params: Params, signal: AbortSignal) => Promise<Reply<Data>> {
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
