import { LIMITS } from "../base/limits.ts";
import { findChanges } from "../code/changes/changed_symbols.ts";
import { readChanges } from "../code/changes/diff.ts";
import type { Searched } from "../code/tracing/text_lines.ts";
import { findMentions, findUnlinked, type Unlinked } from "../code/tracing/unlinked.ts";
import { clipToTokens } from "../text/budget.ts";
import { documentsNaming } from "./impact/documents.ts";
import { type Reach, reachOf } from "./impact/reach.ts";
import { renderImpact } from "./impact/render.ts";
import type { Impact, ImpactLists } from "./impact/reply.ts";
import { integer, kbName, longText, maxResults, maxTokens } from "./parameters.ts";
import { defineTool } from "./tool.ts";

/** Each costs a search of the source. */
const MOST_CHECKED_NAMES = 50;

export const impact = defineTool({
  name: "impact",
  title: "Impact of a change",
  description: "Given a diff: the changed symbols, the endpoints, jobs, consumers and pages that reach them, the " +
    "tables touched, the tests to run and the documents to update. The KB may hold the code before or after it.",
  route: "/impact",
  parameters: {
    diff: longText("A unified diff, as `git diff` prints it, or paths or symbols (Class.method), one to a line."),
    kb: kbName,
    depth: integer("Calls to follow.", { default: 6, min: 1, max: LIMITS.traceDepth }),
    max_results: maxResults(100, "Most items in each list."),
    max_tokens: maxTokens(),
  },
  needs: ["code", "source"],
  prefers: ["documents"],

  async run({ code: { structure }, source, documents, pace }, args): Promise<Impact> {
    const changes = await findChanges(structure, source, readChanges(args.diff), pace);
    const reach = reachOf(structure, changes, args.depth);
    const { changed, entries, tables, tests } = reach;
    const lists: ImpactLists = {
      changed,
      entries,
      tables,
      tests,
      documents: documents ? await documentsNaming(documents, reach, changes.removedNames, pace) : [],
      unmatched: changes.unmatched,
    };
    const each = <Result>(map: (list: unknown[]) => Result): Record<string, Result> =>
      Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, map(list)]));
    return {
      ...each((list) => list.slice(0, args.max_results)) as unknown as ImpactLists,
      totals: each(({ length }) => length) as Impact["totals"],
      unlinked: await unlinkedOf({ structure, source, pace, includeTests: false }, reach, [...changes.removedNames]),
      stopped_early: reach.stoppedEarly,
      guessed_entries: entries.filter(({ certainty }) => certainty === "guessed").length,
      unfollowed_changes: changed.filter(({ note }) => note).length,
    };
  },

  render: (data, args) => clipToTokens(renderImpact(data, args.max_tokens), args.max_tokens),
});

/** Code that still names what the change removed comes first. */
async function unlinkedOf(searched: Searched, { subjects, linked }: Reach, removedNames: string[]): Promise<Unlinked> {
  const parts: Unlinked[] = [];
  for (const name of removedNames.slice(0, MOST_CHECKED_NAMES)) parts.push(await findMentions(searched, name));
  parts.push(await findUnlinked(searched, subjects.slice(0, MOST_CHECKED_NAMES), linked));
  return {
    total: parts.reduce((sum, { total }) => sum + total, 0),
    total_is_exact: Math.max(subjects.length, removedNames.length) <= MOST_CHECKED_NAMES &&
      parts.every((part) => part.total_is_exact),
    matches: parts.flatMap(({ matches }) => matches).slice(0, MOST_CHECKED_NAMES),
  };
}
