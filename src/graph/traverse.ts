/** Walks out from the starts, spending a limited number of nodes on the neighbours that explain the most. */

import type { Pace } from "../base/pace.ts";
import { isAccessorLabel } from "./labels.ts";
import { type Edge, isGuess, type Network, type Vertex } from "./network.ts";
import type { Start } from "./starts.ts";

export interface Visit {
  vertex: Vertex;
  depth: number;
  /** The vertex that it was reached from; undefined for a start. */
  via: Vertex | undefined;
}

export interface Traversal {
  /** Every visit comes after its `via`. */
  visits: Visit[];
  /** Neighbours of the starts that there was no room for. */
  omittedNeighbours: number;
}

/** Down is toward what does the work: callees, implementations and members. */
type Heading = "down" | "up";

interface Step extends Visit {
  heading: Heading | undefined;
  /** How much the path from its start tells, from 0 to 1. */
  worth: number;
  /** Orders the steps of all starts. */
  priority: number;
}

/** The worth of following a relation along its arrow, and against it. */
const RELATION_WORTH: ReadonlyMap<string, [along: number, against: number]> = new Map(Object.entries({
  calls: [0.8, 0.7],
  requests: [0.8, 0.5],
  notifies: [0.9, 0.9],
  overrides: [0.9, 1],
  creates: [0.2, 0.3],
  method: [0.6, 0.2],
  contains: [0.5, 0.15],
  extends: [0.3, 0.5],
  inherits: [0.3, 0.5],
  implements: [0.5, 0.7],
  renders: [0.2, 0.4],
  uses: [0.3, 0.7],
  reads: [0.15, 0.4],
  writes: [0.2, 0.6],
  references: [0.1, 0.2],
  imports: [0.05, 0.1],
  imports_from: [0.05, 0.1],
}));
/** Such as `precedes` and `depends_on`, which someone chose to state. */
const OTHER_RELATION = 0.8;
const KIND_WORTH: ReadonlyMap<string, number> = new Map(
  Object.entries({ accessor: 0.1, field: 0.2, column: 0.2, external: 0.2, file: 0.3 }),
);
const GUESS = 0.4;
const MINOR = 0.15;
const BACKGROUND = 0.2;
/** Going back the other way reaches unrelated code, such as the other callers of a helper. */
const TURN = 0.15;
/** A vertex that this many others point at is worth half. */
const HUB_POPULARITY = 25;
/** Each further neighbour of one vertex waits a little longer, so that no vertex takes the whole budget. */
const SIBLING = 0.9;
const RANKED_SIBLINGS = 8;
/** Keeps a walk broad. The step from a declaration to its implementation is exempt. */
const DEEPER = 0.4;
/** Beyond a start's own neighbours, a step must be worth this much. */
const LEAST_WORTH = 0.15;
const DFS_BRANCHES = 3;
const CHAIN_STEP = 0.7;
/** With this many other neighbours, a start does without its getters, fields, tests and generated code. */
const ENOUGH_NEIGHBOURS = 4;

function stepsFrom(network: Network, from: Step): Step[] {
  const best = new Map<Vertex, Step>();
  const background = new Set<Vertex>();
  const consider = (edge: Edge, vertex: Vertex, along: boolean): void => {
    const heading = along !== edge.overrides ? "down" : "up";
    const turn = from.heading !== undefined && from.heading !== heading ? TURN : 1;
    const relation = RELATION_WORTH.get(edge.overrides ? "overrides" : edge.relation)?.[along ? 0 : 1] ??
      OTHER_RELATION;
    const byEdge = from.worth * relation * turn * (isGuess(edge) && edge.relation === "calls" ? GUESS : 1);
    if (vertex === from.vertex || (from.depth > 0 && byEdge < LEAST_WORTH) || network.isPlumbing(vertex)) return;
    const byVertex = vertexWorth(network, vertex, from.vertex);
    if (byVertex <= BACKGROUND) background.add(vertex);
    const worth = byEdge * byVertex / (1 + network.popularity(vertex) / HUB_POPULARITY);
    if ((from.depth > 0 && worth < LEAST_WORTH) || worth <= (best.get(vertex)?.worth ?? 0)) return;
    const deeper = from.depth > 0 && !edge.overrides ? DEEPER : 1;
    const priority = from.priority * deeper * worth / from.worth;
    best.set(vertex, { vertex, depth: from.depth + 1, via: from.vertex, heading, worth, priority });
  };
  for (const edge of network.outgoing(from.vertex)) consider(edge, edge.to, true);
  if (from.depth === 0 || network.popularity(from.vertex) < 2 * HUB_POPULARITY) {
    for (const edge of network.incoming(from.vertex)) consider(edge, edge.from, false);
  }
  const all = [...best.values()].sort((a, b) => b.worth - a.worth);
  const foreground = all.filter(({ vertex }) => !background.has(vertex));
  const steps = foreground.length >= ENOUGH_NEIGHBOURS ? foreground : all;
  steps.forEach((step, rank) => step.priority *= SIBLING ** Math.min(rank, RANKED_SIBLINGS));
  return steps;
}

