import type { EditFigures } from "./edits.ts";
import type { Latency } from "./measure.ts";
import type { BuildFigures } from "./ours.ts";
import type { PythonFigures } from "./peers.ts";

export interface Figures {
  ours: BuildFigures;
  edits: EditFigures;
  /** Another build of this server. */
  peer: BuildFigures | undefined;
  python: PythonFigures | undefined;
  ripgrep: Latency | undefined;
  zoekt: Latency | undefined;
}

function time(ms: number): string {
  return ms >= 1_000 ? `${(ms / 1_000).toFixed(1)} s` : `${ms.toFixed(ms < 10 ? 2 : 0)} ms`;
}

function megabytes(size: number): string {
  return `${size.toFixed(0)} MB`;
}

/** A Markdown table. Each ratio is this server's figure over the other, so less is better. */
export function renderReport({ ours, edits, peer, python, ripgrep, zoekt }: Figures): string {
  const rows = ["| Measure | This server | Compared with | Ratio |", "|---|---|---|---|"];
  function add(measure: string, own: number, others: Record<string, number | undefined>, unit = time): void {
    const known = Object.entries(others).filter((other): other is [string, number] => other[1] !== undefined);
    const compared = known.map(([name, other]) => `${name}: ${unit(other)}`).join("; ");
    const ratios = known.map(([, other]) => Number((own / other).toPrecision(2))).join("; ");
    rows.push(`| ${measure} | ${unit(own)} | ${compared} | ${ratios} |`);
  }
  const { tools } = ours;

  for (const tool of ["query_graph", "query_kb", "search_source", "ask", "trace"] as const) {
    add(`\`${tool}\`, median`, tools[tool].median, {
      "other build": peer?.tools[tool].median,
      ...tool === "ask" || tool === "trace" ? { "`ping`": tools.ping.median } : { Python: python?.tools[tool].median },
      ...tool === "search_source" && { ripgrep: ripgrep?.median, zoekt: zoekt?.median },
    });
    add(`\`${tool}\`, p95`, tools[tool].p95, { "other build": peer?.tools[tool].p95 });
  }
  for (const [call, { median }] of ours.systemCalls) add(`${call}, median`, median, { "`ping`": tools.ping.median });
  add("Port open", ours.portOpenMs, { "other build": peer?.portOpenMs });
  add("First source search", ours.sourceSearchMs, { "other build": peer?.sourceSearchMs });
  add("Cold start", ours.coldMs, { "other build": peer?.coldMs, Python: python?.coldMs });
  add("Warm start", ours.warmMs, { "other build": peer?.warmMs, Python: python?.warmMs });
  add("Memory, settled", ours.settledMb, { "other build": peer?.settledMb }, megabytes);
  add("Memory, peak of a cold start", ours.peakMb, { "other build": peer?.peakMb, Python: python?.peakMb }, megabytes);
  const coldStart = peer ? { "other build's cold start": peer.coldMs } : { "cold start": ours.coldMs };
  const saves = {
    "Saved document, searchable": edits.documentSearchable,
    "Saved source file, searchable": edits.sourceSearchable,
    "Saved method, in `trace`": edits.methodTraced,
  };
  for (const [measure, { first, median }] of Object.entries(saves)) {
    add(`${measure}, median`, median, coldStart);
    add(`${measure}, first save`, first, coldStart);
  }
  add("p95 of small queries during a reload", edits.duringReload.p95, { "at rest": edits.atRest.p95 });
  return rows.join("\n");
}
