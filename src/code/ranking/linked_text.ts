/** Carries meaning along links, because the words that describe some logic are often written somewhere else. */

import type { Relation } from "../structure/columns.ts";
import type { Structure } from "../structure/structure.ts";
import { lengthShare } from "./inverted_index.ts";
import type { SymbolText } from "./symbol_text.ts";
import { CARRIED, FAN_IN, SATURATION } from "./weights.ts";

export type AddTerms = (terms: readonly number[], weight: number) => void;

const CALLS: readonly Relation[] = ["calls", "notifies"];

/** An entity or a field without a comment takes that of its table or column. */
export function lendColumnComments(structure: Structure, texts: SymbolText[]): void {
  for (const { symbol } of structure.facts.inChannel("table", "provides")) {
    if (texts[symbol]!.summary.length > 0) continue;
    const link = structure.outgoing(symbol, ["references"]).find(({ to }) =>
      /^(table|column)$/.test(structure.kindOf(to))
    );
    if (link) texts[symbol]!.summary = texts[link.to]!.summary;
  }
}

export class LinkedText {
  readonly #structure: Structure;
  readonly #texts: readonly SymbolText[];

  constructor(structure: Structure, texts: readonly SymbolText[]) {
    this.#structure = structure;
    this.#texts = texts;
  }

  /** Adds what other symbols say about `id`. `bodyShare` is lower for a long body, which uses many of them. */
  addTo(id: number, bodyShare: number, add: AddTerms): void {
    const structure = this.#structure;
    const declarations = structure.overridden(id);
    for (const { to, relation, certainty } of structure.outgoing(id)) {
      const { summary, prose } = this.#texts[to]!;
      if (certainty === "guessed") continue;
      if (relation === "overrides") {
        add(summary, CARRIED.fromInterface / declarations.length);
        add(prose, CARRIED.fromInterfaceDetail * bodyShare);
      } else if (relation === "uses") add(summary, CARRIED.fromConstant * bodyShare);
      else if (relation === "calls") add(this.#summaryOf(to), CARRIED.fromCallee * bodyShare);
      else if (relation === "reads" || relation === "writes") {
        add(this.#summaryOf(to), structure.kindOf(to) === "table" ? CARRIED.fromTable : CARRIED.fromField * bodyShare);
      }
    }
    this.#fromCallers([id, ...declarations], add);
    this.#fromPages(id, 1, add);
  }

  #summaryOf(id: number): readonly number[] {
    const { summary } = this.#texts[id]!;
    return summary.length > 0 ? summary : this.#texts[this.#structure.overridden(id)[0] ?? id]!.summary;
  }

  /** A caller that does little else, such as a controller or a job, describes the code that it calls. */
  #fromCallers(entrances: number[], add: AddTerms): void {
    const structure = this.#structure;
    if (entrances.some((id) => structure.incomingCount(id) > FAN_IN.links)) return;
    const callers = entrances.flatMap((id) => structure.incoming(id, CALLS))
      .filter(({ from }) => structure.fileKind(structure.fileOf(from)) !== "test");
    if (callers.length > FAN_IN.callers) return;
    for (const { from } of callers) {
      const rivals = structure.outgoing(from, CALLS).filter(({ to }) => structure.incomingCount(to) <= FAN_IN.callee);
      const share = 1 / Math.sqrt(callers.length * Math.max(1, rivals.length));
      add(this.#summaryOf(from), CARRIED.fromCaller * share);
      this.#fromPages(from, share, add);
    }
  }

  /** An endpoint is described by the functions that request it, their buttons, and the pages that those are on. */
  #fromPages(endpoint: number, share: number, add: AddTerms): void {
    const structure = this.#structure;
    if (structure.routesOf(endpoint).length === 0) return;
    const requesters = structure.incoming(endpoint, ["requests"]).map(({ from }) => from);
    const handlers = requesters.flatMap((requester) => structure.incoming(requester, CALLS).map(({ from }) => from));
    const sources = handlers.length > FAN_IN.callers ? requesters : [...requesters, ...handlers];
    const pages = new Set(sources.map((id) => structure.symbolRange(structure.fileOf(id)).start));
    for (const id of new Set([...sources, ...pages])) {
      const { summary, labels } = this.#texts[id]!;
      const weight = structure.kindOf(id) === "component"
        ? CARRIED.fromPage * lengthShare(labels.length, SATURATION.bodyTerms)
        : CARRIED.fromButton;
      add(summary, share * weight / Math.sqrt(sources.length));
      add(labels, share * weight / Math.sqrt(sources.length));
    }
  }
}
