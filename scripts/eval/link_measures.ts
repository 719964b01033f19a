/** Scores `trace` against a system's labels, by the files in its steps. Guessed steps count like any other. */

import { join } from "node:path";
import { urlParts } from "../../src/code/structure/route_table.ts";
import { ask } from "../../src/tools/ask.ts";
import { impact } from "../../src/tools/impact.ts";
import { overview } from "../../src/tools/overview.ts";
import { trace } from "../../src/tools/trace.ts";
import type { Trace, TraceStep } from "../../src/tools/trace/reply.ts";
import type { SymbolLabel } from "./labels.ts";
import type { Measure, Trial } from "./tally.ts";

const DEPTH = 4;
const RESULTS = 1_000;

async function traced({ call }: Trial, target: string, depth = 1): Promise<Trace> {
  return (await call(trace, { target, depth, max_results: RESULTS })).data;
}

/** By name as a user would, and by place where the name is ambiguous or overloaded. */
async function tracedSymbol(trial: Trial, { target, path, line }: SymbolLabel, depth: number): Promise<Trace> {
  const byName = await traced(trial, target, depth);
  const isOverloaded = byName.targets.filter((each) => each.path === path).length > 1;
  return byName.meanings > 1 || isOverloaded ? traced(trial, `${path}:${line}`, depth) : byName;
}

function filesOf(items: readonly Pick<TraceStep, "path">[]): string[] {
  return items.map(({ path }) => path);
}

export const LINK_MEASURES: Record<string, Measure> = {
  async callers(trial) {
    for (const label of trial.labels.callers ?? []) {
      // The labels list calls in code. A page's request to a handler has a measure of its own.
      const found = filesOf(
        (await tracedSymbol(trial, label, 1)).steps.filter(({ relation }) => relation !== "requests"),
      );
      trial.tally.countEach("Callers, precision", label.language, found, label.files, label.target);
      trial.tally.countEach("Callers, recall", label.language, label.files, found, label.target);
    }
  },
  async routes(trial) {
    for (const { language, method, url, path } of trial.labels.routes ?? []) {
      const found = filesOf((await traced(trial, `${method} ${url}`)).targets);
      const isRight = found.length > 0 && found.every((file) => file === path);
      trial.tally.count("Routes", language, isRight, `${trial.system} ${method} ${url} gives [${found}], not ${path}`);
    }
  },
  async endpoints({ system, labels, call, tally }) {
    for (const { language, pattern, path } of labels.routes ?? []) {
      const { items } = (await call(overview, { kind: "endpoints", path, max_results: RESULTS })).data;
      const isListed = items.some(({ name }) => urlParts(name).join("/") === urlParts(pattern).join("/"));
      tally.count("Endpoints listed under their whole path", language, isListed, `${system} ${pattern}`);
    }
  },
  async frames({ system, labels, call, tally }) {
    for (const { text, path, symbol } of labels.frames ?? []) {
      const [first] = (await call(ask, { query_text: text })).data.code;
      const isRight = first?.path === path && first.symbol.split(".").includes(symbol.split(".").at(-1)!);
      tally.count("First frame", system, isRight, `${first?.symbol} for ${symbol}`);
    }
  },
  /** A commit is right if it gives every labelled entry point, and no other outside the front end. */
  async commits({ system, labels, clones, call, tally }) {
    for (const { commit, entries } of clones ? labels.commits ?? [] : []) {
      const args = ["-C", join(clones!, labels.source.github.split("/")[1]!), "show", "--format=", commit];
      const diff = new TextDecoder().decode(
        (await new Deno.Command("git", { args, stderr: "inherit" }).output()).stdout,
      );
      const { data } = await call(impact, { diff, max_results: RESULTS });
      const nameOf = ({ path, symbol }: { path: string; symbol: string }): string =>
        `${path} ${symbol.split(".").at(-1)}`;
      const found = new Set(data.entries.filter(({ kind }) => kind !== "page" && kind !== "hook").map(nameOf));
      const expected = new Set(entries.map(nameOf));
      tally.countEach("Entry points of commits, recall", system, expected, found, commit);
      tally.countEach("Entry points of commits, precision", system, found, expected, commit);
      tally.count(
        "Commits with exactly the right entry points",
        system,
        found.symmetricDifference(expected).size === 0,
        commit,
      );
    }
  },
  async impact(trial) {
    for (const label of trial.labels.impact ?? []) {
      const found = filesOf((await tracedSymbol(trial, label, DEPTH)).steps);
      trial.tally.countEach("Impact at depth 4", label.language, label.files, found, label.target);
    }
  },
  async pages(trial) {
    for (const { language, method, url, files } of trial.labels.pages ?? []) {
      const found = filesOf((await traced(trial, `${method} ${url}`, DEPTH)).steps);
      trial.tally.countEach("Pages", language, files, found, `${method} ${url}`);
    }
  },
  async tables(trial) {
    for (const { target, writers, readers } of trial.labels.tables ?? []) {
      const { steps } = await traced(trial, target);
      const writing = filesOf(steps.filter(({ access }) => access === "writes"));
      const reading = filesOf(steps).filter((file) => !writing.includes(file));
      trial.tally.countEach("Table writers, recall", trial.system, writers, writing, target);
      trial.tally.countEach("Table writers, precision", trial.system, writing, writers, target);
      trial.tally.countEach("Table readers, kept apart", trial.system, readers, reading, target);
    }
  },
  async settings(trial) {
    for (const { target, files } of trial.labels.settings ?? []) {
      trial.tally.countEach(
        "Setting readers",
        trial.system,
        files,
        filesOf((await traced(trial, target)).steps),
        target,
      );
    }
  },
  async senders(trial) {
    for (const { target, files, listeners } of trial.labels.senders ?? []) {
      const { targets, steps } = await traced(trial, target);
      trial.tally.countEach("Senders", trial.system, files, filesOf(steps), target);
      trial.tally.countEach("Listeners", trial.system, listeners, filesOf([...targets, ...steps]), target);
    }
  },
};
