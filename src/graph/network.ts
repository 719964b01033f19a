/**
 * graph.json and the parsed source seen as one graph. Either may be absent. The source knows better where things are
 * and what calls what; the graph adds concepts and the languages that have no parser here.
 */

import type { Link } from "../code/structure/columns.ts";
import type { Structure } from "../code/structure/structure.ts";
import type { GraphEdge, GraphIndex } from "./graph_index.ts";
import { isFileLabel } from "./labels.ts";
import { type Pairing, pairingOf } from "./pairing.ts";

/** A symbol's number, or the complement (`~node`) of a node that has no symbol. */
export type Vertex = number;

export interface Edge {
  from: Vertex;
  to: Vertex;
  relation: string;
  /** From a method or statement to its declaration, whichever word `relation` has for that. */
  overrides: boolean;
  /** In graph.json's words. Anything but EXTRACTED is a guess. */
  confidence: string;
  /** In the file of `from`, or 0 when the source does not show it. */
  line: number;
}

type Direction = "outgoing" | "incoming";

const CERTAIN = "EXTRACTED";
/** Between two symbols, the source states these itself. */
const PARSED_RELATIONS = new Set([
  "calls",
  "method",
  "contains",
  "extends",
  "inherits",
  "implements",
  "imports",
  "imports_from",
  "references",
]);
const LANGUAGES: [RegExp, string][] = [[/^([cm]?[jt]sx?|vue|svelte)$/, "js"], [/^(kt|scala|groovy)$/, "java"], [
  /^(h|cc|[ch]pp)$/,
  "c",
]];

export function isGuess({ confidence }: { confidence: string }): boolean {
  return confidence !== CERTAIN;
}

function languageOf(path: string): string {
  const extension = path.slice(path.lastIndexOf(".") + 1);
  return LANGUAGES.find(([pattern]) => pattern.test(extension))?.[1] ?? extension;
}

export class Network {
  readonly graph: GraphIndex | undefined;
  readonly structure: Structure | undefined;
  readonly #pairing: Pairing | undefined;
  readonly #outgoing = new Map<Vertex, Edge[]>();

  constructor(graph: GraphIndex | undefined, structure: Structure | undefined) {
    this.graph = graph;
    this.structure = structure;
    this.#pairing = graph && structure && pairingOf(graph, structure);
  }

  vertexOf(node: number): Vertex {
    return this.#pairing?.symbolOf(node) ?? ~node;
  }

  nodeOf(vertex: Vertex): number | undefined {
    return vertex < 0 ? ~vertex : this.#pairing?.nodeOf(vertex);
  }

  isParsed(node: number): boolean {
    return this.#pairing?.isParsed(node) ?? false;
  }

  /** A symbol's kind, or what a node's label and type show. */
  kindOf(vertex: Vertex): string {
    if (vertex >= 0) return this.structure!.kindOf(vertex);
    const { label, type, path, domain } = this.graph!.node(~vertex);
    if (label.endsWith("()")) return label.startsWith(".") ? "method" : "function";
    if (isFileLabel(label) && path.endsWith(label)) return "file";
    if (type === "code") return path === "" ? "external" : "class";
    return domain !== "" && type === "document" ? "concept" : type;
  }

  /** Whether it is in a test, or in generated or vendored code. */
  isMinor(vertex: Vertex): boolean {
    if (vertex < 0) return this.graph!.isMinor(~vertex);
    const kind = this.structure!.fileKind(this.structure!.fileOf(vertex));
    return kind !== "hand-written" && kind !== "document";
  }

  isPlumbing(vertex: Vertex): boolean {
    return vertex >= 0 && this.structure!.isPlumbing(vertex);
  }

  /** Whether it implements or overrides a method, or is such a method. */
  hasOverrides(vertex: Vertex): boolean {
    const structure = this.structure;
    return vertex < 0 || structure!.overridden(vertex).length + structure!.implementations(vertex).length > 0;
  }

  /** About how many things point at it. */
  popularity(vertex: Vertex): number {
    return vertex < 0 ? this.graph!.inDegree(~vertex) : this.structure!.incomingCount(vertex);
  }

  outgoing(vertex: Vertex): Edge[] {
    let edges = this.#outgoing.get(vertex);
    if (!edges) this.#outgoing.set(vertex, edges = this.#edges(vertex, "outgoing"));
    return edges;
  }

  incoming(vertex: Vertex): Edge[] {
    return this.#edges(vertex, "incoming");
  }

  #edges(vertex: Vertex, direction: Direction): Edge[] {
    if (vertex < 0) return this.#stillTrue(this.graph![direction](~vertex));
    const structure = this.structure!;
    const edges: Edge[] = [];
    for (const link of structure[direction](vertex)) {
      // An enum's values all create it, which its members say already.
      if (link.relation !== "creates" || structure.parentOf(link.from) !== link.to) edges.push(this.#edgeOf(link));
    }
    const owner = structure.parentOf(vertex);
    if (direction === "outgoing") {
      for (const member of structure.childrenOf(vertex)) edges.push(this.#membership(vertex, member));
    } else if (owner >= 0) edges.push(this.#membership(owner, vertex));
    return edges.concat(this.#addedByGraph(vertex, direction));
  }

  #addedByGraph(symbol: number, direction: Direction): Edge[] {
    const node = this.nodeOf(symbol);
    const addsNothing = this.#pairing?.addsNothing[direction];
    if (node === undefined || addsNothing![node]) return [];
    const edges = this.#stillTrue(this.graph![direction](node).filter((edge) => !this.#isRedundant(edge, node)));
    if (edges.length === 0) addsNothing![node] = 1;
    return edges;
  }

  /** Whether it links `node` to parsed code, as the source already does, or to a library's annotation or type. */
  #isRedundant({ from, to, relation }: GraphEdge, node: number): boolean {
    if (!PARSED_RELATIONS.has(relation)) return false;
    const other = from === node ? to : from;
    if (this.isParsed(other)) return true;
    return (relation === "references" || relation === "imports") && this.kindOf(~other) === "external";
  }

  #membership(owner: number, member: number): Edge {
    const relation = ["method", "constructor", "accessor"].includes(this.kindOf(member)) ? "method" : "contains";
    return { from: owner, to: member, relation, overrides: false, confidence: CERTAIN, line: 0 };
  }

  #edgeOf(link: Link): Edge {
    const { from, to, certainty, line } = link;
    const confidence = certainty === "resolved" ? CERTAIN : "INFERRED";
    const overrides = link.relation === "overrides";
    return { from, to, relation: this.structure!.wordFor(link), overrides, confidence, line };
  }

  /** The graph's edges, less those that the source states better or rules out. */
  #stillTrue(edges: GraphEdge[]): Edge[] {
    const kept: Edge[] = [];
    for (const edge of edges) {
      if (edge.relation === "calls" && isGuess(edge) && !this.#isFairGuess(edge)) continue;
      const [from, to] = [this.vertexOf(edge.from), this.vertexOf(edge.to)];
      if (from >= 0 && to >= 0 && PARSED_RELATIONS.has(edge.relation)) continue;
      const { relation, confidence } = edge;
      kept.push({ from, to, relation, overrides: relation === "overrides", confidence, line: 0 });
    }
    return kept;
  }

  /** The builder guesses calls from bare names, even across languages. */
  #isFairGuess({ from, to }: GraphEdge): boolean {
    if (this.isParsed(from)) return false;
    const [caller, callee] = [this.graph!.pathOf(from), this.graph!.pathOf(to)];
    return caller === "" || callee === "" || languageOf(caller) === languageOf(callee);
  }
}
