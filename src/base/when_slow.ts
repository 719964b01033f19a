/** A timer and a watch for a hang-up cost as much as a search, so only a request that lasts is given them. */

const CHECK_MS = 50;

const waiting = new Set<() => void>();
let isTimerSet = false;

function check(): void {
  isTimerSet = false;
  const slow = [...waiting];
  waiting.clear();
  for (const watch of slow) watch();
}

/** Calls `watch` within 50 ms, unless the returned function is called first. */
export function whenSlow(watch: () => void): () => void {
  waiting.add(watch);
  if (!isTimerSet) Deno.unrefTimer(setTimeout(check, CHECK_MS));
  isTimerSet = true;
  return () => waiting.delete(watch);
}
