/** The line that a terminal shows while KBs load. */

import { printable } from "../text/printable.ts";
import type { KbListing } from "./list_kbs.ts";

/** A load that is over by the first look is never shown. */
export const PROGRESS_EVERY_MS = 500;
export const ERASE_LINE = "\r\x1b[K";
const BAR_CELLS = 20;

type Load = Pick<KbListing, "name" | "state" | "progress">;

export function isUpdating({ state, progress }: Load): boolean {
  return state === "ready" && progress > 0 && progress < 1;
}

/** Replaces the terminal's last line, or is empty when nothing is being loaded. */
export function progressLine(kbs: Load[], elapsedMs: number): string {
  const busy = kbs.filter((kb) => kb.state === "loading" || isUpdating(kb));
  if (busy.length === 0) return "";
  const share = 1 - busy.reduce((left, { progress }) => left + 1 - progress, 0) / kbs.length;
  const bar = "#".repeat(Math.floor(share * BAR_CELLS)).padEnd(BAR_CELLS, "-");
  const each = busy.map(({ name, progress }) => `${name} ${Math.round(progress * 100)}%`).join(", ");
  // Wrapping is turned off, since only one row can be erased again.
  return `${ERASE_LINE}\x1b[?7lLoading [${bar}] ${Math.round(elapsedMs / 1000)} s  ${printable(each)}\x1b[?7h`;
}
