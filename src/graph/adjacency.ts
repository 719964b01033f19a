/** Which edges leave and enter each node. Kept live, graphology's graph would cost many times these arrays. */

import { MultiDirectedGraph } from "graphology";
import type { Groups } from "../code/structure/columns.ts";

export interface Adjacency {
  /** By node: the numbers of its edges. */
  outgoing: Groups;
  incoming: Groups;
}

/** Nodes are keys of plain objects there, and V8 gives an object with a small numeric key an array that long. */
const FIRST_KEY = 1_000_000;

export function adjacencyOf(nodeCount: number, { from, to }: { from: Uint32Array; to: Uint32Array }): Adjacency {
  const graph = new MultiDirectedGraph();
  const noAttributes = {};
  const keys = Array.from({ length: nodeCount }, (_, node) => graph.addNode(FIRST_KEY + node, noAttributes));
  from.forEach((source, edge) => graph.addDirectedEdgeWithKey(edge, keys[source], keys[to[edge]!], noAttributes));
  function frozen(edgesOf: (key: string) => string[]): Groups {
    const [starts, items] = [new Uint32Array(nodeCount + 1), new Uint32Array(graph.size)];
    for (let node = 0, at = 0; node < nodeCount; starts[++node] = at) {
      for (const edge of edgesOf(keys[node]!)) items[at++] = Number(edge);
    }
    return { starts, items };
  }
  return { outgoing: frozen((key) => graph.outEdges(key)), incoming: frozen((key) => graph.inEdges(key)) };
}
