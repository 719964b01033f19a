/** Runs a KB's builds and per-file steps. Each task waits for its turn in the server's one queue, and a bad file costs only itself. */

import { messageOf } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { KbSettings } from "../files/kb_files.ts";
import { isSourcePath } from "../files/layout.ts";
import { type Manifest, type ManifestEntry, totalBytes } from "../files/manifest.ts";
import type { BuildAnswer, BuildJob, BuildListener } from "./build_job.ts";
import type { BuilderThread } from "./builder_thread.ts";
import { type FileResult, STEP_LIMITS_MS, type StepName, stoppedOutput, tookTooLong } from "./file_steps.ts";
import type { BuildRequest } from "./protocol.ts";
import { ThreadKeeper } from "./thread_keeper.ts";
import { buffersIn } from "./transfer.ts";
import { sharingTurns, type TakeTurn, type Turn } from "./turns.ts";

export interface FilesTask<Name extends StepName> {
  step: Name;
  settings: KbSettings;
  manifest: Manifest;
  onResult(result: FileResult<Name>): void;
}

/** Where builds and per-file steps run. */
export interface Builders {
  build(job: BuildJob, request: BuildRequest, listener: BuildListener): Promise<BuildAnswer>;
  /** Gives each file a result, which has a gap if its step failed. */
  processFiles<Name extends StepName>(task: FilesTask<Name>, request: BuildRequest): Promise<void>;
}

/** A turn is taken for each batch. A further thread pays for its start only with enough files to itself. */
const BATCHES: Record<StepName, { files: number; filesPerThread: number }> = {
  outline: { files: 400, filesPerThread: 2_000 },
  convert: { files: 16, filesPerThread: 32 },
};
const MOST_THREADS = 4;
const SLOW_FILE_MS = 3_000;
/** A whole build may take gigabytes, so it gives way only when it looks stuck. */
const SLOW_BUILD_MS = 180_000;
/** Nobody waits for a build that only fills the cache, so nobody should wait behind it. */
const SLOW_SAVE_MS = 200;
/** How long a step has to stop by itself, after its limit. */
const STOP_GRACE_MS = 2_000;
/** A smaller build takes less time than a thread's start, and leaves little garbage for the next. */
const SMALL_BYTES = 2 * 1024 * 1024;

/** Outlines are copied if the builder may ask for others too, and so for these again. A whole set is moved. */
function movableOutlines({ outlined, manifest }: BuildJob): ArrayBuffer[] {
  const isWhole = outlined?.size && manifest.keys().every((path) => outlined.has(path) || !isSourcePath(path));
  return isWhole ? buffersIn([...outlined.values()]) : [];
}

export class BuilderPool implements Builders {
  readonly #threads: ThreadKeeper;
  readonly #takeTurn: TakeTurn;
  readonly #shareTurn: TakeTurn;
  readonly #limitsMs: Record<StepName, number>;
  #turnsWanted = 0;

  constructor(programUrl: string, takeTurn: TakeTurn, limitsMs = STEP_LIMITS_MS) {
    this.#threads = new ThreadKeeper(programUrl);
    this.#takeTurn = takeTurn;
    this.#shareTurn = sharingTurns(takeTurn);
    this.#limitsMs = limitsMs;
  }

