/** Joins the outlines of all files into one structure: declarations first, then frameworks, uses, and the facts. */

import { joinFacts } from "./facts/join.ts";
import { PASSES } from "./frameworks/table.ts";
import type { FileOutline } from "./outline.ts";
import { EarlierLink, type LastLink } from "./resolving/earlier_link.ts";
import { Linking } from "./resolving/linking.ts";
import { UseNames } from "./resolving/use_names.ts";
import type { StructureColumns } from "./structure/columns.ts";
import { Freezer } from "./structure/freeze.ts";

export interface Linked {
  structure: StructureColumns;
  warnings: string[];
  /** How many files had their uses resolved, and not taken from the last link. */
  resolvedFiles: number;
}

/** Links one KB again and again. What an edit cannot have changed is taken from the last link. */
export class Linker {
  /** Its record is plain data, which can be stored and given to another linker. */
  last: LastLink | undefined;
  readonly #useNames = new UseNames();
  readonly #freezer = new Freezer();

  /** `outlines` are sorted by path. A file counts as unchanged if its outline is the same object as last time. */
  async link(outlines: readonly FileOutline[]): Promise<Linked> {
    const linking = new Linking(outlines, this.#useNames);
    const earlier = this.last && new EarlierLink(this.last, linking.resolver.program);
    this.last = undefined;
    for (const pass of PASSES) await linking.run(pass, earlier);
    if (earlier && !linking.equalsWholeLink) return this.link(outlines);

    const { resolver: { program, isStrained }, findings, mentions, warnings, resolvedFiles } = linking;
    if (!isStrained) this.last = { outlines: new Set(outlines), record: linking.record() };
    joinFacts(program, findings.facts, findings.services);
    return { structure: this.#freezer.freeze(program, findings, mentions), warnings, resolvedFiles };
  }
}
