/** Answers a graph query with data in the Python server's shape, and some more fields. */

import type { Pace } from "../base/pace.ts";
import type { CodeIndex } from "../code/code_index.ts";
import { readDomains } from "../documents/domains.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { baseName } from "../files/paths.ts";
import type { SourceIndex } from "../source/source_index.ts";
import type { GraphIndex } from "./graph_index.ts";
import { nameInLabel } from "./labels.ts";
import { Network, type Vertex } from "./network.ts";
import { isDocumentPlace } from "./node_paths.ts";
import { CALLABLE } from "./pairing.ts";
import { findStarts, rankForStarts } from "./starts.ts";
import { traverse } from "./traverse.ts";

export interface AnswerNode {
  id: string;
  label: string;
  /** With its owner, where that is known: "OrderService.cancel". */
  name: string;
  type: string;
  kind: string;
  source_file: string;
  source_location: string;
  /** 0 when unknown. */
  line: number;
  domain: string;
  depth: number;
  distance: number;
  /** The id of the node that it was reached from. */
  via: string | null;
  /** Short stand-ins for `id` and `via` within one reply. A start's `via_index` is -1. */
  index: number;
  via_index: number;
  signature: string;
  docstring: string;
  /** Such as "POST /order/cancel". */
  routes: string[];
  /** graph.json has it, and the source no longer does. */
  stale: boolean;
}

export interface AnswerEdge {
  source: string;
  target: string;
  /** The `index` of those two. */
  source_index: number;
  target_index: number;
  relation: string;
  confidence: string;
  trust: string;
  /** In the source node's file, or 0. */
  line: number;
}

export interface GraphAnswer {
  query_analysis: {
    original_query: string;
    extracted_keywords: string[];
    tokenization_method: string;
    total_nodes_scored: number;
    scoring_time_ms: number;
    top_10_scores: { id: string; score: number }[];
  };
  matched_start_nodes: { id: string; label: string; type: string; score: number; source_file: string }[];
  traversal: {
    method: string;
    max_nodes: number;
    visited_nodes: number;
    visited_edges: number;
    traverse_time_ms: number;
    /** Neighbours of the start nodes that `max_nodes` left out. */
    omitted_neighbours: number;
    omitted_start_nodes: number;
    /** Symbols that the query names and that no `max_nodes` makes starts, since they are too many. */
    omitted_namesakes: number;
  };
  nodes: AnswerNode[];
  edges: AnswerEdge[];
  total_nodes: number;
  total_edges: number;
  graph_loaded: boolean;
  message: string;
}

export interface GraphQuery {
  query_text: string;
  keywords?: string;
  traversal: "bfs" | "dfs";
  max_nodes: number;
}

interface KbParts {
  source?: SourceIndex;
  code?: CodeIndex;
  graph?: GraphIndex;
  files: KbFiles;
  pace: Pace;
}

const domainsByCode = new WeakMap<CodeIndex, Map<number, string>>();

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

