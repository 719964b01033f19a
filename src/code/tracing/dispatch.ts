/** Tells which implementations a use of an inherited member can reach, by the class that it is used on. */

import { ANY_RECEIVER, EXACT_RECEIVER, type Link } from "../structure/columns.ts";
import type { Structure } from "../structure/structure.ts";

export class Dispatch {
  readonly #structure: Structure;
  readonly #lineages = new Map<number, Set<number>>();

  constructor(structure: Structure) {
    this.#structure = structure;
  }

  inherits(type: number, ancestor: number): boolean {
    return this.#lineages.getOrInsertComputed(type, () => {
      const lineage = new Set([type]);
      for (const each of lineage) for (const { to } of this.#structure.outgoing(each, ["extends"])) lineage.add(to);
      return lineage;
    }).has(ancestor);
  }

  /** Whether the object that a link is used on can be an instance of `type`. */
  mayBe({ receiver }: Link, type: number): boolean {
    return receiver < 0 || this.inherits(type, receiver) || this.inherits(receiver, type);
  }

  /** Whether a link to an inherited method can run `override` instead. */
  mayRun(link: Link, override: number): boolean {
    if (link.receiver === ANY_RECEIVER) return true;
    const owner = this.#structure.parentOf(override);
    // A statement belongs to the interface that its mapper names.
    const [named] = this.#structure.kindOf(override) === "statement"
      ? this.#structure.outgoing(owner, ["extends"])
      : [];
    return link.receiver !== EXACT_RECEIVER && this.mayBe(link, named?.to ?? owner);
  }
}
