/** Runs one tool call inside a KB's worker. */

import { KbError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { Pace } from "../base/pace.ts";
import { whenSlow } from "../base/when_slow.ts";
import { NotRanked } from "../code/not_ranked.ts";
import { NotConverted } from "../files/kb_files.ts";
import type { Indexes, IndexName, KbTool, KbView } from "../tools/tool.ts";
import type { KbIndexes } from "./kb_indexes.ts";
import type { WorkerCall, WorkerReply } from "./protocol.ts";

const PROGRESS_EVERY_MS = 500;
const MOST_CONVERSIONS = 3;
const GIT_WAIT_MS = 3_000;

/** Loaded at the first call, so that it costs a start nothing. */
let table: typeof import("../tools/table.ts") | undefined;

export type OnProgress = (share: number, message: string) => void;

async function waitForLoad(
  kb: KbIndexes,
  names: IndexName[],
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<void> {
  signal.throwIfAborted();
  const waiting = (): IndexName[] => names.filter((name) => !kb.slots[name].settled);
  const howFar = (): string => `${Math.floor(kb.progress * 100)}% loaded, waiting for: ${waiting().join(", ")}`;
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  const ticker = setInterval(() => onProgress(kb.progress, howFar()), PROGRESS_EVERY_MS);
  const deadline = setTimeout(
    () => reject(new KbError("KB_LOADING", `This KB is still loading (${howFar()}). Try again shortly.`)),
    LIMITS.loadWaitMs,
  );
  signal.addEventListener("abort", () => reject(signal.reason));
  Promise.all(names.map((name) => kb.slots[name].whenSettled)).then(resolve);
  onProgress(kb.progress, howFar());
  await promise.finally(() => {
    clearInterval(ticker);
    clearTimeout(deadline);
  });
}

function viewFor(
  kb: KbIndexes,
  tool: KbTool,
  call: WorkerCall,
  signal: AbortSignal,
  early: boolean,
): KbView<IndexName> {
  const { source, documents, code, graph } = kb.serving() as Indexes;
  const usesCode = code && (tool.needs.includes("code") || tool.prefers?.includes("code"));
  const matched = usesCode ? kb.codeWithSource(early) as Indexes : { code, source };
  return {
    source: matched.source,
    code: matched.code,
    documents,
    graph,
    latestSource: source,
    files: kb.files,
    gaps: (names) => kb.gaps(names, early),
    pace: new Pace(signal),
    isTextOnly: !call.wantData,
  };
}

/** After an edit the links come before their ranking. A call that needs both runs on the index before, which has them. */
async function runOnNewest(kb: KbIndexes, tool: KbTool, call: WorkerCall, signal: AbortSignal): Promise<unknown> {
  try {
    return await tool.run(viewFor(kb, tool, call, signal, true), call.args);
  } catch (error) {
    if (!(error instanceof NotRanked)) throw error;
    return await tool.run(viewFor(kb, tool, call, signal, false), call.args);
  }
}

/** A tool that reads a document which is newer than its conversion is run again once that is made. */
async function runConverting(kb: KbIndexes, tool: KbTool, call: WorkerCall, signal: AbortSignal): Promise<unknown> {
  for (let conversions = 0;; conversions++) {
    // Git removes a file before it writes the other branch's, and a tool that reads the disk would miss it.
    if (tool.readsDisk) await kb.tracker.gitAtRest(GIT_WAIT_MS);
    try {
      return await runOnNewest(kb, tool, call, signal);
    } catch (error) {
      if (!(error instanceof NotConverted) || conversions === MOST_CONVERSIONS) throw error;
      signal.throwIfAborted();
      const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
      await Promise.race([kb.conversions.convertNow(error.gap.path), aborted]);
      signal.throwIfAborted();
    }
  }
}

export async function runTool(
  kb: KbIndexes,
  call: WorkerCall,
  control: AbortController,
  onProgress: OnProgress,
): Promise<WorkerReply> {
  const tool = (table ??= await import("../tools/table.ts")).findTool(call.tool)!;
  const unsettled = [...tool.needs, ...tool.prefers ?? []].filter((name) => !kb.slots[name].settled);
  if (unsettled.length > 0) await waitForLoad(kb, unsettled, control.signal, onProgress);
  for (const name of tool.needs) {
    const { index, failure } = kb.slots[name];
    if (!index) throw new KbError("KB_UNAVAILABLE", `The ${name} index did not load: ${failure}`);
  }
  let deadline: ReturnType<typeof setTimeout> | undefined;
  const ended = whenSlow(() => {
    const late = new KbError("TIMEOUT", `The call ran past ${LIMITS.callMs / 1000} s. Ask something narrower.`);
    deadline = setTimeout(() => control.abort(late), LIMITS.callMs);
  });
  try {
    const data = await runConverting(kb, tool, call, control.signal);
    return {
      text: tool.render(data, call.args),
      data: call.wantData ? data : null,
      foundNothing: tool.foundNothing?.(data) ?? false,
    };
  } finally {
    ended();
    clearTimeout(deadline);
  }
}
