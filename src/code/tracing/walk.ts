/** Follows callers or callees breadth first. Passing through an interface or an accessor costs no depth. */

import type { Access } from "../facts/fact.ts";
import { ANY_RECEIVER, type Certainty, type Link, type Relation } from "../structure/columns.ts";
import { CALL_RELATIONS, type Structure } from "../structure/structure.ts";
import { Dispatch } from "./dispatch.ts";
import { NO_SYMBOL, type Subject } from "./subject.ts";

export type Direction = "callers" | "callees";

export interface Hop {
  id: number;
  from: number;
  depth: number;
  relation: Relation;
  /** "guessed" if any link on the way from the target was. */
  certainty: Certainty;
  /** Where the call is: in the file of `id` for callers, and of `from` for callees. */
  callLine: number;
  /** Further lines on which a writer uses the target, or a holder has the key. */
  moreLines: number[];
  /** What it does to a field or a table, itself or through what it calls. */
  access?: Access;
  /** What a caller really calls, when that is not `from` itself but its interface's method or one of its members. */
  via?: number;
}

export interface Walk {
  /** For each subject the writers first; otherwise the nearest first. */
  hops: Hop[];
  /** Further links to symbols that `hops` has reached by another way. */
  repeats: Hop[];
  /** The symbols that were left out for being in tests. */
  inTests: Set<number>;
}

export interface WalkOptions {
  direction: Direction;
  depth: number;
  includeTests: boolean;
  /** The walk stops soon after this many hops. */
  limit: number;
}

interface Visit {
  id: number;
  certainty: Certainty;
  access?: Access;
  /** The subclass whose instance runs it, where that is known. */
  heir?: number;
}

const USING: readonly Relation[] = [...CALL_RELATIONS, "renders", "uses", "reads", "writes"];
const USING_A_TYPE: readonly Relation[] = [...USING, "extends", "references"];
const RUNNING: readonly Relation[] = [...CALL_RELATIONS, "renders"];

export function walk(structure: Structure, subjects: readonly Subject[], options: WalkOptions): Walk {
  const walker = new Walker(structure, subjects, options);
  for (const subject of subjects) walker.follow(subject);
  const { hops, repeats, inTests } = walker;
  const rank = ({ access, depth }: Hop): number => (access === "reads" ? options.depth : 0) + depth;
  return { hops: [...hops].sort((a, b) => rank(a) - rank(b)), repeats, inTests };
}

class Walker {
  readonly hops = new Set<Hop>();
  readonly repeats: Hop[] = [];
  readonly inTests = new Set<number>();
  readonly #structure: Structure;
  readonly #options: WalkOptions;
  readonly #dispatch: Dispatch;
  readonly #targets: Set<number>;
  /** The least depth at which any subject reached a symbol. It is followed again only from a lesser one. */
  readonly #followedAt = new Map<number, number>();
  /** The first hop along each link. */
  readonly #hopsByLink = new Map<number, Hop>();
  /** A symbol is listed once for each subject. */
  #listed = new Map<number, Hop>();

  constructor(structure: Structure, subjects: readonly Subject[], options: WalkOptions) {
    this.#structure = structure;
    this.#options = options;
    this.#dispatch = new Dispatch(structure);
    for (const { symbols } of subjects) for (const id of symbols) this.#followedAt.set(id, 0);
    this.#targets = new Set(this.#followedAt.keys());
  }

