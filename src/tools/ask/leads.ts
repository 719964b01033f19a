/** The code that a question points at outright: a stack trace's frames, a log line's statement, or a URL's handler. */

import { LIMITS } from "../../base/limits.ts";
import { readStackTrace } from "../../code/incidents/frames.ts";
import { isLogLine, mostSevereLines, printedBy } from "../../code/incidents/log_lines.ts";
import { ownFrame } from "../../code/incidents/own_frames.ts";
import type { Route } from "../../code/structure/columns.ts";
import type { Structure } from "../../code/structure/structure.ts";
import type { Searched } from "../../code/tracing/text_lines.ts";
import { walk } from "../../code/tracing/walk.ts";

export interface Lead {
  id: number;
  /** The line that matters, and why. */
  focus?: { line: number; reason: string };
}

export interface Leads {
  /** The best first. */
  leads: Lead[];
  /** The endpoints that the question names. */
  routes: Route[];
  /** What is left to search for in words. */
  question: string;
  note?: string;
}

const MOST_FRAMES = 500;
const MOST_OWN_FRAMES = 5;
const MOST_LOG_LINES = 4;
const MESSAGE_CHARS = 300;
const MOST_ROUTES = 2;
const CALLEES_SHOWN = 2;
const REQUEST =
  /(?:\b(GET|POST|PUT|DELETE|PATCH)\s+)?(https?:\/\/[^\s/]+\/[!-~]*|(?<![\w/.])\/[\w{:-][!-~]*|\b[\w-]+(?:\/[\w{}:-]+){2,})/i;

export async function findLeads(searched: Searched, text: string): Promise<Leads> {
  const { structure } = searched;
  const { frames, messages } = readStackTrace(text);
  if (frames.length === 0 && !messages.some(isLogLine)) {
    const question = text.slice(0, LIMITS.argumentChars).toWellFormed();
    const note = question.length < text.length
      ? `Only the first ${question.length} characters were searched for.`
      : undefined;
    const routes = routesIn(structure, question);
    return { leads: routes.flatMap(({ symbol }) => handlerAndCallees(structure, symbol)), routes, question, note };
  }
  const distinct = new Map(frames.map((frame) => [Object.values(frame).join(), frame]));
  const own = distinct.values().take(MOST_FRAMES).flatMap((frame) => {
    const place = ownFrame(structure, frame);
    return place ? [{ ...place, hasMoved: frame.line > 0 && place.line !== frame.line }] : [];
  }).take(MOST_OWN_FRAMES).toArray();
  const leads = own.map(({ id, line, hasMoved }, index): Lead => {
    const reason = index === 0 ? "The project's frame nearest the root cause" : "A frame further out";
    return { id, focus: { line, reason: hasMoved ? `${reason}, at other lines than in the trace` : reason } };
  });
  const logLines = mostSevereLines(messages, MOST_LOG_LINES);
  for (const logged of logLines) {
    const place = await printedBy(searched, logged);
    if (place) leads.push({ id: place.id, focus: { line: place.line, reason: "Has the text of the message" } });
  }
  return {
    leads: leads.filter(({ id }, index) => leads.findIndex((lead) => lead.id === id) === index),
    routes: [],
    question: (logLines[0] ?? text).replace(/^\W*\d[\d\s:.,TZ/+-]{14,}/, "").slice(0, MESSAGE_CHARS).toWellFormed(),
    note: frames.length > 1 && own.length === 0 ? "No frame of this stack trace is in this KB's code." : undefined,
  };
}

function routesIn(structure: Structure, question: string): Route[] {
  const [, method = "", url] = REQUEST.exec(question) ?? [];
  const routes = url ? structure.matchRoutes(url.replace(/[,.;:)"'`]+$/, ""), method.toUpperCase()) : [];
  // A pattern such as `/{slug}` matches anything with a slash.
  const literal = routes.filter(({ path }) => /\/\w/.test(path));
  return [...new Map(literal.map((route) => [route.symbol, route])).values()].slice(0, MOST_ROUTES);
}

/** A handler is often one line, so the longest code that it calls follows it. */
function handlerAndCallees(structure: Structure, handler: number): Lead[] {
  const subject = { targets: [], symbols: [handler], keyUses: [], keys: [] };
  const { hops } = walk(structure, [subject], { direction: "callees", depth: 1, includeTests: false, limit: 100 });
  const length = (id: number): number => structure.endLineOf(id) - structure.lineOf(id);
  const callees = hops.filter(({ id, certainty }) =>
    certainty === "resolved" && /^(method|function|statement)$/.test(structure.kindOf(id))
  )
    .map(({ id }) => id).filter((id) => length(id) > 0 && structure.incomingCount(id) < 20).sort((a, b) =>
      length(b) - length(a)
    );
  return [handler, ...callees.slice(0, CALLEES_SHOWN)].map((id) => ({ id }));
}
