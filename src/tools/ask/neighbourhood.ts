/** How the best symbols call each other, how they are reached, and what lies just beyond them. */

import type { CodeIndex } from "../../code/code_index.ts";
import type { Link } from "../../code/structure/columns.ts";
import { isInComponent, pageAround } from "../../code/structure/entries.ts";
import type { Structure } from "../../code/structure/structure.ts";
import { baseName } from "../../files/paths.ts";
import type { CodeRelation, Place, Suggestion } from "./answer.ts";

const WAYS_IN = 2;
const DEEPEST_WAY = 5;
const MOST_VISITED = 40;
/** Code with more callers than this is a utility, which says little about one feature. */
const MOST_CALLERS = 12;
const SUGGESTIONS = 4;
const SUGGESTING_HITS = 3;
const SHORTEST_SUGGESTION_LINES = 4;

export function labelOf(structure: Structure, id: number): string {
  return structure.qualifiedNameOf(id) || baseName(structure.pathOf(id));
}

export function placeOf(structure: Structure, id: number): Place {
  return {
    symbol: labelOf(structure, id),
    path: structure.pathOf(id),
    start_line: structure.startLineOf(id),
    end_line: structure.endLineOf(id),
  };
}

export class Neighbourhood {
  readonly #structure: Structure;
  readonly #hits: readonly number[];
  readonly #relations = new Map<string, CodeRelation>();

  constructor(code: CodeIndex, hits: readonly number[]) {
    this.#structure = code.structure;
    this.#hits = hits;
    const isHit = new Set(hits);
    // Finding a method's implementations takes a pass over all of its callers.
    const implemented = new Set(hits.flatMap((id) => this.#structure.overridden(id)));
    for (const id of hits) {
      for (const link of this.#structure.outgoing(id)) {
        if (link.relation === "references") continue;
        if (link.to !== id && isHit.has(link.to)) this.#relateLink(link);
        if (link.relation !== "calls" || !implemented.has(link.to)) continue;
        const bodies = this.#structure.implementations(link.to);
        // Which of several implementations runs is not in the source.
        const certainty = bodies.length > 1 ? "guessed" : link.certainty;
        for (const to of bodies) if (to !== id && isHit.has(to)) this.#relateLink({ ...link, to, certainty });
      }
    }
  }

  /** The links among the hits, and then those on the ways in that have been asked for. */
  get relations(): CodeRelation[] {
    return [...this.#relations.values()];
  }

  /** The shortest chains of callers that begin at a route, a job or a page. Failing those, some direct callers. */
  waysInto(hit: number): string[][] {
    const ways: string[][] = [];
    const queue = [{ id: hit, chain: [] as Link[] }];
    const visited = new Set([hit]);
    for (const { id, chain } of queue) {
      const entrance = this.#entrance(id);
      if (entrance.length > 0) {
        if (ways.push([...entrance, ...this.#walk(chain)]) === WAYS_IN) break;
      } else if (chain.length < DEEPEST_WAY) {
        for (const link of this.#callers(id)) {
          if (visited.has(link.from) || visited.size >= MOST_VISITED) continue;
          visited.add(link.from);
          queue.push({ id: link.from, chain: [link, ...chain] });
        }
      }
    }
    if (ways.length > 0) return ways.filter((way) => way.length > 0);
    return queue.filter(({ chain }) => chain.length === 1).slice(0, WAYS_IN).map(({ chain }) => this.#walk(chain));
  }

  /** What the best hits call, those that also match the question first. `runnersUp` is in order of rank. */
  suggestions(runnersUp: readonly number[]): Suggestion[] {
    const structure = this.#structure;
    const reasons = new Map<number, string>();
    for (const hit of this.#hits.slice(0, SUGGESTING_HITS)) {
      if (structure.isInTest(hit)) continue;
      for (const { to, certainty } of structure.callees(hit)) {
        if (certainty === "guessed" || structure.incomingCount(to) > MOST_CALLERS) continue;
        const bodies = structure.implementations(to);
        const body = bodies.length === 1 ? bodies[0]! : to;
        if (!reasons.has(body) && this.#isWorthReading(body)) reasons.set(body, `called by ${structure.nameOf(hit)}`);
      }
    }
    return [...new Set([...runnersUp.filter((id) => reasons.has(id)), ...reasons.keys()])]
      .slice(0, SUGGESTIONS)
      .map((id) => ({ ...placeOf(structure, id), reason: reasons.get(id)! }));
  }

  #isWorthReading(id: number): boolean {
    const structure = this.#structure;
    return !this.#hits.includes(id) && ["method", "function", "statement"].includes(structure.kindOf(id)) &&
      structure.fileKind(structure.fileOf(id)) === "hand-written" &&
      structure.endLineOf(id) - structure.lineOf(id) + 1 >= SHORTEST_SUGGESTION_LINES;
  }

  /** Calls through an interface count as calls of the implementation. */
  #callers(id: number): Link[] {
    const structure = this.#structure;
    return [id, ...structure.overridden(id)]
      .flatMap((callee) => structure.kindOf(id) === "constant" ? structure.incoming(callee) : structure.callers(callee))
      .slice(0, MOST_VISITED)
      .filter(({ from, certainty }) => certainty === "resolved" && !structure.isInTest(from))
      .map((link) => ({ ...link, to: id }));
  }

  /** What starts a symbol from outside the program: a page and its route, a route alone, or a trigger. */
  #entrance(id: number): string[] {
    const [route] = this.#structure.routesOf(id);
    const trigger = route ? undefined : this.#structure.triggerOf(id);
    const start = route ? `${route.method} ${route.path}`.trim() : trigger?.label;
    if (start === undefined) return [];
    this.#relate(start, labelOf(this.#structure, id), route ? "routes" : "triggers", trigger?.certainty);
    const page = route && this.#pageOf(id);
    if (page) this.#relate(page, start, "requests");
    return page ? [page, start] : [start];
  }

  #pageOf(endpoint: number): string | undefined {
    const structure = this.#structure;
    const requesters = structure.incoming(endpoint, ["requests"])
      .flatMap(({ from, certainty }) => certainty === "resolved" ? from : []);
    const users = [...requesters, ...requesters.flatMap((id) => this.#callers(id).map(({ from }) => from))];
    const page = users.find((id) => pageAround(structure, id)) ?? users.find((id) => isInComponent(structure, id));
    // Most pages' files are called index, so the folders are the name.
    return page === undefined ? undefined : structure.pathOf(page).replace(/^.*\/src\//, "");
  }

  #walk(chain: Link[]): string[] {
    for (const link of chain) this.#relateLink(link);
    return chain.map(({ from }) => labelOf(this.#structure, from));
  }

  #relateLink(link: Link): void {
    const structure = this.#structure;
    this.#relate(labelOf(structure, link.from), labelOf(structure, link.to), structure.wordFor(link), link.certainty);
  }

  #relate(from: string, to: string, relation: string, certainty: Link["certainty"] = "resolved"): void {
    const key = `${from} ${relation} ${to}`;
    if (!this.#relations.has(key)) this.#relations.set(key, { from, to, relation, certainty });
  }
}
