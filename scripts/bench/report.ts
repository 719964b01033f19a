/** The benchmark's table. Each ratio is this server's figure over the other, so less is better. */

import { markdownTable } from "../markdown_table.ts";
import type { StartFigures } from "./build.ts";
import type { CodegraphFigures } from "./codegraph.ts";
import type { EditFigures } from "./edits.ts";
import type { Latency } from "./measure.ts";
import type { PythonFigures } from "./peers.ts";
import type { Latencies } from "./queries.ts";

export const [OURS, PEER, PING] = ["ours", "other build", "`ping`"];

export interface Figures {
  ours: Partial<StartFigures>;
  peer?: Partial<StartFigures>;
  latencies?: Latencies;
  edits?: EditFigures;
  python?: PythonFigures;
  ripgrep?: Latency;
  codegraph?: CodegraphFigures;
}

type Others = Record<string, number | undefined>;

function time(ms: number): string {
  return ms >= 1_000 ? `${(ms / 1_000).toFixed(1)} s` : `${ms.toFixed(ms < 10 ? 2 : 0)} ms`;
}

function megabytes(size: number): string {
  return `${size.toFixed(0)} MB`;
}

function row(measure: string, own: number | undefined, others: Others, unit = time): string[] {
  const known = Object.entries(others).filter((other): other is [string, number] => other[1] !== undefined);
  const compared = known.map(([name, other]) => `${name}: ${unit(other)}`).join("; ");
  return [measure, unit(own!), compared, known.map(([, other]) => Number((own! / other).toPrecision(2))).join("; ")];
}

function queryRows({ latencies, python, ripgrep, codegraph }: Figures): string[][] {
  return [...latencies ?? []].flatMap(([measure, rivals]) => {
    const { [OURS]: ours, ...others } = Object.fromEntries(rivals);
    const medians: Others = {
      ...Object.fromEntries(Object.entries(others).map(([name, { median }]) => [name, median])),
      Python: python?.calls.get(measure)?.median,
      ripgrep: measure === "`search_source`" ? ripgrep?.median : undefined,
      codegraph: measure === "`trace`" ? codegraph?.callers.median : undefined,
    };
    return [
      row(`${measure}, median`, ours!.median, medians),
      row(`${measure}, p95`, ours!.p95, { [PEER]: others[PEER]?.p95 }),
    ];
  });
}

function startRows({ ours, peer, python, codegraph }: Figures): string[][] {
  return [
    row("Port open", ours.portOpenMs, { [PEER]: peer?.portOpenMs }),
    row("First source search", ours.sourceSearchMs, { [PEER]: peer?.sourceSearchMs }),
    row("Cold start", ours.coldMs, { [PEER]: peer?.coldMs, Python: python?.coldMs, codegraph: codegraph?.indexMs }),
    row("Warm start", ours.warmMs, { [PEER]: peer?.warmMs, Python: python?.warmMs }),
    row("Memory, settled", ours.settledMb, { [PEER]: peer?.settledMb }, megabytes),
    row("Memory, peak", ours.peakMb, { [PEER]: peer?.peakMb, Python: python?.peakMb }, megabytes),
  ];
}

function editRows({ ours, peer, edits, codegraph }: Figures): string[][] {
  if (!edits) return [];
  const coldStart: Others = peer ? { [`${PEER}'s cold start`]: peer.coldMs } : { "cold start": ours.coldMs };
  const saves = [
    ["Saved document, searchable", edits.documentSearchable, coldStart],
    ["Saved source file, searchable", edits.sourceSearchable, coldStart],
    ["Saved method, in `trace`", edits.methodTraced, { ...coldStart, codegraph: codegraph?.syncMs }],
    ["Saved method, ranked in `ask`", edits.methodRanked, coldStart],
  ] as const;
  return [
    ...saves.flatMap(([measure, { first, median }, others]) => [
      row(`${measure}, median`, median, others),
      row(`${measure}, first save`, first, others),
    ]),
    row("p95 of small searches, with a save every second", edits.whileSaving.p95, { "at rest": edits.atRest.p95 }),
  ];
}

export function renderReport(figures: Figures): string {
  const rows = [queryRows, startRows, editRows].flatMap((rowsOf) => rowsOf(figures));
  return markdownTable(["Measure", "This server", "Compared with", "Ratio"], rows);
}
