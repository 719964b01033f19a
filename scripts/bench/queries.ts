/** Times every tool on servers that are running. */

import { type Calls, keywordCalls, releasedCalls } from "./calls.ts";
import { McpSession } from "./mcp_session.ts";
import { type Ask, type Latency, timeRivals } from "./measure.ts";
import type { Subject } from "./questions.ts";
import { OURS, PEER, PING } from "./report.ts";
import { systemCalls } from "./system_calls.ts";

/** By measure, and then by who was asked. */
export type Latencies = Map<string, Map<string, Latency>>;

export interface Servers {
  url: string;
  /** Of another build. */
  peerUrl: string | undefined;
  zoekt: Ask<string> | undefined;
}

export async function timeQueries(subject: Subject, { url, peerUrl, zoekt }: Servers): Promise<Latencies> {
  const { kb, count } = subject;
  const ours = await McpSession.open(url);
  const peer = peerUrl === undefined ? undefined : await McpSession.open(peerUrl);
  const latencies: Latencies = new Map();

  async function time([measure, tool, args]: Calls, other?: McpSession): Promise<void> {
    const rivals = new Map<string, Ask<object>>([[OURS, (each) => ours.call(tool, { kb, ...each })]]);
    if (other) rivals.set(PEER, (each) => other.call(tool, { kb, ...each }));
    if (zoekt && tool === "search_source") rivals.set("zoekt", (each) => zoekt(Object.values(each)[0]));
    rivals.set(PING, () => ours.request("ping"));
    latencies.set(measure, await timeRivals(args, count, rivals));
  }
  for (const calls of releasedCalls(subject)) await time(calls, peer);
  for (const calls of [keywordCalls(subject), ...await systemCalls(url, subject)]) await time(calls);
  return latencies;
}
