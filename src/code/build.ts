/** Builds the code index: outlines each file, links the outlines, then indexes their words. */

import type { BuildInput } from "../files/indexing.ts";
import type { CodeSnapshot } from "./code_index.ts";
import { linkOutlines } from "./link.ts";
import { outlineFiles, type PackedOutlines } from "./outline_files.ts";
import { buildRanking } from "./ranking/build.ts";
import { Structure } from "./structure/structure.ts";

/** The loader caches `reusable` for the next build, and drops it before the index is opened. */
type BuiltCode = CodeSnapshot & { reusable: { outlines: PackedOutlines } };

export async function buildCode(input: BuildInput<BuiltCode>): Promise<BuiltCode> {
  const { outlines, packed, warnings } = await outlineFiles(input);
  const { structure, warnings: linkWarnings } = await linkOutlines(outlines);
  const ranking = buildRanking(outlines, new Structure(structure), input);
  return { structure, ranking, warnings: [...warnings, ...linkWarnings], reusable: { outlines: packed } };
}
