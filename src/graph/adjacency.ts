/** Which edges leave and enter each node. Kept live, graphology's graph would cost many times these arrays. */

import { MultiDirectedGraph } from "graphology";
import type { Groups } from "../code/structure/columns.ts";

export interface Adjacency {
  /** By node: the numbers of its edges. */
  outgoing: Groups;
  incoming: Groups;
}

export function adjacencyOf(nodeCount: number, edges: readonly { from: number; to: number }[]): Adjacency {
  const graph = new MultiDirectedGraph();
  const noAttributes = {};
  for (let node = 0; node < nodeCount; node++) graph.addNode(node, noAttributes);
  edges.forEach(({ from, to }, edge) => graph.addDirectedEdgeWithKey(edge, from, to, noAttributes));
  function frozen(edgesOf: (node: number) => string[]): Groups {
    const [starts, items] = [new Uint32Array(nodeCount + 1), new Uint32Array(graph.size)];
    for (let node = 0, at = 0; node < nodeCount; starts[++node] = at) {
      for (const key of edgesOf(node)) items[at++] = Number(key);
    }
    return { starts, items };
  }
  return { outgoing: frozen((node) => graph.outEdges(node)), incoming: frozen((node) => graph.inEdges(node)) };
}
