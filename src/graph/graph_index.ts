/** The graph as its builder saw the KB. Nodes go by their number. */

import { groupAt, stringAt } from "../code/structure/columns.ts";
import type { Index } from "../files/indexing.ts";
import { LabelScorer } from "./labels.ts";
import type { GraphSnapshot } from "./snapshot.ts";

export interface GraphNode {
  id: string;
  label: string;
  type: string;
  path: string;
  /** 0 when unknown. */
  line: number;
  domain: string;
  signature: string;
  docstring: string;
}

export interface GraphEdge {
  from: number;
  to: number;
  relation: string;
  confidence: string;
}

export class GraphIndex implements Index {
  readonly labels: LabelScorer;
  readonly #snapshot: GraphSnapshot;
  readonly #pathNumbers: Map<string, number>;

  constructor(snapshot: GraphSnapshot) {
    this.#snapshot = snapshot;
    this.#pathNumbers = new Map(snapshot.paths.map((path, number) => [path, number]));
    this.labels = new LabelScorer(snapshot.labelIndex);
  }

  get warnings(): readonly string[] {
    return this.#snapshot.warnings;
  }

  summary(): { loaded: boolean; nodes: number; edges: number } {
    const { loaded, nodes, edges } = this.#snapshot;
    return { loaded, nodes: nodes.lines.length, edges: edges.from.length };
  }

  node(node: number): GraphNode {
    const { nodes, words } = this.#snapshot;
    return {
      id: this.idOf(node),
      label: this.labelOf(node),
      type: words[nodes.types[node]!]!,
      path: this.pathOf(node),
      line: this.lineOf(node),
      domain: words[nodes.domains[node]!]!,
      signature: stringAt(nodes.signatures, node),
      docstring: stringAt(nodes.docstrings, node),
    };
  }

  idOf(node: number): string {
    return stringAt(this.#snapshot.nodes.ids, node);
  }

  labelOf(node: number): string {
    return stringAt(this.#snapshot.nodes.labels, node);
  }

  pathOf(node: number): string {
    return this.#snapshot.paths[this.#snapshot.nodes.paths[node]!]!;
  }

  lineOf(node: number): number {
    return this.#snapshot.nodes.lines[node]!;
  }

  /** Whether the node is in a test, or in generated or vendored code. */
  isMinor(node: number): boolean {
    return this.#snapshot.minorPaths[this.#snapshot.nodes.paths[node]!] === 1;
  }

  nodesIn(path: string): Uint32Array {
    const number = this.#pathNumbers.get(path);
    return number === undefined ? new Uint32Array() : groupAt(this.#snapshot.nodesByPath, number);
  }

  inDegree(node: number): number {
    const { starts } = this.#snapshot.adjacency.incoming;
    return starts[node + 1]! - starts[node]!;
  }

  outgoing(node: number): GraphEdge[] {
    return Array.from(groupAt(this.#snapshot.adjacency.outgoing, node), (edge) => this.#edge(edge));
  }

  incoming(node: number): GraphEdge[] {
    return Array.from(groupAt(this.#snapshot.adjacency.incoming, node), (edge) => this.#edge(edge));
  }

  #edge(edge: number): GraphEdge {
    const { edges, words } = this.#snapshot;
    return {
      from: edges.from[edge]!,
      to: edges.to[edge]!,
      relation: words[edges.relations[edge]!]!,
      confidence: words[edges.confidences[edge]!]!,
    };
  }
}