  follow(subject: Subject): void {
    this.#listed = new Map();
    const starts = subject.symbols.map((id): Visit => ({ id, certainty: "resolved", heir: subject.heir }));
    if (this.#options.direction === "callees") {
      const frontier = starts.flatMap((visit) => this.#withImplementations(visit, 1));
      return this.#expand(frontier, 1, (visit, depth) => this.#callees(visit, depth));
    }
    const uses = [
      ...subject.keyUses.map(({ id, from, ...use }) => (
        {
          origin: { id: from, certainty: "resolved" } as Visit,
          link: { ...use, from: id, to: from, receiver: ANY_RECEIVER },
        }
      )),
      ...starts.flatMap((origin) => this.#usesOf(origin, true).map((link) => ({ origin, link }))),
    ];
    // Whatever leads to a write is a writer, so all of those are found before any reader.
    for (const access of subject.isData ? subject.only ? [subject.only] : ["writes", "reads"] as const : [undefined]) {
      const frontier = uses
        .filter(({ link }) => !access || (link.relation === "writes") === (access === "writes"))
        .sort((a, b) => a.link.from - b.link.from || a.link.line - b.link.line)
        .flatMap(({ origin, link }) => this.#takeCaller(access ? { ...origin, access } : origin, link, 1));
      this.#expand(frontier, 2, (visit, depth) => this.#callers(visit, depth));
    }
  }

  #expand(start: Visit[], firstDepth: number, next: (visit: Visit, depth: number) => Visit[]): void {
    let frontier = start;
    for (let depth = firstDepth; depth <= this.#options.depth; depth++) {
      frontier = frontier.flatMap((visit) => this.hops.size < this.#options.limit ? next(visit, depth) : []);
    }
  }

  #callers(visit: Visit, depth: number): Visit[] {
    return this.#usesOf(visit, this.#structure.isType(visit.id)).flatMap((link) =>
      this.#takeCaller(visit, link, depth)
    );
  }

  /** A target or a class stands for its members too. */
  #usesOf({ id, heir }: Visit, isWhole: boolean): Link[] {
    const structure = this.#structure;
    const scope = new Set(isWhole ? withMembers(structure, id) : [id]);
    const incoming = (to: number): Link[] => structure.incoming(to, isWhole ? USING_A_TYPE : USING);
    const uses: Link[] = [];
    const add = (link: Link): void => {
      if (scope.has(link.from) || (heir !== undefined && !this.#dispatch.mayBe(link, heir))) return;
      // An entity refers to its table, and is listed as a target.
      if (link.relation !== "references" || !/^(table|column)$/.test(structure.kindOf(link.to))) uses.push(link);
    };
    for (const member of scope) {
      for (const link of incoming(member)) {
        const { from, relation } = link;
        if (structure.kindOf(from) === "accessor" && structure.kindOf(member) === "field" && !scope.has(from)) {
          for (const use of [from, ...structure.overridden(from)].flatMap(incoming)) add({ ...use, relation });
        } else add(link);
      }
      for (const declaration of structure.overridden(member)) {
        for (const link of incoming(declaration)) if (this.#dispatch.mayRun(link, member)) add(link);
      }
      if (isWhole && isAbstract(structure, member)) structure.implementations(member).flatMap(incoming).forEach(add);
    }
    return uses;
  }

  #takeCaller(origin: Visit, link: Link, depth: number): Visit[] {
    const structure = this.#structure;
    const visits = this.#take(origin, link, link.from, depth, link.to === origin.id ? undefined : link.to);
    const heir = origin.heir ?? (origin.id < 0 ? -1 : structure.parentOf(origin.id));
    const owner = structure.parentOf(link.from);
    const staysOnInstance = heir >= 0 && owner >= 0 && heir !== owner && this.#dispatch.inherits(heir, owner);
    return staysOnInstance ? visits.map((visit) => ({ ...visit, heir })) : visits;
  }

  #callees(visit: Visit, depth: number): Visit[] {
    const structure = this.#structure;
    const scope = new Set(depth === 1 ? withMembers(structure, visit.id) : [visit.id]);
    return [...scope].flatMap((id) => structure.outgoing(id))
      .filter((link) => !scope.has(link.to) && isWorthFollowing(structure, link))
      .flatMap((link) =>
        this.#take(visit, link, link.to, depth).flatMap((next) => this.#withImplementations(next, depth, link))
      );
  }

  #withImplementations(visit: Visit, depth: number, call?: Link): Visit[] {
    const links = this.#structure.incoming(visit.id, ["overrides"]).filter(({ from }) =>
      (!this.#targets.has(from) || this.#structure.kindOf(from) === "statement") &&
      (!call || this.#dispatch.mayRun(call, from))
    );
    return [visit, ...links.flatMap((link) => this.#take(visit, link, link.from, depth))];
  }

  /** Lists a hop, and returns a visit if the symbol is still to be followed. */
  #take(origin: Visit, link: Link, id: number, depth: number, via?: number): Visit[] {
    if (id === origin.id) return [];
    if (!this.#options.includeTests && this.#structure.isInTest(id)) {
      this.inTests.add(id);
      return [];
    }
    const { relation, line: callLine } = link;
    const certainty = origin.certainty === "guessed" ? "guessed" : link.certainty;
    const isQuery = this.#options.direction === "callees" && (relation === "reads" || relation === "writes");
    const access = isQuery ? relation : origin.access;
    const hop: Hop = { id, from: origin.id, depth, relation, certainty, callLine, moreLines: [], access, via };
    const first = this.#hopsByLink.getOrInsert(origin.id * this.#structure.symbolCount + id, hop);
    const known = this.#listed.get(id);
    if (!known) {
      const isShortcut = depth < first.depth && first.from === origin.id && first.certainty === certainty &&
        first.access === access && this.hops.has(first);
      this.#listed.set(id, isShortcut ? Object.assign(first, hop) : hop);
      if (!isShortcut) this.hops.add(hop);
      if (depth >= (this.#followedAt.get(id) ?? Infinity)) return [];
      this.#followedAt.set(id, depth);
      return [{ id, certainty, access }];
    }
    const isSameStep = known.depth === depth && known.access === access;
    // Where a writer also reads, that line often shows from which value it starts.
    const addsLine = depth === 1 && known.depth === 1 &&
      (known.access === "writes" || (origin.id === NO_SYMBOL && !access));
    if (isSameStep && known.certainty === "guessed" && certainty === "resolved") Object.assign(known, hop);
    else if (addsLine) {
      if (callLine !== known.callLine && !known.moreLines.includes(callLine)) known.moreLines.push(callLine);
    } else if (first === hop && this.repeats.length < this.#options.limit) this.repeats.push(hop);
    return [];
  }
}

/** A symbol and all that is declared inside it. */
export function withMembers(structure: Structure, id: number, all: number[] = []): number[] {
  all.push(id);
  for (const child of structure.childrenOf(id)) withMembers(structure, child, all);
  return all;
}

function isAbstract(structure: Structure, id: number): boolean {
  const owner = structure.parentOf(id);
  return owner >= 0 && (structure.kindOf(owner) === "interface" || /\babstract\b/.test(structure.signatureOf(id)));
}

/** Making a data object, or filling in a generated one such as a MyBatis Example, tells a reader nothing. */
function isWorthFollowing(structure: Structure, { from, to, relation }: Link): boolean {
  if (relation === "reads" || relation === "writes") return structure.kindOf(to) === "table" || structure.isType(to);
  if (!RUNNING.includes(relation) || (relation === "creates" && structure.kindOf(to) !== "constructor")) return false;
  const owner = structure.parentOf(to);
  const isFilledIn = structure.fileKind(structure.fileOf(to)) === "generated" && owner >= 0 &&
    structure.kindOf(owner) === "class";
  const leadsOn = structure.outgoing(to, ["requests", "invokes"]).length > 0 ||
    structure.facts.of(to, "consumes").some(({ channel, key }) => channel === "table" && !key.includes("."));
  return !isFilledIn || leadsOn || structure.fileOf(from) === structure.fileOf(to);
}
