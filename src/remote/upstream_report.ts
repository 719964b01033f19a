/** A KB's entry in another server's `list_kbs`, as a report. */

import { isRecord } from "../base/json_file.ts";
import { emptyReport, type KbReport } from "../worker/protocol.ts";

const texts = (value: unknown): string[] => Array.isArray(value) ? value.map(String) : [];
const count = (value: unknown): number => Number(value) || 0;

export function reportFromListing(listing: Record<string, unknown>): KbReport {
  const { state, age_seconds: age } = listing;
  return {
    state: state === "loading" || state === "failed" ? state : "ready",
    progress: count(listing.progress),
    loadedAt: typeof age === "number" ? Date.now() - age * 1000 : undefined,
    projectName: String(listing.project_name ?? ""),
    graph: { loaded: !!listing.graph_loaded, nodes: count(listing.graph_nodes), edges: count(listing.graph_edges) },
    documents: { loaded: !!listing.bm25_loaded, count: count(listing.bm25_docs) },
    domains: texts(listing.domains),
    sourceFiles: count(listing.source_files),
    sourceBytes: count(listing.source_bytes),
    symbols: count(listing.symbols),
    repos: Array.isArray(listing.repos) ? listing.repos.filter(isRecord) as unknown as KbReport["repos"] : [],
    // Gateways that point at each other would repeat each other's warnings for ever.
    warnings: listing.remote ? [] : texts(listing.warnings),
  };
}

/** The Python server prints `- name — description: 3 nodes, 2 edges, 1 docs (dir: ...)` for each KB. */
export function reportFromText(text: string, kb: string): KbReport | undefined {
  const entry = new RegExp(`^- ${RegExp.escape(kb)}(?: — .*?)?: (\\d+) nodes, (\\d+) edges, (\\d+) docs`, "ms");
  const [nodes, edges = 0, documents = 0] = entry.exec(text)?.slice(1).map(Number) ?? [];
  if (nodes === undefined) return undefined;
  return {
    ...emptyReport("ready"),
    progress: 1,
    graph: { loaded: nodes > 0, nodes, edges },
    documents: { loaded: documents > 0, count: documents },
  };
}