export async function answerGraphQuery(
  kb: KbParts,
  { query_text, keywords = "", traversal, max_nodes }: GraphQuery,
): Promise<GraphAnswer> {
  const began = performance.now();
  const query = query_text.normalize("NFKC").trim();
  const network = new Network(kb.graph, kb.code?.structure);
  const ranking = kb.code && rankForStarts(kb.code, query, keywords);
  // Without ranked code, the keywords can only match the graph's labels.
  const labelQuery = ranking?.hits.length ? query : `${query} ${keywords}`.trim();
  const found = findStarts(network, labelQuery, ranking, () => readDomains(kb.files).domains);
  // At least half of the nodes go to neighbours, unless the starts are the symbols of a name.
  const starts = found.starts.filter(({ score }, rank) => rank < (score > 1 ? max_nodes : max_nodes / 2));
  const scored = performance.now();

  const { visits, omittedNeighbours } = await traverse(network, starts, traversal, max_nodes, kb.pace);
  const places = new Map(visits.map(({ vertex }, place) => [vertex, place]));
  const nodes: AnswerNode[] = [];
  for (const { vertex, depth, via } of visits) {
    const viaIndex = via === undefined ? -1 : places.get(via)!;
    const way = {
      depth,
      distance: depth,
      via: viaIndex < 0 ? null : nodes[viaIndex]!.id,
      index: nodes.length,
      via_index: viaIndex,
    };
    nodes.push(Object.assign(describe(kb, network, vertex), way));
  }
  const edges: AnswerEdge[] = [];
  visits.forEach(({ vertex }, source_index) => {
    for (const { to, relation, confidence, line } of network.outgoing(vertex)) {
      const target_index = places.get(to);
      if (target_index === undefined) continue;
      const [source, target] = [nodes[source_index]!.id, nodes[target_index]!.id];
      edges.push({ source, target, source_index, target_index, relation, confidence, trust: confidence, line });
    }
  });
  const matched = starts.map(({ vertex, score }) => {
    const { id, label, type, source_file } = nodes[places.get(vertex)!]!;
    return { id, label, type, score: rounded(score), source_file };
  });
  const offered = new Set(found.starts.map(({ vertex }) => vertex));
  const size = kb.graph?.summary() ?? { loaded: false, nodes: 0, edges: 0 };
  return {
    query_analysis: {
      original_query: query_text,
      extracted_keywords: ranking?.keywords.length ? ranking.keywords.map(({ text }) => text) : found.terms,
      tokenization_method: "bigram",
      total_nodes_scored: Math.max(size.nodes, network.structure?.symbolCount ?? 0),
      scoring_time_ms: rounded(scored - began),
      top_10_scores: matched.slice(0, 10).map(({ id, score }) => ({ id, score })),
    },
    matched_start_nodes: matched,
    traversal: {
      method: traversal,
      max_nodes,
      visited_nodes: nodes.length,
      visited_edges: edges.length,
      traverse_time_ms: rounded(performance.now() - scored),
      omitted_neighbours: omittedNeighbours,
      omitted_start_nodes: found.starts.length - starts.length,
      omitted_namesakes: [...found.named].filter((vertex) => !places.has(vertex) && !offered.has(vertex)).length,
    },
    nodes,
    edges,
    total_nodes: size.nodes,
    total_edges: size.edges,
    graph_loaded: size.loaded,
    message: matched.length === 0
      ? "No matching nodes found in graph"
      : `Found ${matched.length} matched start nodes, visited ${nodes.length} nodes`,
  };
}

type Description = Omit<AnswerNode, "depth" | "distance" | "via" | "index" | "via_index">;

function describe(kb: KbParts, network: Network, vertex: Vertex): Description {
  return vertex < 0 ? describeNode(kb, network, ~vertex) : describeSymbol(kb, network, vertex);
}

function describeSymbol({ code, graph, files }: KbParts, network: Network, symbol: number): Description {
  const { structure } = code!;
  const { kind, name, qualifiedName, path, line, parent, signature } = structure.symbol(symbol);
  const number = network.nodeOf(symbol);
  const node = number === undefined ? undefined : graph!.node(number);
  const isCallable = CALLABLE.has(kind);
  const label = isCallable ? `${parent < 0 || kind === "function" ? "" : "."}${name}()` : name || baseName(path);
  return {
    id: node?.id ?? `${qualifiedName || kind}#${symbol}`,
    label: node?.label ?? label,
    name: qualifiedName || baseName(path),
    type: node?.type ?? "code",
    kind: kind === "window" ? "lines" : kind,
    source_file: path,
    source_location: `L${line}`,
    line,
    domain: node?.domain || (domainsOfFiles(code!, files).get(structure.fileOf(symbol)) ?? ""),
    signature: signature || (node?.signature ?? ""),
    docstring: structure.summaryOf(symbol) || (node?.docstring ?? ""),
    routes: structure.routesOf(symbol).map(({ method, path }) => `${method} ${path}`.trim()),
    stale: false,
  };
}

function describeNode({ graph, source }: KbParts, network: Network, node: number): Description {
  const { id, label, type, path, line, domain, signature, docstring } = graph!.node(node);
  const kind = network.kindOf(~node);
  const owner = kind === "method" ? graph!.incoming(node).find(({ relation }) => relation === "method") : undefined;
  const name = nameInLabel(label);
  const isChecked = source !== undefined && source.paths.length > 0 && path !== "" && !isDocumentPlace(path);
  const isDeclared = type === "code" && kind !== "file";
  return {
    id,
    label,
    name: owner ? `${graph!.labelOf(owner.from)}.${name}` : name,
    type,
    kind,
    source_file: path,
    source_location: line > 0 ? `L${line}` : "",
    line,
    domain,
    signature,
    docstring,
    routes: [],
    stale: isChecked && (!source.has(path) || (isDeclared && !source.text(path)!.includes(name))),
  };
}

/** By file number, its narrowest domain. The code index is built anew when domains.json changes. */
function domainsOfFiles(code: CodeIndex, files: KbFiles): Map<number, string> {
  return domainsByCode.getOrInsertComputed(code, () => {
    const paths = readDomains(files).domains.map(({ path }) => path).sort((a, b) => a.length - b.length);
    return new Map(paths.flatMap((path) => [...code.ranker.filesOfDomain(path)].map((file) => [file, path] as const)));
  });
}
