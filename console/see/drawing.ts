/** What the picture shows: the nodes and edges of one or more graph answers, and their colours. */

import type { AnswerEdge, AnswerNode, GraphAnswer } from "../../src/graph/answer.ts";
import { t } from "../core/messages.ts";
import { layerOf } from "./layers.ts";

export interface Drawing {
  nodes: AnswerNode[];
  edges: AnswerEdge[];
  /** The nodes that matched the question itself. */
  matched: Set<string>;
  lastExpansion?: { name: string; added: number; left: number };
}

export interface Colouring {
  /** The name of a CSS variable. */
  hueOf(node: AnswerNode): string;
  legend: { name: string; hue: string }[];
}

/** The style sheet has one more, a grey for the rest. */
const HUES = 7;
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
    return [[node.id, `(${own || `${node.source_file.split("/").at(-1)}:${node.line}`})`]];
  }));
}

/** Hues go to groups in the order that they appear, so an expansion changes no colour. */
export function colouring(nodes: AnswerNode[], by: "kind" | "domain"): Colouring {
  // A domain is given as a path or only as its leaf.
  const groupOf = (node: AnswerNode): string => by === "kind" ? kindOf(node) : node.domain.split("/").at(-1)!;
  const named = [...new Set(nodes.map(groupOf))].filter(Boolean).slice(0, HUES);
  const hueOfGroup = (group: string): string => `--hue-${named.includes(group) ? named.indexOf(group) : HUES}`;
  const hasRest = nodes.some((node) => !named.includes(groupOf(node)));
  return {
    hueOf: (node) => hueOfGroup(groupOf(node)),
    legend: [...named, ...hasRest ? [t.other] : []].map((name) => ({ name, hue: hueOfGroup(name) })),
  };
}

/** Most nodes are methods, so those are told apart by their tier. */
function kindOf({ kind, source_file: path, routes }: AnswerNode): string {
  const layer = /^(method|function|statement)$/.test(kind) ? layerOf({ kind, path, routes }) : "code";
  return layer === "code" ? t.kind(kind) : t.layers[layer];
}