  async build(job: BuildJob, request: BuildRequest, { onProgress, onLinked }: BuildListener): Promise<BuildAnswer> {
    const isCode = job.index === "code";
    const isSmall = totalBytes(job.manifest) <= SMALL_BYTES;
    const turn = await this.#turn(request, isSmall);
    return this.#runIn(turn, isCode, async (thread) => {
      const slow = setTimeout(turn.overrun, job.onlySave ? SLOW_SAVE_MS : SLOW_BUILD_MS);
      const late = setTimeout(() => thread.end(new Error(tookTooLong(LIMITS.buildMs))), LIMITS.buildMs);
      const answer = await thread.run({ type: "build", job }, (message) => {
        if (message.type === "progress") onProgress?.(message.share);
        if (message.type === "linked") onLinked?.(message.linked);
      }, movableOutlines(job)).finally(() => [slow, late].forEach(clearTimeout));
      if (isCode) this.#threads.codeThread = thread;
      if (isCode && request.isEdit) this.#threads.keepWarm();
      const isWanted = "missing" in answer! || this.#threads.isWarm(thread);
      if (!isWanted && !isSmall) thread.end();
      return answer!;
    });
  }

  async processFiles<Name extends StepName>(task: FilesTask<Name>, request: BuildRequest): Promise<void> {
    const { files, filesPerThread } = BATCHES[task.step];
    const waiting = [...task.manifest];
    const isShort = task.step === "outline" && totalBytes(task.manifest) <= SMALL_BYTES;
    const lanes = Array.from({ length: Math.min(MOST_THREADS, Math.ceil(waiting.length / filesPerThread)) });
    await Promise.all(lanes.map(async () => {
      while (waiting.length > 0) {
        const turn = await this.#turn(request, isShort);
        const batch = new Map(waiting.splice(0, files));
        if (batch.size === 0) return turn.end();
        await this.#runIn(turn, task.step === "outline", (thread) => this.#runBatch(task, batch, thread, turn));
        waiting.unshift(...batch);
      }
    }));
  }

  close(): void {
    this.#threads.close();
  }

  /** Takes each finished file out of `batch`. Throws only if the thread never started. */
  async #runBatch<Name extends StepName>(
    { step, settings, onResult }: FilesTask<Name>,
    batch: Map<string, ManifestEntry>,
    thread: BuilderThread,
    turn: Turn,
  ): Promise<void> {
    const limitMs = this.#limitsMs[step];
    const paths = [...batch.keys()];
    const position = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    let heardAt: number | undefined;
    let wasInterrupted = false;
    const watchdog = setInterval(() => {
      const silentMs = performance.now() - (heardAt ?? Infinity);
      if (silentMs > SLOW_FILE_MS) turn.overrun();
      if (silentMs > limitMs + STOP_GRACE_MS) thread.end(new Error(tookTooLong(limitMs)));
    }, SLOW_FILE_MS / 6);
    try {
      await thread.run({ type: "files", step, settings, manifest: batch, limitMs, position }, (message) => {
        heardAt = performance.now();
        for (const result of message.type === "files" ? message.results : []) {
          batch.delete(result.path);
          wasInterrupted ||= result.output.gap?.transient === true;
          onResult(result as FileResult<Name>);
        }
      });
      if (wasInterrupted) thread.end();
    } catch (error) {
      if (heardAt === undefined || this.#threads.closed) throw error;
      const path = paths[position[0]!]!;
      if (!batch.has(path) || wasInterrupted) return;
      const { hash } = batch.get(path)!;
      batch.delete(path);
      onResult({ path, hash, output: stoppedOutput(step, path, messageOf(error)) });
    } finally {
      clearInterval(watchdog);
    }
  }

  async #turn(request: BuildRequest, isShort: boolean): Promise<Turn> {
    const take = isShort && !request.rebuild ? this.#shareTurn : this.#takeTurn;
    this.#turnsWanted++;
    const { overrun, end } = await take(request, () => this.#threads.startSpare());
    this.#turnsWanted--;
    return {
      overrun,
      end: () => {
        if (this.#turnsWanted === 0) this.#threads.endSpare();
        // In a first load, the task that follows from this one gets into the queue first, and so keeps its priority.
        if (request.rebuild) end();
        else setTimeout(end);
      },
    };
  }

  async #runIn<Result>(turn: Turn, isCode: boolean, work: (thread: BuilderThread) => Promise<Result>): Promise<Result> {
    let thread: BuilderThread | undefined;
    try {
      thread = this.#threads.acquire(isCode);
      return await work(thread);
    } finally {
      if (thread) this.#threads.release(thread);
      turn.end();
    }
  }
}
