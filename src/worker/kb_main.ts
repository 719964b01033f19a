/** A KB's serving worker: holds its indexes and answers the server's messages. */

import { asKbError, KbError } from "../base/errors.ts";
import { IdleCollector } from "../base/idle_collector.ts";
import { BuilderPool } from "./builder_pool.ts";
import { openInbox } from "./inbox.ts";
import { KbIndexes } from "./kb_indexes.ts";
import { reportOn } from "./kb_report.ts";
import type { BuildRequest, FromWorker, ToWorker, WorkerReply } from "./protocol.ts";
import { runTool } from "./run_tool.ts";
import type { Turn } from "./turns.ts";

/** Deno sometimes loses the events of a save that comes while this thread is busy with the one before. */
const RECHECK_AFTER_MS = 2_000;

interface WorkerScope {
  postMessage(message: FromWorker, transfer?: Transferable[]): void;
  close(): void;
}

export function runKbWorker(programUrl: string): void {
  const scope = self as unknown as WorkerScope;
  const calls = new Map<number, AbortController>();
  const wantedTurns = new Map<number, { onNear?(): void; onGranted(): void }>();
  const builders = new BuilderPool(programUrl, takeTurn);
  const collector = new IdleCollector();
  let turns = 0;
  let watches = false;
  let kb: KbIndexes;
  let changedAt: number | undefined;
  let recheck: ReturnType<typeof setTimeout> | undefined;

  async function takeTurn(request: BuildRequest, onNear?: () => void): Promise<Turn> {
    const id = ++turns;
    await new Promise<void>((onGranted) => {
      wantedTurns.set(id, { onNear, onGranted });
      scope.postMessage({ type: "build-wanted", id, request });
    });
    wantedTurns.delete(id);
    return {
      overrun: () => scope.postMessage({ type: "build-overrun", id }),
      end: () => scope.postMessage({ type: "build-ended", id }),
    };
  }

  function onChange(): void {
    const report = reportOn(kb);
    scope.postMessage({ type: "report", report });
    if (!kb.loaded) return;
    collector.noteWork();
    if (watches && changedAt !== undefined && changedAt !== report.loadedAt) {
      clearTimeout(recheck);
      recheck = setTimeout(() => kb.sync("stamps"), RECHECK_AFTER_MS);
    }
    changedAt = report.loadedAt;
  }

  async function answer(id: number, work: Promise<WorkerReply | void>): Promise<void> {
    try {
      scope.postMessage({ type: "done", id, reply: await work ?? undefined });
    } catch (error) {
      const { code, message } = asKbError(error);
      scope.postMessage({ type: "failed", id, code, message });
    } finally {
      calls.delete(id);
      if (kb.loaded) collector.noteWork();
    }
  }

  const inbox = openInbox((order: ToWorker) => {
    switch (order.type) {
      case "start":
        watches = order.watch;
        kb = new KbIndexes({ ...order, builders, onChange });
        return;
      case "sync":
        return answer(order.id, kb.sync(order.thorough ? "content" : "stamps"));
      case "call": {
        const { id } = order;
        const control = new AbortController();
        calls.set(id, control);
        return answer(
          id,
          runTool(kb, order.call, control, (share, message) => {
            scope.postMessage({ type: "progress", id, share, message });
          }),
        );
      }
      case "cancel":
        return calls.get(order.id)?.abort(new KbError("CANCELLED", "The call was cancelled."));
      case "build-near":
        return wantedTurns.get(order.id)?.onNear?.();
      case "build-granted":
        return wantedTurns.get(order.id)?.onGranted();
      case "ping":
        return scope.postMessage({ type: "pong" });
      case "close":
        // Terminating this worker would leave its builders running, so they are ended first.
        kb.close();
        builders.close();
        return setTimeout(() => scope.close());
    }
  });
  scope.postMessage({ type: "listening", inbox }, [inbox]);
}
