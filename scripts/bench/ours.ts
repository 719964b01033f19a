/** Starts, memory and queries, for this build of the server or another. */

import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { McpSession } from "./mcp_session.ts";
import { type Latency, memoryMb, timeEach } from "./measure.ts";
import { serveBuild, type Served, servingPid } from "./processes.ts";
import type { Questions } from "./questions.ts";
import { timeSystemCalls } from "./system_calls.ts";

const SETTLE_MS = 10_000;

export interface Subject {
  home: string;
  kb: string;
  dir: string;
  questions: Questions;
  count: number;
}

export type ComparedTool = "query_graph" | "query_kb" | "search_source";

export interface BuildFigures {
  portOpenMs: number;
  sourceSearchMs: number;
  coldMs: number;
  warmMs: number;
  settledMb: number;
  peakMb: number;
  tools: Record<ComparedTool | "ping" | "ask" | "trace", Latency>;
  /** Empty for a build that has no `overview`. */
  systemCalls: Map<string, Latency>;
}

/** The tools that the Python server has too, with the same questions in the same order. */
export async function timeComparedTools(
  session: McpSession,
  subject: Subject,
  count: number,
): Promise<Record<ComparedTool, Latency>> {
  const { kb, questions: { business, documents, rareNames, methods } } = subject;
  const time = (tool: string, questions: string[]): Promise<Latency> =>
    timeEach(questions, count, (query_text) => session.call(tool, { kb, query_text }));
  const namesAndChinese = methods.flatMap((
    method,
    index,
  ) => [method.split(".")[index % 2]!, business.at(-1 - index) ?? []]);
  return {
    query_graph: await time("query_graph", [...new Set(namesAndChinese.flat())]),
    query_kb: await time("query_kb", documents),
    search_source: await time("search_source", rareNames),
  };
}

function stateDir({ home }: Subject, name: string): string {
  return join(home, `state-${name}`);
}

/** Each `name` has a cache of its own. */
export function serveSubject(subject: Subject, command: string[], name: string): Served {
  return serveBuild(command, subject.home, "--state-dir", stateDir(subject, name));
}

export async function measureBuild(subject: Subject, command: string[], name: string): Promise<BuildFigures> {
  const { kb, questions, count } = subject;
  await using cold = serveSubject(subject, command, name);
  const portOpenMs = await cold.answers("/health");
  const sourceSearchMs = await cold.answers(
    `/search/source?${new URLSearchParams({ kb, text: questions.rareNames[0]! })}`,
  );
  const coldMs = await cold.answers("/ready");
  await delay(SETTLE_MS);

  const session = await McpSession.open(cold.url);
  const tools = {
    ...await timeComparedTools(session, subject, count),
    ask: await timeEach(questions.business, count, (query_text) => session.call("ask", { kb, query_text })),
    trace: await timeEach(questions.methods, count, (target) => session.call("trace", { kb, target })),
    ping: await timeEach(questions.methods, count, () => session.request("ping")),
  };
  const hasOverview = JSON.stringify(await session.request("tools/list")).includes('"name":"overview"');
  const systemCalls = hasOverview ? await timeSystemCalls(session, cold.url, subject) : new Map();
  // A bundle serves from a second process, which it starts with the flags that it needs.
  const pid = servingPid(stateDir(subject, name));
  const memory = { settledMb: memoryMb(pid), peakMb: memoryMb(pid, "VmHWM") };
  await cold.stop();

  await using warm = serveSubject(subject, command, name);
  const warmMs = await warm.answers("/ready");
  await warm.stop();
  return { portOpenMs, sourceSearchMs, coldMs, warmMs, ...memory, tools, systemCalls };
}
