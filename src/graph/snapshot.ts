/** graph.json as it is cached and served. Nodes are sorted by id and edges by their ends, whatever the file's order. */

import type { Groups, StringColumn } from "../code/structure/columns.ts";
import type { Adjacency } from "./adjacency.ts";

export interface GraphSnapshot {
  /** False when the KB has no graph.json. */
  loaded: boolean;
  /** Each distinct type, domain, relation and confidence. The columns of those hold positions in it. */
  words: string[];
  /** Each distinct path. A node without a file has "". */
  paths: string[];
  /** By path: 1 for a file that is a test, generated or vendored. */
  minorPaths: Uint8Array;
  nodes: {
    ids: StringColumn;
    labels: StringColumn;
    signatures: StringColumn;
    docstrings: StringColumn;
    types: Uint32Array;
    domains: Uint32Array;
    paths: Uint32Array;
    lines: Uint32Array;
  };
  nodesByPath: Groups;
  edges: { from: Uint32Array; to: Uint32Array; relations: Uint32Array; confidences: Uint32Array };
  adjacency: Adjacency;
  labelIndex: LabelIndex;
  warnings: string[];
}

export interface LabelIndex {
  /** Sorted. */
  terms: StringColumn;
  /** By term: twice the number of each node that has it, plus 1 if only its domain or comment does. */
  postings: Groups;
  /** By node. */
  labelTermCounts: Uint8Array;
}
