/** The one tool that is answered by the catalog instead of a KB. */

import type { Caller } from "../access/caller.ts";
import { type Catalog, HOW_TO_ADD, warningsOf } from "../catalog/catalog.ts";
import type { KnowledgeBase, Tier } from "../catalog/knowledge_base.ts";
import { foldersOf } from "../files/roots.ts";
import type { RepositoryState } from "../files/tracker.ts";
import { formatAge } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import type { ToolDescription } from "../tools/tool.ts";
import type { KbReport } from "../worker/protocol.ts";

const NAMES_IN_TEXT = 30;
const WARNINGS_IN_TEXT = 5;

export const listKbs: ToolDescription = {
  name: "list_kbs",
  title: "List knowledge bases",
  description:
    "List the knowledge bases with their description, size, repositories, business domains, state and warnings.",
  route: "/kbs",
  parameters: {},
};

export interface KbListing {
  name: string;
  display_name: string;
  description: string;
  project_name: string;
  kb_dir: string;
  graph_loaded: boolean;
  graph_nodes: number;
  graph_edges: number;
  bm25_loaded: boolean;
  bm25_docs: number;
  state: KbReport["state"];
  progress: number;
  age_seconds: number | null;
  domains: string[];
  source_files: number;
  source_bytes: number;
  symbols: number;
  /** Tells a gateway that it need not read whole files to mask excerpts. */
  secrets_masked: boolean;
  repos: RepositoryState[];
  warnings: string[];
  /** The commonest warnings, for programs: files missed by cause, and whether the last reload failed. */
  gap_counts?: KbReport["gapCounts"];
  outdated?: true;
  remote?: true;
  /** The tier that last answered. */
  source?: Tier;
}

export interface KbList {
  kbs: KbListing[];
  /** About the registry as a whole. */
  warnings: string[];
}

export function describeKb(kb: KnowledgeBase): KbListing {
  const { entry } = kb;
  const report = kb.report();
  return {
    name: entry.key,
    display_name: entry.displayName,
    description: entry.description,
    project_name: report.projectName,
    kb_dir: foldersOf(entry)[0] ?? "",
    graph_loaded: report.graph.loaded,
    graph_nodes: report.graph.nodes,
    graph_edges: report.graph.edges,
    bm25_loaded: report.documents.loaded,
    bm25_docs: report.documents.count,
    state: report.state,
    progress: Math.round(report.progress * 100) / 100,
    age_seconds: report.loadedAt === undefined ? null : Math.round((Date.now() - report.loadedAt) / 1000),
    domains: report.domains,
    source_files: report.sourceFiles,
    source_bytes: report.sourceBytes,
    symbols: report.symbols,
    secrets_masked: entry.maskSecrets,
    repos: report.repos ?? [],
    warnings: warningsOf(kb),
    gap_counts: report.gapCounts,
    ...report.isOutdated && { outdated: true },
    ...entry.remote && { remote: true, source: kb.source },
  };
}

export function kbList(catalog: Catalog, caller: Caller): KbList {
  // A parser's message may quote the registry, and so name a KB that the caller may not see.
  const problem = caller.kbs === "all" ? catalog.registryProblem : undefined;
  return { kbs: catalog.visibleTo(caller).map(describeKb), warnings: problem ? [problem] : [] };
}

function firstOf(items: string[], count: number): string[] {
  return items.length > count ? [...items.slice(0, count), `… and ${items.length - count} more`] : items;
}

export function renderKb(kb: KbListing): string {
  const about = kb.description ? ` — ${kb.description}` : "";
  const state = kb.state === "loading" ? `loading, ${Math.round(kb.progress * 100)}%` : kb.state;
  const facts = [
    kb.display_name === kb.name ? "" : kb.display_name,
    state,
    kb.remote ? `remote${kb.source ? `, ${kb.source}` : ""}` : "",
    // A Python server does not count these.
    kb.remote && kb.source_files === 0 ? "" : `${kb.source_files} source files, ${kb.symbols} symbols`,
    kb.age_seconds === null ? "" : `indexed ${formatAge(kb.age_seconds)} ago`,
  ];
  // A server of an earlier release gives none.
  const repos = (kb.repos ?? []).map(({ name, branch, commit }) => {
    const head = [branch, commit?.slice(0, 12)].filter(Boolean).join(" ");
    return head ? `${name} (${head})` : name;
  });
  return [
    `- ${kb.name}${about}: ${kb.graph_nodes} nodes, ${kb.graph_edges} edges, ${kb.bm25_docs} docs (dir: ${kb.kb_dir})`,
    `  ${facts.filter(Boolean).join("; ")}`,
    ...(repos.length > 0 ? [`  repos: ${firstOf(repos, NAMES_IN_TEXT).join(", ")}`] : []),
    ...(kb.domains.length > 0 ? [`  domains: ${firstOf(kb.domains, NAMES_IN_TEXT).join(", ")}`] : []),
    ...firstOf(kb.warnings, WARNINGS_IN_TEXT).map((warning) => `  warning: ${warning}`),
  ].map(printable).join("\n");
}

export function renderKbList({ kbs, warnings }: KbList): string {
  const entries = kbs.length > 0 ? kbs.map(renderKb) : [`There are no knowledge bases. ${HOW_TO_ADD}`];
  return [...entries, ...warnings.map((warning) => `warning: ${printable(warning)}`)].join("\n");
}
