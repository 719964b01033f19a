import { groupPositions, stringColumn } from "../code/structure/columns.ts";
import type { BuildInput } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { GRAPH_PATH, SOURCE_PREFIX } from "../files/layout.ts";
import { maskNode } from "../files/masking.ts";
import { roleFinder } from "../files/roles.ts";
import { fileKind } from "../source/file_kind.ts";
import { plural } from "../text/format.ts";
import { adjacencyOf } from "./adjacency.ts";
import { indexLabels } from "./labels.ts";
import { isDocumentPlace, nodePath } from "./node_paths.ts";
import { type RawEdge, type RawGraph, type RawNode, readGraph } from "./read_graph.ts";
import type { GraphSnapshot } from "./snapshot.ts";

const LONGEST_TEXT = 200;
/** MyBatis Generator's query builders show by this member, so the source need not be read. */
const GENERATED_MEMBER = ".getOredCriteria()";

interface PlacedNode extends RawNode {
  path: string;
  /** `id` may be made from a label that holds a secret, so it only joins the edges. */
  shownId: string;
}

/** Numbers strings in the order that they are first seen. */
class Numbering {
  readonly #numbers = new Map<string, number>();

  get all(): string[] {
    return [...this.#numbers.keys()];
  }

  of(text: string): number {
    if (!this.#numbers.has(text)) this.#numbers.set(text, this.#numbers.size);
    return this.#numbers.get(text)!;
  }
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Throws when graph.json cannot be loaded, so that the last good graph stays. */
export async function buildGraph({ files, paths, progress }: BuildInput<GraphSnapshot>): Promise<GraphSnapshot> {
  const loaded = paths.includes(GRAPH_PATH);
  const raw: RawGraph = loaded
    ? await readGraph(files.locate(GRAPH_PATH), progress)
    : { nodes: [], edges: [], skipped: 0 };
  const nodes = placeNodes(raw.nodes, files);
  const edges = joinEdges(raw.edges, nodes);
  const [words, places] = [new Numbering(), new Numbering()];
  const nodePaths = Uint32Array.from(nodes, ({ path }) => places.of(path));
  const generated = new Set(nodes.filter(({ label }) => label === GENERATED_MEMBER).map(({ path }) => path));
  const roleOf = roleFinder((folder) => namesIn(folder, files));
  const isMinor = (path: string): boolean =>
    generated.has(path) ||
    (!isDocumentPlace(path) &&
      !["hand-written", "document"].includes(fileKind(path, undefined, roleOf(SOURCE_PREFIX + path))));
  return {
    loaded,
    paths: places.all,
    minorPaths: Uint8Array.from(places.all, (path) => Number(isMinor(path))),
    nodes: {
      ids: stringColumn(distinctIds(nodes)),
      labels: stringColumn(nodes.map(({ label }) => label)),
      signatures: stringColumn(nodes.map(({ signature }) => signature)),
      docstrings: stringColumn(nodes.map(({ docstring }) => docstring)),
      types: Uint32Array.from(nodes, ({ type }) => words.of(type)),
      domains: Uint32Array.from(nodes, ({ domain }) => words.of(domain)),
      paths: nodePaths,
      lines: Uint32Array.from(nodes, ({ line }) => line),
    },
    nodesByPath: groupPositions(nodePaths, places.all.length),
    edges: {
      from: Uint32Array.from(edges, ({ from }) => from),
      to: Uint32Array.from(edges, ({ to }) => to),
      relations: Uint32Array.from(edges, ({ relation }) => words.of(relation)),
      confidences: Uint32Array.from(edges, ({ confidence }) => words.of(confidence)),
    },
    adjacency: adjacencyOf(nodes.length, edges),
    words: words.all,
    labelIndex: indexLabels(nodes),
    warnings: raw.skipped > 0
      ? [`Skipped ${plural(raw.skipped, "malformed entry", "malformed entries")} in ${GRAPH_PATH}.`]
      : [],
  };
}

function namesIn(folder: string, files: KbFiles): string[] {
  try {
    return Array.from(Deno.readDirSync(files.locate(folder)), ({ name }) => name);
  } catch {
    // The graph may be older than the source.
    return [];
  }
}

/** Sorted, one per id and file, without those of hidden files, and with secrets masked. */
function placeNodes(raw: RawNode[], files: KbFiles): PlacedNode[] {
  const pathOf = new Map([...new Set(raw.map(({ file }) => file))].map((file) => [file, nodePath(file, files)]));
  const clipped = (text: string): string => text.slice(0, LONGEST_TEXT).toWellFormed();
  const nodes: PlacedNode[] = [];
  for (const [serial, node] of raw.entries()) {
    const path = pathOf.get(node.file);
    if (path === undefined) continue;
    const shown = files.settings.maskSecrets ? maskNode(node, path, serial) : node;
    const [label, signature, docstring] = [shown.label, shown.signature, shown.docstring].map(clipped);
    nodes.push(Object.assign(node, { path, shownId: shown.id, label, signature, docstring }));
  }
  // A node without a file comes last, and only stands in for one that has the same id and a file.
  nodes.sort((a, b) =>
    compare(a.id, b.id) || Number(a.path === "") - Number(b.path === "") || compare(a.path, b.path) ||
    a.line - b.line || compare(a.label, b.label)
  );
  return nodes.filter(({ id, path }, at) => id !== nodes[at - 1]?.id || (path !== "" && path !== nodes[at - 1]!.path));
}

/** Files of the same name give their nodes the same id. The first keeps it, and the others add their path. */
function distinctIds(nodes: PlacedNode[]): string[] {
  return nodes.map(({ id, shownId, path }, at) => id === nodes[at - 1]?.id ? `${shownId}@${path}` : shownId);
}

interface JoinedEdge {
  from: number;
  to: number;
  relation: string;
  confidence: string;
}

/** Sorted, without repeats and without those that dangle. */
function joinEdges(raw: RawEdge[], nodes: PlacedNode[]): JoinedEdge[] {
  const firstOfId = new Map<string, number>();
  const byIdAndFile = new Map<string, number>();
  nodes.forEach(({ id, file }, number) => {
    if (firstOfId.has(id)) byIdAndFile.set(`${id}\n${file}`, number);
    else firstOfId.set(id, number);
  });
  const end = (id: string, file: string): number | undefined =>
    (byIdAndFile.size > 0 ? byIdAndFile.get(`${id}\n${file}`) : undefined) ?? firstOfId.get(id);
  const edges: JoinedEdge[] = [];
  for (const { source, target, relation, confidence, file } of raw) {
    const [from, to] = [end(source, file), end(target, file)];
    if (from !== undefined && to !== undefined) edges.push({ from, to, relation, confidence });
  }
  const byEnds = (a: JoinedEdge, b: JoinedEdge): number =>
    a.from - b.from || a.to - b.to || compare(a.relation, b.relation);
  const certainFirst = ({ confidence }: JoinedEdge): string => confidence === "EXTRACTED" ? "" : confidence;
  edges.sort((a, b) => byEnds(a, b) || compare(certainFirst(a), certainFirst(b)));
  return edges.filter((edge, at) => at === 0 || byEnds(edge, edges[at - 1]!) !== 0);
}