function vertexWorth(network: Network, vertex: Vertex, from: Vertex): number {
  const kind = vertex < 0 && isAccessorLabel(network.graph!.labelOf(~vertex)) ? "field" : network.kindOf(vertex);
  const minor = network.isMinor(vertex) && !network.isMinor(from) ? MINOR : 1;
  return (KIND_WORTH.get(kind) ?? 1) * minor;
}

class Traverser {
  readonly visited = new Map<Vertex, Step>();
  readonly #network: Network;
  readonly #pace: Pace;
  /** The steps from each start, best first. */
  readonly firstSteps: Step[][] = [];

  constructor(network: Network, pace: Pace) {
    this.#network = network;
    this.#pace = pace;
  }

  async begin(starts: Start[]): Promise<void> {
    for (const { vertex, score } of starts) {
      const step = { vertex, depth: 0, via: undefined, heading: undefined, worth: 1, priority: score ** 2 };
      this.visited.set(vertex, step);
      this.firstSteps.push(await this.#stepsFrom(step));
    }
  }

  async #stepsFrom(step: Step): Promise<Step[]> {
    if (this.#pace.due) await this.#pace.rest();
    return stepsFrom(this.#network, step);
  }

  /** Always takes the step of highest priority, which falls with every edge. */
  async widen(maxNodes: number): Promise<void> {
    const queues = this.firstSteps.map((steps) => steps.toReversed());
    // Each stands in for a visited vertex's steps, at the most that their priority can be. Few get their turn.
    const unexpanded = new Set<Step>();
    while (this.visited.size < maxNodes) {
      let best: Step[] | undefined;
      let highest = -1;
      for (const queue of queues) {
        if (queue.length === 0 || queue[queue.length - 1]!.priority <= highest) continue;
        best = queue;
        highest = queue[queue.length - 1]!.priority;
      }
      const step = best?.pop();
      if (!step) return;
      if (unexpanded.delete(step)) {
        queues[queues.indexOf(best!)] = (await this.#stepsFrom(this.visited.get(step.vertex)!)).reverse();
      }
      if (this.visited.has(step.vertex)) continue;
      this.visited.set(step.vertex, step);
      const placeholder = { ...step, priority: step.priority * (this.#network.hasOverrides(step.vertex) ? 1 : DEEPER) };
      unexpanded.add(placeholder);
      queues.push([placeholder]);
    }
  }

  /** Follows the best few of `steps` to their ends, one after another. */
  async deepen(steps: Step[], maxNodes: number): Promise<void> {
    for (const step of steps.values().filter(({ vertex }) => !this.visited.has(vertex)).take(DFS_BRANCHES)) {
      if (this.visited.size >= maxNodes || step.worth < LEAST_WORTH) return;
      this.visited.set(step.vertex, step);
      // A chain of plain calls loses nothing by its length.
      await this.deepen(await this.#stepsFrom({ ...step, worth: Math.min(1, step.worth / CHAIN_STEP) }), maxNodes);
    }
  }
}

export async function traverse(
  network: Network,
  starts: Start[],
  method: "bfs" | "dfs",
  maxNodes: number,
  pace: Pace,
): Promise<Traversal> {
  const traverser = new Traverser(network, pace);
  const { visited, firstSteps } = traverser;
  await traverser.begin(starts);
  for (const [rank, steps] of method === "dfs" ? firstSteps.entries() : []) {
    const room = maxNodes - visited.size;
    await traverser.deepen(steps, visited.size + (rank === starts.length - 1 ? room : Math.ceil(room / 2)));
  }
  await traverser.widen(maxNodes);

  const visits = [...visited.values()].map(({ vertex, depth, via }) => ({ vertex, depth, via }));
  const omitted = new Set(firstSteps.flat().map(({ vertex }) => vertex).filter((vertex) => !visited.has(vertex)));
  return {
    visits: method === "bfs" ? visits.sort((a, b) => a.depth - b.depth) : visits,
    omittedNeighbours: omitted.size,
  };
}
