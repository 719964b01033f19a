import { LIMITS } from "../base/limits.ts";
import { clipToTokens } from "../text/budget.ts";
import { type Arguments, choice, flag, integer, kbName, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { defineTool, loadedOnUse } from "./tool.ts";
import { renderTrace } from "./trace/render.ts";
import type { Trace } from "./trace/reply.ts";

const parameters = {
  target: text(
    '"Class.method", any name, a URL, "table.column", a config key, a topic, a string key, or "path:60-80".',
  ),
  kb: kbName,
  direction: choice("Who uses the target, or what it uses.", ["callers", "callees"]),
  depth: integer("Calls to follow. Passing through an interface is free.", {
    default: 1,
    min: 1,
    max: LIMITS.traceDepth,
  }),
  include_tests: flag("Also show test code."),
  max_results: maxResults(100),
  offset,
  max_tokens: maxTokens(),
};

export type TraceArguments = Arguments<typeof parameters>;

export const trace = defineTool({
  name: "trace",
  title: "Trace callers or callees",
  description: "Who calls a method or URL, or what it calls, with source lines: through interfaces, from pages to " +
    "handlers to SQL. Also who writes and reads a field, table or column, who reads a setting, and who sends a " +
    "topic. Depth 3 or 4 reaches the endpoints and jobs.",
  route: "/trace",
  parameters,
  needs: ["code", "source"],

  run: loadedOnUse(async () => (await import("./trace/run.ts")).runTrace),
  render: (data: Trace, args) => clipToTokens(renderTrace(data, args), args.max_tokens),
});
