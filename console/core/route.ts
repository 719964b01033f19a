/** Every view is a URL fragment, `#/view?name=value`, so it can be shared and works under any path prefix. */

import { useEffect, useState } from "preact/hooks";

export const VIEWS = ["ask", "overview", "read", "see", "status", "connect"] as const;

export type View = typeof VIEWS[number];
export type Params = Record<string, string | number | undefined>;

export interface Route {
  view: View;
  params: Record<string, string | undefined>;
  /** Names the entry in the browser's history, which Back returns to. */
  visit: string;
}

/** Browsers limit a URL, so a longer text is kept in the history, and the URL has its start and `cut=1`. */
const LONGEST_SHARED_TEXT = 8_000;
const CUT_TEXT_CHARS = 200;

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("popstate", follow);
    // The URL may have changed since the first render.
    if (currentRoute().visit !== route.visit) follow();
  }, []);
  return route;
}

function currentRoute(): Route {
  if (!history.state) history.replaceState({ visit: newVisit() }, "");
  const { visit, text } = history.state;
  const [, name, query] = /^#\/(\w*)\??(.*)$/s.exec(location.hash) ?? [];
  const params = { ...Object.fromEntries(new URLSearchParams(query)), ...text && { q: text, cut: undefined } };
  return { view: VIEWS.find((view) => view === name) ?? "ask", params, visit };
}

/** `crypto.randomUUID` does not exist over plain HTTP. */
function newVisit(): string {
  return String(Math.random());
}

/** Leaves out what is empty. */
export function queryString(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `?${String(query).replaceAll("%2F", "/")}` : "";
}

export function hrefOf(view: View, params: Params = {}): string {
  return `#/${view}${queryString(params)}`;
}

/** False if the page is there already. */
export function go(view: View, params: Params): boolean {
  const meaning = ({ view, params }: { view: View; params: Params }): string =>
    hrefOf(view, Object.fromEntries(Object.entries(params).sort()));
  if (meaning({ view, params }) === meaning(currentRoute())) return false;
  navigate("pushState", newVisit(), view, params);
  return true;
}

/** Changes the view in place: Back does not stop at it, and the page stays where it is. */
export function amend(changes: Params): void {
  const { view, params, visit } = currentRoute();
  navigate("replaceState", visit, view, { ...params, ...changes });
}

function navigate(method: "pushState" | "replaceState", visit: string, view: View, params: Params): void {
  const text = String(params.q ?? "").length > LONGEST_SHARED_TEXT ? String(params.q) : undefined;
  const shared = text ? { ...params, q: text.slice(0, CUT_TEXT_CHARS), cut: 1 } : params;
  history[method]({ visit, text }, "", hrefOf(view, shared));
  dispatchEvent(new Event("popstate"));
}

/** `more` may give the `line` to open at, the `end` of the passage, and `q`, the words to mark. */
export function sourceHref(kb: string, path: string, more: Params = {}): string {
  return hrefOf("read", { kb, file: path, ...more });
}

export function documentHref(kb: string, path: string, more: Params = {}): string {
  return hrefOf("read", { kb, doc: path, ...more });
}

/** `path` is relative to the KB. */
export function folderHref(kb: string, path: string): string {
  return hrefOf("read", { kb, dir: path });
}

export function searchHref(kb: string, text: string): string {
  return hrefOf("ask", { kb, mode: "text", q: text });
}

export function graphHref(kb: string, question: string): string {
  return hrefOf("see", { kb, q: question });
}

export interface Place {
  path: string;
  line: number;
}

/** The form in which `trace` takes exactly one symbol. */
export function placeOf({ path, line }: Place): string {
  return `${path}:${line}`;
}

/** With a `place`, the name is only what the box shows. */
export function flowHref(kb: string, name: string, place?: Place, more: Params = {}): string {
  return hrefOf("see", { kb, mode: "flow", q: name, at: place && placeOf(place), ...more });
}

export function usesHref(kb: string, name: string, place?: Place): string {
  return flowHref(kb, name, place, { mode: "uses" });
}
