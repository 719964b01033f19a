/** Puts the labels of whole systems to the real tools, and counts by measure and language. */

import { basename, dirname, join, resolve } from "node:path";
import { readRegistry } from "../../src/catalog/registry.ts";
import { INDEX_NAMES } from "../../src/worker/index_table.ts";
import { openKb } from "../../tests/support/kb.ts";
import type { Labels } from "./labels.ts";
import { LINK_MEASURES } from "./link_measures.ts";
import { QUESTION_MEASURES } from "./question_measures.ts";
import { type Measure, Tally } from "./tally.ts";

const MEASURES: Record<string, Measure> = { ...QUESTION_MEASURES, ...LINK_MEASURES };

export function isSystemLabels(path: string): boolean {
  return basename(dirname(resolve(path))) === "systems" && path.endsWith(".json");
}

/** Each file of labels is named after its KB. */
export async function evaluateSystems(
  paths: readonly string[],
  home: string,
  kinds: readonly string[] = Object.keys(MEASURES),
  clones?: string,
): Promise<{ rows: string[][]; misses: string[] }> {
  const unknown = kinds.find((kind) => !MEASURES[kind]);
  if (unknown) throw new Error(`There is no measure "${unknown}". There are: ${Object.keys(MEASURES).join(", ")}`);
  const registryPath = join(home, "kb_registry.json");
  const registry = readRegistry(registryPath, home) ?? [];
  const tally = new Tally();
  for (const path of paths) {
    const system = basename(path, ".json");
    const dir = registry.find(({ key }) => key === system)?.dir;
    if (!dir) throw new Error(`${registryPath} has no local KB "${system}", which ${path} labels`);
    const labels: Labels = JSON.parse(Deno.readTextFileSync(path));
    const { call } = await openKb(dir, INDEX_NAMES);
    for (const kind of kinds) await MEASURES[kind]!({ system, labels, clones, call, tally });
  }
  return { rows: tally.rows(), misses: tally.misses };
}
