/** Shows a server's loading on the terminal, while a command waits for it. */

import { setTimeout as delay } from "node:timers/promises";
import type { KbList, KbListing } from "../service/list_kbs.ts";
import { ERASE_LINE, PROGRESS_EVERY_MS, progressLine } from "../service/load_progress.ts";
import { plural } from "../text/format.ts";
import { askServer, type Endpoint } from "./rest_client.ts";
import { canShowProgress, terminalText } from "./terminal.ts";

function write(text: string): void {
  Deno.stderr.writeSync(Buffer.from(text));
}

/** Redraws the line, and yields the KBs, until the signal or a failure. The line is erased however this ends. */
async function* drawProgress(server: Endpoint, signal: AbortSignal): AsyncGenerator<KbListing[]> {
  const started = performance.now();
  let line = "";
  try {
    while (true) {
      await delay(PROGRESS_EVERY_MS, undefined, { signal });
      const { kbs } = await askServer<KbList>(server, "/kbs", { signal });
      const erase = line && ERASE_LINE;
      line = progressLine(kbs, performance.now() - started);
      write(line || erase);
      yield kbs;
    }
  } catch {
    // What the command waits for reports its own failure.
  } finally {
    if (line) write(ERASE_LINE);
  }
}

export async function withProgress<Result>(server: Endpoint, work: Promise<Result>): Promise<Result> {
  if (!canShowProgress()) return work;
  const done = new AbortController();
  const drawn = Array.fromAsync(drawProgress(server, done.signal), () => {});
  try {
    return await work;
  } finally {
    done.abort();
    await drawn;
  }
}

/** For a person at a terminal, stays until a new server has loaded. Ctrl+C ends only the watching. */
export async function watchLoad(server: Endpoint): Promise<void> {
  if (!canShowProgress() || !Deno.stdout.isTerminal()) return;
  const interrupted = new AbortController();
  Deno.addSignalListener("SIGINT", () => interrupted.abort());
  let loaded: KbListing[] | undefined;
  for await (const kbs of drawProgress(server, interrupted.signal)) {
    if (kbs.some(({ state }) => state === "loading")) continue;
    loaded = kbs;
    break;
  }
  if (!loaded) {
    return console.log(interrupted.signal.aborted ? "\nThe server goes on loading." : "It stopped answering.");
  }
  const { ready = [], failed = [] } = Object.groupBy(loaded, ({ state }) => state);
  console.log(`${plural(ready.length, "KB")} ready.`);
  for (const { name, warnings } of failed) console.error(terminalText(`${name} failed: ${warnings.join(" ")}`));
}
