import { LIMITS } from "../base/limits.ts";
import type { AnswerEdge, AnswerNode, GraphAnswer } from "../graph/answer.ts";
import { clipToTokens, estimateTokens, TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { keywords } from "./keywords.ts";
import { choice, integer, kbName, maxTokens, text } from "./parameters.ts";
import { defineTool, loadedOnUse } from "./tool.ts";

const NOTE_TOKENS = 60;
const SUMMARY_TOKENS = 40;
const QUERY_TOKENS = 40;

export const queryGraph = defineTool({
  name: "query_graph",
  title: "Query the code graph",
  description: "Maps the classes, methods and concepts around a subject, and how they call and contain one another, " +
    "each with its path:line. Takes a name, a URL path, or a question in Chinese or English. " +
    "Use it for an overview of a feature; ask gives the code itself, and trace gives every caller.",
  route: "/query/graph",
  parameters: {
    query_text: text("A class or method name, a business term, or a question."),
    keywords,
    kb: kbName,
    traversal: choice('"bfs" shows what is near the matches; "dfs" follows call chains to their ends.', ["bfs", "dfs"]),
    max_nodes: integer("Most nodes to return.", { default: 50, min: 1, cap: LIMITS.results }),
    max_tokens: maxTokens(),
  },
  needs: [],
  prefers: ["source", "graph", "code"],
  reliesOn: () => ["code"],
  flatOverRest: true,
  run: loadedOnUse(async () => (await import("../graph/answer.ts")).answerGraphQuery),

  render(data: GraphAnswer, args): string {
    const { nodes, edges } = data;
    const budget = new TextBudget(args.max_tokens, NOTE_TOKENS + estimateTokens(namesakesNote(data)));
    const query = printable(clipToTokens(args.query_text, QUERY_TOKENS));
    const counts = `${plural(nodes.length, "node")}, ${plural(edges.length, "edge")}`;
    budget.tryAdd(`query_graph(kb='${printable(args.kb)}', query='${query}', ${args.traversal}): ${counts}`);
    if (!data.graph_loaded) budget.tryAdd("No graph.json is loaded, so this comes from the source alone.");
    if (nodes.length === 0) {
      return budget.finish(
        `${data.message}. Try a class or method name, other words, or search_source for exact text.`,
      );
    }
    const list = new NodeList(edges, budget);
    const starts = nodes.filter(({ via }) => via === null);
    // Starts take half of the budget at most, so that a small one still shows edges.
    const half = budget.left / 2;
    for (const start of starts) if (budget.left < half || !list.add(start)) break;
    const rest = [...nodes.filter(({ via }) => via !== null), ...starts];
    for (const node of rest) if (list.canAdd(node) && !list.add(node)) break;
    return budget.finish(closingNote(data, list));
  },
});

/** Numbered nodes, each followed by its edges to those above it, so that the text can end after any of them. */
class NodeList {
  /** By a node's `index`, which is far quicker to look up than its long id. */
  readonly shown = new Map<number, string>();
  edgeCount = 0;
  readonly #edgesOf: AnswerEdge[][] = [];
  readonly #budget: TextBudget;

  constructor(edges: AnswerEdge[], budget: TextBudget) {
    this.#budget = budget;
    for (const edge of edges) {
      (this.#edgesOf[edge.source_index] ??= []).push(edge);
      if (edge.target_index !== edge.source_index) (this.#edgesOf[edge.target_index] ??= []).push(edge);
    }
  }

  canAdd({ index, via_index }: AnswerNode): boolean {
    return !this.shown.has(index) && (via_index < 0 || this.shown.has(via_index));
  }

  add(node: AnswerNode): boolean {
    const { shown } = this;
    const number = `[${shown.size + 1}]`;
    shown.set(node.index, `${number} ${printable(node.label.startsWith(".") ? node.label.slice(1) : node.label)}`);
    const edges = (this.#edgesOf[node.index] ?? []).filter((edge) =>
      shown.has(edge.source_index) && shown.has(edge.target_index)
    );
    // A qualified name already shows its owner.
    const isImplied = ({ source_index, target_index, relation }: AnswerEdge): boolean =>
      relation === "method" && source_index !== node.via_index && target_index !== node.via_index;
    const edgeLines = edges.filter((edge) => !isImplied(edge)).map((edge) => {
      const guess = edge.confidence === "EXTRACTED" ? "" : " (guessed)";
      const site = edge.line > 0 && edge.relation === "calls" ? ` at line ${edge.line}` : "";
      const [source, target] = [shown.get(edge.source_index), shown.get(edge.target_index)];
      return `    ${source} --${printable(edge.relation)}--> ${target}${site}${guess}`;
    });
    const fits = this.#budget.tryAdd([`${number} ${printable(nodeLine(node))}`, ...edgeLines].join("\n"));
    if (fits) this.edgeCount += edges.length;
    else shown.delete(node.index);
    return fits;
  }
}

function nodeLine(node: AnswerNode): string {
  const isStart = node.via === null;
  return [
    `${isStart ? "MATCH " : ""}${node.kind} ${node.name}`,
    node.line > 0 && node.source_file ? `${node.source_file}:${node.line}` : node.source_file,
    node.stale && "(no longer in the source)",
    node.routes[0],
    node.kind === "concept" && node.domain && `domain ${node.domain}`,
    isStart && clipToTokens(node.docstring.split("\n")[0]!, SUMMARY_TOKENS),
  ].filter(Boolean).join("  ");
}

function namesakesNote({ traversal: { omitted_namesakes: count } }: GraphAnswer): string {
  return count > 0 ? `[At least ${count} more with this name: add the class, or list them with trace.]` : "";
}

function closingNote(data: GraphAnswer, list: NodeList): string {
  const { nodes, edges, traversal } = data;
  const [cutNodes, cutEdges] = [nodes.length - list.shown.size, edges.length - list.edgeCount];
  const beyond = [
    traversal.omitted_start_nodes > 0 &&
    `at least ${plural(traversal.omitted_start_nodes, "more match", "more matches")}`,
    traversal.omitted_neighbours > 0 && `${plural(traversal.omitted_neighbours, "more neighbour")} of the matches`,
  ].filter(Boolean);
  return [
    cutNodes > 0 && `[${plural(cutNodes, "node")} and ${plural(cutEdges, "edge")} did not fit: raise max_tokens.]`,
    beyond.length > 0 && `[Not visited: ${beyond.join(" and ")}. Raise max_nodes, or use trace.]`,
    namesakesNote(data),
  ].filter(Boolean).join("\n");
}
