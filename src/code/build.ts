/** Builds the code index from the files' outlines: links them, then indexes their words. */

import type { BuildInput } from "../files/indexing.ts";
import type { CodeSnapshot } from "./code_index.ts";
import { Linker } from "./link.ts";
import type { FileOutline } from "./outline.ts";
import { RankingBuilder } from "./ranking/building/build.ts";
import { Structure } from "./structure/structure.ts";

/** What a build leaves for the next one of the same KB. */
export interface BuildMemory {
  linker?: Linker;
  ranking?: RankingBuilder;
}

/** `outlines` are sorted by path. */
export async function buildCode(
  outlines: FileOutline[],
  input: Pick<BuildInput<never>, "files" | "paths">,
  memory: BuildMemory,
  onLinked?: (linked: CodeSnapshot) => void,
): Promise<CodeSnapshot> {
  const { structure, warnings } = await (memory.linker ??= new Linker()).link(outlines);
  onLinked?.({ structure, warnings });
  memory.ranking ??= new RankingBuilder();
  return { structure, ranking: await memory.ranking.build(outlines, new Structure(structure), input), warnings };
}
