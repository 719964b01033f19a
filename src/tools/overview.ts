import { clipToTokens } from "../text/budget.ts";
import { LISTS } from "./overview/items.ts";
import { type Overview, renderOverview } from "./overview/render.ts";
import { type Arguments, choice, kbName, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { defineTool, loadedOnUse } from "./tool.ts";

const parameters = {
  kb: kbName,
  kind: choice("What to list. Empty for the summary.", ["", ...LISTS]),
  path: text("Only this folder or module.", ""),
  filter: text("Only items that have all of these words.", ""),
  max_results: maxResults(200),
  offset,
  max_tokens: maxTokens(),
};

export type OverviewArguments = Arguments<typeof parameters>;

export const overview = defineTool({
  name: "overview",
  title: "Overview of a system",
  description: "The first call on a system that is new to you: its modules, stack and size. With kind, a complete " +
    "list of its endpoints, pages, jobs, consumers, tables, enums, config keys or documents, each with its wording.",
  route: "/overview",
  parameters,
  needs: ["code", "source"],
  prefers: ["documents"],
  reliesOn: ({ kind }) => kind === "" ? ["documents"] : [],

  run: loadedOnUse(async () => (await import("./overview/run.ts")).runOverview),
  render: (data: Overview, args) => clipToTokens(renderOverview(data, args), args.max_tokens),
});
