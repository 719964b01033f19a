import { LIMITS } from "../base/limits.ts";
import { clipToTokens } from "../text/budget.ts";
import { renderImpact } from "./impact/render.ts";
import type { Impact } from "./impact/reply.ts";
import { type Arguments, integer, kbName, longText, maxResults, maxTokens } from "./parameters.ts";
import { defineTool, loadedOnUse } from "./tool.ts";

const parameters = {
  diff: longText("A unified diff, as `git diff` prints it, or paths or symbols (Class.method), one to a line."),
  kb: kbName,
  depth: integer("Calls to follow.", { default: 6, min: 1, max: LIMITS.traceDepth }),
  max_results: maxResults(100, "Most items in each list."),
  max_tokens: maxTokens(),
};

export type ImpactArguments = Arguments<typeof parameters>;

export const impact = defineTool({
  name: "impact",
  title: "Impact of a change",
  description: "Given a diff: the changed symbols, the endpoints, jobs, consumers and pages that reach them, the " +
    "tables touched, the tests to run and the documents to update. The KB may hold the code before or after it.",
  route: "/impact",
  parameters,
  needs: ["code", "source"],
  prefers: ["documents"],
  reliesOn: () => ["documents"],

  run: loadedOnUse(async () => (await import("./impact/run.ts")).runImpact),
  render: (data: Impact, args) => clipToTokens(renderImpact(data, args.max_tokens), args.max_tokens),
});
