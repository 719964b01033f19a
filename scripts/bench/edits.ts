/** How soon a saved file shows in replies. Nothing asks the server to refresh. */

import { appendFileSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { GRAPH_PATH } from "../../src/files/layout.ts";
import { McpSession } from "./mcp_session.ts";
import { elapsed, type Latency, percentile, summarise } from "./measure.ts";
import { serveSubject, type Subject } from "./ours.ts";

const SAVES = 5;
const SETTLE_MS = 5_000;
const BETWEEN_SAVES_MS = 1_000;
const POLL_MS = 10;
const BETWEEN_SMALL_QUERIES_MS = 5;

/** The first save finds no builder running, and the later ones a warm one. */
export interface SaveTimes {
  first: number;
  median: number;
}

export interface EditFigures {
  documentSearchable: SaveTimes;
  sourceSearchable: SaveTimes;
  methodTraced: SaveTimes;
  atRest: Latency;
  duringReload: Latency;
}

function newName(): string {
  return `marker${crypto.randomUUID().replace(/[\d-]/g, "x")}`;
}

function saveTimes(times: number[]): SaveTimes {
  return { first: times[0]!, median: percentile(times, 0.5) };
}

async function smallQueriesUntil(
  done: Promise<unknown>,
  session: McpSession,
  { kb, questions }: Subject,
): Promise<Latency> {
  const times: number[] = [];
  let running = true;
  done.finally(() => running = false);
  while (running) {
    const query_text = questions.rareNames[times.length % questions.rareNames.length];
    times.push(await elapsed(() => session.call("search_source", { kb, query_text })));
    await delay(BETWEEN_SMALL_QUERIES_MS);
  }
  return summarise(times);
}

/** This changes the subject's files, so it comes after every other measure. */
export async function measureEdits(subject: Subject, command: string[], name: string): Promise<EditFigures> {
  const { kb, dir, questions: { editable } } = subject;
  await using server = serveSubject(subject, command, name);
  await server.answers("/ready");
  const session = await McpSession.open(server.url);
  await smallQueriesUntil(delay(SETTLE_MS), session, subject);
  const atRest = await smallQueriesUntil(delay(SETTLE_MS), session, subject);

  /** Replies repeat the question and name files that are being indexed, so `expected` must be neither. */
  const shown = (tool: string, args: object, expected: string): Promise<number> =>
    elapsed(async () => {
      while (!(await session.call(tool, { kb, ...args })).includes(expected)) await delay(POLL_MS);
    });
  const times = { document: [] as number[], source: [] as number[], method: [] as number[] };
  for (let save = 0; save < SAVES; save++) {
    const [word, method] = [newName(), newName()];
    appendFileSync(join(dir, editable.document), `\n\n${word} tail\n`);
    times.document.push(await shown("query_kb", { query_text: word }, `${word} tail`));
    await delay(BETWEEN_SAVES_MS);
    appendFileSync(join(dir, editable.source), `\nclass Added${save} { void ${method}() {} }\n`);
    const searchable = await shown("search_source", { query_text: method }, `${basename(editable.source)}:`);
    times.source.push(searchable);
    times.method.push(searchable + await shown("trace", { target: method }, `Added${save}.${method}`));
    await delay(BETWEEN_SAVES_MS);
  }

  // A pull and a rebuilt graph: every index has work to do.
  for (const path of [editable.document, GRAPH_PATH]) {
    if (existsSync(join(dir, path))) appendFileSync(join(dir, path), "\n");
  }
  appendFileSync(join(dir, editable.source), "\nclass Pulled {}\n");
  const refreshed = fetch(`${server.url}/_refresh`, { method: "POST" }).then((response) => response.text());
  const duringReload = await smallQueriesUntil(refreshed, session, subject);
  await server.stop();
  return {
    documentSearchable: saveTimes(times.document),
    sourceSearchable: saveTimes(times.source),
    methodTraced: saveTimes(times.method),
    atRest,
    duringReload,
  };
}
