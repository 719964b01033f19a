import { groupPositions, stringColumn } from "../code/structure/columns.ts";
import type { BuildInput } from "../files/indexing.ts";
import { GRAPH_PATH, SOURCE_PREFIX } from "../files/layout.ts";
import { maskNode } from "../files/masking.ts";
import { roleFinder } from "../files/roles.ts";
import { fileKind } from "../source/file_kind.ts";
import { plural } from "../text/format.ts";
import { adjacencyOf } from "./adjacency.ts";
import { indexLabels } from "./index_labels.ts";
import { Listings } from "./listings.ts";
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
    return this.#numbers.getOrInsert(text, this.#numbers.size);
  }
}

/** Several times quicker than `Uint32Array.from`, which iterates. */
function column<Item>(items: readonly Item[], numberOf: (item: Item) => number): Uint32Array {
  return new Uint32Array(items.map(numberOf));
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Throws when graph.json cannot be loaded, so that the last good graph stays. */
export async function buildGraph(input: BuildInput<GraphSnapshot>): Promise<GraphSnapshot> {
  const columns = await readColumns(input);
  // Last, so that graphology's objects take the room of those that were read.
  return { ...columns, adjacency: adjacencyOf(columns.nodes.lines.length, columns.edges) };
}

async function readColumns(
  { files, paths, progress }: BuildInput<GraphSnapshot>,
): Promise<Omit<GraphSnapshot, "adjacency">> {
  const loaded = paths.includes(GRAPH_PATH);
  const raw: RawGraph = loaded
    ? await readGraph(files.locate(GRAPH_PATH), progress)
    : { nodes: [], edges: [], skipped: 0 };
  const listings = new Listings(files);
  const nodes = placeNodes(raw.nodes, listings);
  const edges = joinEdges(raw.edges, nodes);
  const [words, places] = [new Numbering(), new Numbering()];
  const nodePaths = column(nodes, ({ path }) => places.of(path));
  const generated = new Set(nodes.filter(({ label }) => label === GENERATED_MEMBER).map(({ path }) => path));
  const roleOf = roleFinder((folder) => listings.namesIn(folder));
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
      types: column(nodes, ({ type }) => words.of(type)),
      domains: column(nodes, ({ domain }) => words.of(domain)),
      paths: nodePaths,
      lines: column(nodes, ({ line }) => line),
    },
    nodesByPath: groupPositions(nodePaths, places.all.length),
    edges: {
      from: column(edges, ({ from }) => from),
      to: column(edges, ({ to }) => to),
      relations: column(edges, ({ relation }) => words.of(relation)),
      confidences: column(edges, ({ confidence }) => words.of(confidence)),
    },
    words: words.all,
    labelIndex: indexLabels(nodes),
    warnings: raw.skipped > 0
      ? [`Skipped ${plural(raw.skipped, "malformed entry", "malformed entries")} in ${GRAPH_PATH}.`]
      : [],
  };
}

/** Sorted, one per id and file, without those of hidden files, and with secrets masked. */
function placeNodes(raw: RawNode[], listings: Listings): PlacedNode[] {
  const pathOf = new Map([...new Set(raw.map(({ file }) => file))].map((file) => [file, nodePath(file, listings)]));
  const clipped = (text: string): string => text.slice(0, LONGEST_TEXT).toWellFormed();
  const nodes: PlacedNode[] = [];
  for (const [serial, node] of raw.entries()) {
    const path = pathOf.get(node.file);
    if (path === undefined) continue;
    const shown = listings.files.settings.maskSecrets ? maskNode(node, path, serial) : node;
    const { id, type, file, line, domain } = node;
    const [label, signature, docstring] = [clipped(shown.label), clipped(shown.signature), clipped(shown.docstring)];
    nodes.push({ id, label, type, file, line, domain, signature, docstring, path, shownId: shown.id });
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
  /** By an id that several nodes have, and then by file: those after the first. */
  const others = new Map<string, Map<string, number>>();
  nodes.forEach(({ id, file }, number) => {
    if (firstOfId.getOrInsert(id, number) < number) others.getOrInsertComputed(id, () => new Map()).set(file, number);
  });
  const end = (id: string, file: string): number | undefined => others.get(id)?.get(file) ?? firstOfId.get(id);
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
