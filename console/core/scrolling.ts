/** Puts the page back where it was on Back and Forward. The browser tries too early, before the content has loaded. */

import { useLayoutEffect } from "preact/hooks";

/** By visit, and then by the `data-scroll` name of a pane, or "" for the page. */
const positions = new Map<string, Map<string, [left: number, top: number]>>();
const READER_EVENTS = ["wheel", "touchstart", "pointerdown", "keydown"];

let current = "";
let restoring = false;

/** While this holds, a view must not scroll by itself. */
export function isRestoring(visit: string = history.state?.visit): boolean {
  return visit === current ? restoring : positions.has(visit);
}

/** A new visit starts at the top, unless it shows the same `content` as the last. */
export function useScrollMemory(visit: string, content: string): void {
  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    addEventListener("scroll", ({ target }) => remember(target), { capture: true, passive: true });
    for (const type of READER_EVENTS) addEventListener(type, () => restoring = false, { capture: true, passive: true });
    // Content arrives in steps, and pictures change the page's height.
    new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
    new ResizeObserver(restore).observe(document.body);
  }, []);
  useLayoutEffect(() => {
    if (!isRestoring(visit)) scrollTo(0, 0);
  }, [content]);
  useLayoutEffect(() => {
    restoring = isRestoring(visit);
    current = visit;
    if (restoring) restore();
    else remember(document);
  }, [visit]);
}

function remember(target: EventTarget | null): void {
  const pane = target instanceof HTMLElement ? target : document.documentElement;
  const name = target === document ? "" : pane.dataset.scroll;
  if (restoring || name === undefined) return;
  positions.set(current, (positions.get(current) ?? new Map()).set(name, [pane.scrollLeft, pane.scrollTop]));
}

function restore(): void {
  if (!restoring) return;
  for (const [name, position] of positions.get(current)!) {
    (name ? document.querySelector(`[data-scroll="${name}"]`) : globalThis)?.scrollTo(...position);
  }
}
