/** How soon a saved file shows in replies, and what saves do to other queries. Nothing asks for a refresh. */

import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { McpSession } from "./mcp_session.ts";
import { elapsed, type Latency, percentile, summarise } from "./measure.ts";
import type { Subject } from "./questions.ts";

const SAVES = 5;
const SAVES_IN_A_RUN = 20;
const SETTLE_MS = 5_000;
const BETWEEN_SAVES_MS = 1_000;
const POLL_MS = 20;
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
  methodRanked: SaveTimes;
  atRest: Latency;
  whileSaving: Latency;
}

function newWord(): string {
  return `marker${crypto.randomUUID().replace(/[\d-]/g, "x")}`;
}

function saveTimes(times: number[]): SaveTimes {
  return { first: times[0]!, median: percentile(times, 0.5) };
}

/** Adds a method to the subject's editable class. `word` is in its comment, and nowhere else. */
export function saveMethod({ dir, questions: { editable } }: Subject): { method: string; word: string } {
  const [path, method, word] = [join(dir, editable.source), newWord(), newWord()];
  const added = `\n    /** ${word} */\n    public String ${method}() {\n        return toString();\n    }\n}\n`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/}\s*$/, added));
  return { method, word };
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

async function saveEverySecond(subject: Subject): Promise<void> {
  for (let save = 0; save < SAVES_IN_A_RUN; save++) {
    saveMethod(subject);
    await delay(BETWEEN_SAVES_MS);
  }
}

/** This changes the subject's files, so it comes after every other measure. */
export async function measureEdits(subject: Subject, url: string): Promise<EditFigures> {
  const { kb, dir, questions: { editable } } = subject;
  const session = await McpSession.open(url);
  await smallQueriesUntil(delay(SETTLE_MS), session, subject);
  const atRest = await smallQueriesUntil(delay(SETTLE_MS), session, subject);

  let savedAt = 0;
  /** Replies repeat the question and name files that are being indexed, so `expected` must be neither. */
  async function shown(tool: string, args: object, expected: string): Promise<number> {
    while (!(await session.call(tool, { kb, ...args })).includes(expected)) await delay(POLL_MS);
    return performance.now() - savedAt;
  }
  const owner = basename(editable.source, ".java");
  const [document, source, traced, ranked]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let save = 0; save < SAVES; save++) {
    savedAt = performance.now();
    const { method, word } = saveMethod(subject);
    source.push(await shown("search_source", { query_text: method }, `${owner}.java:`));
    traced.push(await shown("trace", { target: method }, `${owner}.${method}`));
    ranked.push(await shown("ask", { query_text: word }, `${owner}.${method}`));
    await delay(BETWEEN_SAVES_MS);
    const written = newWord();
    savedAt = performance.now();
    appendFileSync(join(dir, editable.document), `\n\n${written} tail\n`);
    document.push(await shown("query_kb", { query_text: written }, `${written} tail`));
    await delay(BETWEEN_SAVES_MS);
  }
  return {
    documentSearchable: saveTimes(document),
    sourceSearchable: saveTimes(source),
    methodTraced: saveTimes(traced),
    methodRanked: saveTimes(ranked),
    atRest,
    whileSaving: await smallQueriesUntil(saveEverySecond(subject), session, subject),
  };
}
