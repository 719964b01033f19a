/** Scores the questions that `trace` answers, by the files in its replies. */

import type { Trace } from "../../src/tools/trace/reply.ts";

export const TRACE_KINDS = ["callers", "impact", "endpoint", "frontend"];

export interface TraceQuestion {
  kind: string;
  question: string;
  symbol?: string;
  route?: string;
  expected_files: string[];
}

export interface TraceOutcome {
  question: TraceQuestion;
  found: string[];
  missed: string[];
  /** Only "callers" questions list every right file, so only they have these. */
  unexpected: string[];
}

export interface TraceScores {
  callerPrecision: number;
  callerRecall: number;
  /** The share of expected files that impact, endpoint and front-end questions reach. */
  reach: number;
}

const REACH_DEPTH = 4;

/** `callTrace` calls the tool on the question's KB and returns its data. */
export async function askTraceQuestion(
  question: TraceQuestion,
  callTrace: (args: Record<string, unknown>) => Promise<Trace>,
): Promise<TraceOutcome> {
  const isDirect = question.kind === "callers";
  const target = question.symbol ?? question.route ?? question.question;
  const { targets, steps } = await callTrace({ target, depth: isDirect ? 1 : REACH_DEPTH });
  const files = new Set((question.kind === "endpoint" ? targets : steps).map(({ path }) => path));
  const expected = new Set(question.expected_files);
  return {
    question,
    found: [...expected.intersection(files)],
    missed: [...expected.difference(files)],
    unexpected: isDirect ? [...files.difference(expected)] : [],
  };
}

/** Counts files over all questions. A measure with no question is NaN. */
export function scoreTraceOutcomes(outcomes: TraceOutcome[]): TraceScores {
  const share = (isDirect: boolean, wrong: "missed" | "unexpected"): number => {
    const chosen = outcomes.filter(({ question }) => (question.kind === "callers") === isDirect);
    const count = (list: "found" | typeof wrong): number => chosen.flatMap((outcome) => outcome[list]).length;
    return count("found") / (count("found") + count(wrong));
  };
  return {
    callerPrecision: share(true, "unexpected"),
    callerRecall: share(true, "missed"),
    reach: share(false, "missed"),
  };
}
