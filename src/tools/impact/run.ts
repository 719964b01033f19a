import { findChanges } from "../../code/changes/changed_symbols.ts";
import { readChanges } from "../../code/changes/diff.ts";
import type { Searched } from "../../code/tracing/text_lines.ts";
import { findMentions, findUnlinked, type Unlinked } from "../../code/tracing/unlinked.ts";
import type { ImpactArguments } from "../impact.ts";
import type { KbView } from "../tool.ts";
import { documentsNaming } from "./documents.ts";
import { type Reach, reachOf } from "./reach.ts";
import type { Impact, ImpactLists } from "./reply.ts";

/** Each costs a search of the source. */
const MOST_CHECKED_NAMES = 50;

export async function runImpact(
  { code: { structure }, source, documents, pace }: KbView<"code" | "source">,
  args: ImpactArguments,
): Promise<Impact> {
  const changes = await findChanges(structure, source, readChanges(args.diff), pace);
  const reach = reachOf(structure, changes, args.depth);
  const { changed, entries, tables, tests } = reach;
  const naming = documents && await documentsNaming(documents, reach, changes.removedNames, pace);
  const lists: ImpactLists = {
    changed,
    entries,
    tables,
    tests,
    documents: naming?.found ?? [],
    unmatched: changes.unmatched,
  };
  const each = <Result>(map: (list: unknown[]) => Result): Record<string, Result> =>
    Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, map(list)]));
  return {
    ...each((list) => list.slice(0, args.max_results)) as unknown as ImpactLists,
    totals: each(({ length }) => length) as Impact["totals"],
    unlinked: await unlinkedOf({ structure, source, pace, includeTests: false }, reach, [...changes.removedNames]),
    stopped_early: reach.stoppedEarly,
    ...reach.isTooLarge && { is_too_large: true },
    ...naming?.namesLeftOut && { unsearched_names: naming.namesLeftOut },
    guessed_entries: entries.filter(({ certainty }) => certainty === "guessed").length,
    unfollowed_changes: changed.filter(({ note }) => note).length,
  };
}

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
