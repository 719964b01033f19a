/** What the picture shows: the nodes and edges of one or more graph answers. */

import type { AnswerEdge, AnswerNode, GraphAnswer } from "../../src/graph/answer.ts";

export interface Drawing {
  nodes: AnswerNode[];
  edges: AnswerEdge[];
  /** The nodes that matched the question itself. */
  matched: Set<string>;
  lastExpansion?: { name: string; added: number; left: number };
}

const NODES_PER_EXPANSION = 12;

export function isGuessed({ confidence }: AnswerEdge): boolean {
  return confidence !== "EXTRACTED";
}

export function drawingOf({ nodes, edges, matched_start_nodes: matched }: GraphAnswer): Drawing {
  return { nodes, edges: edgesAmong(nodes, edges), matched: new Set(matched.map(({ id }) => id)) };
}

/** Adds the next few of a node's neighbours that are not shown yet, from an answer about that node. */
export function expanded(drawing: Drawing, { id, name }: AnswerNode, around: GraphAnswer): Drawing {
  const shown = new Set(drawing.nodes.map(({ id }) => id));
  const neighbours = new Set(
    around.edges.flatMap(({ source, target }) => source === id ? target : target === id ? source : []),
  );
  const hidden = around.nodes.filter(({ id }) => neighbours.has(id) && !shown.has(id));
  const added = hidden.slice(0, NODES_PER_EXPANSION);
  const nodes = [...drawing.nodes, ...added];
  return {
    nodes,
    edges: edgesAmong(nodes, [...drawing.edges, ...around.edges]),
    matched: drawing.matched,
    lastExpansion: { name, added: added.length, left: hidden.length - added.length },
  };
}

function edgesAmong(nodes: AnswerNode[], edges: AnswerEdge[]): AnswerEdge[] {
  const ids = new Set(nodes.map(({ id }) => id));
  const among = edges.filter(({ source, target }) => source !== target && ids.has(source) && ids.has(target));
  return [...new Map(among.map((edge) => [JSON.stringify([edge.source, edge.target, edge.relation]), edge])).values()];
}

/** By id, what tells a node from others of its name: its extension, the first folder or file that differs, or else its line. */
export function twinMarks(nodes: AnswerNode[]): Map<string, string> {
  const partsOf = ({ source_file: path }: AnswerNode): string[] => [path.split(".").at(-1)!, ...path.split("/")];
  return new Map(nodes.flatMap((node) => {
    const twins = nodes.filter((other) => other !== node && other.name === node.name);
    if (twins.length === 0) return [];
    const own = partsOf(node).find((part, index) => twins.every((twin) => partsOf(twin)[index] !== part));
    return [[node.id, node.source_file ? `(${own ?? `L${node.line}`})` : `(${node.kind})`]];
  }));
}
