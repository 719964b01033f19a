/** Counts tool calls, and shows them with the server's state in Prometheus's text format. */

import type { Caller } from "../access/caller.ts";
import type { HttpReply } from "../base/http_reply.ts";
import { VERSION } from "../base/product.ts";
import { describeKb, type KbListing } from "../service/list_kbs.ts";
import { ALL_TOOLS, type CallRecord, type ToolService } from "../service/tool_service.ts";

/** Upper bounds in seconds. Most calls take about a millisecond, and one may wait 30 s for a load. */
const BUCKETS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30, Infinity];
const KB_STATES: KbListing["state"][] = ["loading", "ready", "failed"];

type Labels = Record<string, string>;
type Sample = [labels: Labels, value: number, suffix?: string];

/** The calls of one tool on one KB. */
interface Series {
  labels: { tool: string; kb: string };
  outcomes: Map<string, number>;
  /** Calls that took at most each bound. */
  buckets: number[];
  seconds: number;
}

const KB_GAUGES: [name: string, help: string, read: (kb: KbListing) => number | null][] = [
  ["kb_load_progress", "Progress of the first load or a rebuild, from 0 to 1.", (kb) => kb.progress],
  ["kb_age_seconds", "Time since an index of the KB last changed.", (kb) => kb.age_seconds],
  ["kb_warnings", "Warnings that list_kbs shows for the KB.", (kb) => kb.warnings.length],
  ["kb_documents", "Indexed documents.", (kb) => kb.bm25_docs],
  ["kb_source_files", "Indexed source files.", (kb) => kb.source_files],
  ["kb_graph_nodes", "Nodes of the graph.", (kb) => kb.graph_nodes],
];

function labelText(labels: Labels): string {
  const pairs = Object.entries(labels).map(([name, value]) =>
    `${name}="${value.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n")}"`
  );
  return pairs.length > 0 ? `{${pairs.join(",")}}` : "";
}

function family(name: string, type: "counter" | "gauge" | "histogram", help: string, samples: Sample[]): string {
  const lines = samples.map(([labels, value, suffix = ""]) => `${name}${suffix}${labelText(labels)} ${value}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${lines.join("")}`;
}

function durationSamples({ labels, buckets, seconds }: Series): Sample[] {
  const counts = BUCKETS.map((bound, index): Sample => {
    return [{ ...labels, le: bound === Infinity ? "+Inf" : String(bound) }, buckets[index]!, "_bucket"];
  });
  return [...counts, [labels, seconds, "_sum"], [labels, buckets.at(-1)!, "_count"]];
}

function kbFamilies(kbs: KbListing[]): string[] {
  const states = kbs.flatMap(({ name, state: now }) =>
    KB_STATES.map((state): Sample => [{ kb: name, state }, Number(state === now)])
  );
  return [
    family("ewankb_kb_state", "gauge", "1 for the state that the KB is in.", states),
    ...KB_GAUGES.map(([name, help, read]) => {
      const samples = kbs.filter((kb) => read(kb) !== null).map((kb): Sample => [{ kb: kb.name }, read(kb)!]);
      return family(`ewankb_${name}`, "gauge", help, samples);
    }),
  ];
}

export class Metrics {
  readonly #series = new Map<string, Series>();
  readonly #startedAt = Math.round(Date.now() / 1000);

  readonly record = ({ tool, kb = "", outcome, elapsedMs }: CallRecord): void => {
    const key = `${tool} ${kb}`;
    let series = this.#series.get(key);
    if (!series) {
      series = { labels: { tool, kb }, outcomes: new Map(), buckets: BUCKETS.map(() => 0), seconds: 0 };
      this.#series.set(key, series);
    }
    const seconds = elapsedMs / 1000;
    series.outcomes.set(outcome, (series.outcomes.get(outcome) ?? 0) + 1);
    series.seconds += seconds;
    for (let index = BUCKETS.length - 1; seconds <= BUCKETS[index]!; index--) series.buckets[index]!++;
  };

  /** A caller sees nothing of a KB, or of another server's tool, that is not granted. */
  reply({ catalog, admission }: ToolService, sseStreams: number, caller: Caller): HttpReply {
    const kbs = catalog.visibleTo(caller).map(describeKb);
    const series = [...this.#series.values()].filter(({ labels: { tool, kb } }) =>
      (caller.kbs === "all" || kbs.some(({ name }) => name === kb)) &&
      (caller.servers === "all" || ALL_TOOLS.some(({ name }) => name === tool))
    );
    const calls = series.flatMap(({ labels, outcomes }) =>
      [...outcomes].map(([outcome, count]): Sample => [{ ...labels, outcome }, count])
    );
    const gauge = (name: string, help: string, value: number, labels: Labels = {}): string =>
      family(name, "gauge", help, [[labels, value]]);
    const body = [
      family("ewankb_tool_calls_total", "counter", "Finished calls. The outcome is OK or an error code.", calls),
      family("ewankb_tool_duration_seconds", "histogram", "Time of a call.", series.flatMap(durationSamples)),
      ...kbFamilies(kbs),
      gauge("ewankb_calls_in_flight", "Calls that are running or waiting for a load.", admission.inFlight),
      gauge("ewankb_sse_streams", "Open HTTP+SSE sessions and subscriptions.", sseStreams),
      gauge("ewankb_registry_ok", "0 while the registry cannot be read.", Number(!catalog.registryProblem)),
      gauge("ewankb_build_info", "The server's version.", 1, { version: VERSION }),
      gauge("process_resident_memory_bytes", "Resident memory of the whole process.", Deno.memoryUsage().rss),
      gauge("process_start_time_seconds", "Start of the process, in seconds since the epoch.", this.#startedAt),
    ].join("");
    return { status: 200, headers: { "content-type": "text/plain; version=0.0.4; charset=utf-8" }, body };
  }
}
