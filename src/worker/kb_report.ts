/** What a KB's worker tells the server of its state. */

import { join } from "node:path";
import { readJsonObject } from "../base/json_file.ts";
import { describeGaps, distinctGaps } from "../files/gaps.ts";
import type { Index } from "../files/indexing.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { type Layout, rootOf } from "../files/roots.ts";
import type { KbIndexes } from "./kb_indexes.ts";
import { emptyReport, type KbReport } from "./protocol.ts";

const WARNINGS_PER_KIND = 20;

function firstWarnings(warnings: readonly string[]): string[] {
  const more = warnings.length - WARNINGS_PER_KIND;
  return [...warnings.slice(0, WARNINGS_PER_KIND), ...(more > 0 ? [`… and ${more} more like these.`] : [])];
}

function readProjectName(layout: Layout): string {
  const dir = rootOf(layout, "")?.dir;
  try {
    const name = dir && readJsonObject(join(dir, "project_config.json"))?.project_name;
    return typeof name === "string" ? name : "";
  } catch {
    // The name is only shown in listings, so a broken file must not fail the KB.
    return "";
  }
}

export function reportOn(kb: KbIndexes): KbReport {
  const slots = Object.values(kb.slots);
  const { source, documents, code, graph } = kb.serving();
  const failures = slots.filter((slot) => slot.failure).map(({ name, index, failure }) =>
    `The ${name} index ${index ? "is out of date; the last good one is serving" : "did not load"}: ${failure}`
  );
  const gaps = distinctGaps([...kb.tracker.gaps, ...slots.flatMap((slot) => slot.gaps)]);
  const byCause = Map.groupBy(gaps, ({ cause }) => cause);
  function* nonAscii(): Generator<string> {
    for (const path of source?.nonAsciiPaths() ?? []) yield SOURCE_PREFIX + path;
  }
  const warnings = [
    ...kb.scanFailure ? [kb.scanFailure] : [],
    ...failures,
    ...firstWarnings(kb.tracker.warnings),
    ...byCause.values().flatMap((like) => firstWarnings(describeGaps(like, nonAscii))),
    ...slots.flatMap((slot) => firstWarnings((slot.index as Index | undefined)?.warnings ?? [])),
    ...slots.flatMap((slot) => slot.cacheProblem ?? []).slice(0, 1),
  ];
  const isServing = slots.some((slot) => slot.index);
  const empty = emptyReport(!kb.loaded ? "loading" : isServing ? "ready" : "failed");
  const documentSummary = documents?.summary();
  const sourceSummary = source?.summary();
  return {
    state: empty.state,
    progress: kb.progress,
    loadedAt: Math.max(...slots.map((slot) => slot.loadedAt ?? 0)) || undefined,
    projectName: readProjectName(kb.files.settings.layout),
    graph: graph?.summary() ?? empty.graph,
    documents: { loaded: documents !== undefined, count: documentSummary?.documents ?? 0 },
    domains: documentSummary?.domains ?? [],
    sourceFiles: sourceSummary?.files ?? 0,
    sourceBytes: sourceSummary?.bytes ?? 0,
    symbols: code?.summary().symbols ?? 0,
    repos: kb.tracker.repositories,
    isOutdated: isServing && (kb.scanFailure !== undefined || slots.some(({ index, failure }) => index && failure)),
    gapCounts: Object.fromEntries([...byCause].map(([cause, { length }]) => [cause, length])),
    warnings: [...new Set(warnings)],
  };
}
