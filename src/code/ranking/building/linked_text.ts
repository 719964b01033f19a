/** Carries meaning along links, because the words that describe some logic are often written somewhere else. */

import type { Relation } from "../../structure/columns.ts";
import type { Structure } from "../../structure/structure.ts";
import { CARRIED, FAN_IN, SATURATION } from "../weights.ts";
import type { Corpus } from "./corpus.ts";
import { lengthShare } from "./index_writer.ts";

/** Takes the number of a list of terms in the corpus. */
export type AddTerms = (list: number, weight: number) => void;

const CALLS: readonly Relation[] = ["calls", "notifies"];
const REQUESTS: readonly Relation[] = ["requests"];

/** An entity or a field without a comment takes that of its table or column. */
export function lendColumnComments(structure: Structure, corpus: Corpus): void {
  for (const { symbol } of structure.facts.inChannel("table", "provides")) {
    if (corpus.lengthOf(corpus.summary(symbol)) > 0) continue;
    const link = structure.outgoing(symbol, ["references"]).find(({ to }) =>
      /^(table|column)$/.test(structure.kindOf(to))
    );
    if (link) corpus.lendSummary(link.to, symbol);
  }
}

export class LinkedText {
  readonly #structure: Structure;
  readonly #corpus: Corpus;
  /** By symbol, and 0 until it is asked for. */
  readonly #calleeCounts: Uint32Array;

  constructor(structure: Structure, corpus: Corpus) {
    this.#structure = structure;
    this.#corpus = corpus;
    this.#calleeCounts = new Uint32Array(structure.symbolCount);
  }

  /** Adds what other symbols say about `id`. `bodyShare` is lower for a long body, which uses many of them. */
  addTo(id: number, bodyShare: number, add: AddTerms): void {
    const structure = this.#structure;
    const corpus = this.#corpus;
    const declarations = structure.overridden(id);
    for (const { to, relation, certainty } of structure.outgoing(id)) {
      if (certainty === "guessed") continue;
      if (relation === "overrides") {
        add(corpus.summary(to), CARRIED.fromInterface / declarations.length);
        add(corpus.prose(to), CARRIED.fromInterfaceDetail * bodyShare);
      } else if (relation === "uses") add(corpus.summary(to), CARRIED.fromConstant * bodyShare);
      else if (relation === "calls") add(this.#summaryOf(to), CARRIED.fromCallee * bodyShare);
      else if ((relation === "reads" || relation === "writes") && structure.kindOf(to) === "table") {
        add(this.#summaryOf(to), CARRIED.fromTable);
      }
    }
    if (declarations.length === 0 && structure.incomingCount(id) === 0) return;
    this.#fromCallers([id, ...declarations], add);
    this.#fromPages(id, 1, add);
  }

  #summaryOf(id: number): number {
    const corpus = this.#corpus;
    const own = corpus.summary(id);
    return corpus.lengthOf(own) > 0 ? own : corpus.summary(this.#structure.overridden(id)[0] ?? id);
  }

  /** A caller that does little else, such as a controller or a job, describes the code that it calls. */
  #fromCallers(entrances: number[], add: AddTerms): void {
    const structure = this.#structure;
    if (entrances.some((id) => structure.incomingCount(id) > FAN_IN.links)) return;
    const callers: number[] = [];
    for (const id of entrances) {
      for (const { from } of structure.incoming(id, CALLS)) if (!structure.isInTest(from)) callers.push(from);
    }
    if (callers.length > FAN_IN.callers) return;
    for (const from of callers) {
      const share = 1 / Math.sqrt(callers.length * this.#calleeCount(from));
      add(this.#summaryOf(from), CARRIED.fromCaller * share);
      this.#fromPages(from, share, add);
    }
  }

  /** How many callees share a caller's summary, and at least 1. */
  #calleeCount(caller: number): number {
    const structure = this.#structure;
    return this.#calleeCounts[caller] ||= Math.max(
      1,
      structure.outgoing(caller, CALLS).filter(({ to }) => structure.incomingCount(to) <= FAN_IN.callee).length,
    );
  }

  /** An endpoint is described by the functions that request it, their buttons, and the pages that those are on. */
  #fromPages(endpoint: number, share: number, add: AddTerms): void {
    const structure = this.#structure;
    const requesters = structure.incoming(endpoint, REQUESTS).map(({ from }) => from);
    if (requesters.length === 0 || structure.routesOf(endpoint).length === 0) return;
    const handlers = requesters.flatMap((requester) => structure.incoming(requester, CALLS).map(({ from }) => from));
    const sources = handlers.length > FAN_IN.callers ? requesters : [...requesters, ...handlers];
    const pages = new Set(sources.map((id) => structure.symbolRange(structure.fileOf(id)).start));
    for (const id of new Set([...sources, ...pages])) {
      const labels = this.#corpus.labels(id);
      const weight = structure.kindOf(id) === "component"
        ? CARRIED.fromPage * lengthShare(this.#corpus.lengthOf(labels), SATURATION.bodyTerms)
        : CARRIED.fromButton;
      add(this.#corpus.summary(id), share * weight / Math.sqrt(sources.length));
      add(labels, share * weight / Math.sqrt(sources.length));
    }
  }
}
