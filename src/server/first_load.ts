import { unrestrictedCaller } from "../access/caller.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { describeKb } from "../service/list_kbs.ts";
import { PROGRESS_EVERY_MS, progressLine } from "../service/load_progress.ts";
import type { Logging } from "./logging.ts";

/** Shows the load's progress below the log, until the server is ready or the returned function is called. */
export function showFirstLoad(catalog: Catalog, { showProgress }: Logging): () => void {
  const started = performance.now();
  const timer = setInterval(() => {
    if (catalog.ready) return end();
    const kbs = catalog.visibleTo(unrestrictedCaller("operator")).map(describeKb);
    showProgress(progressLine(kbs, performance.now() - started));
  }, PROGRESS_EVERY_MS);
  function end(): void {
    clearInterval(timer);
    showProgress("");
  }
  return end;
}
