/** A KB's builder threads. Each task waits for its turn in the server's one queue, and a bad file costs only itself. */

import { messageOf } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { KbSettings } from "../files/kb_files.ts";
import { isSourcePath } from "../files/layout.ts";
import { type Manifest, type ManifestEntry, totalBytes } from "../files/manifest.ts";
import type { BuildAnswer, BuildJob, BuildListener } from "./build_job.ts";
import { BuilderThread } from "./builder_thread.ts";
import { type FileResult, STEP_LIMITS_MS, type StepName, stoppedOutput, tookTooLong } from "./file_steps.ts";
import type { BuildRequest } from "./protocol.ts";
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
const IDLE_MS = 300;
const WARM_MS = 60_000;
const REST_AFTER_MS = 3_000;

/** Outlines are copied if the builder may ask for others too, and so for these again. A whole set is moved. */
function movableOutlines({ outlined, manifest }: BuildJob): ArrayBuffer[] {
  const isWhole = outlined?.size && manifest.keys().every((path) => outlined.has(path) || !isSourcePath(path));
  return isWhole ? buffersIn([...outlined.values()]) : [];
}

export class BuilderPool implements Builders {
  readonly #programUrl: string;
  readonly #takeTurn: TakeTurn;
  readonly #shareTurn: TakeTurn;
  readonly #limitsMs: Record<StepName, number>;
  readonly #threads = new Set<BuilderThread>();
  /** With the timers that will end each. */
  readonly #idle = new Map<BuilderThread, ReturnType<typeof setTimeout>[]>();
  /** It has the outlines in memory, and compiled parsers. */
  #codeThread: BuilderThread | undefined;
  #warmUntil = 0;
  #closed = false;

  constructor(programUrl: string, takeTurn: TakeTurn, limitsMs = STEP_LIMITS_MS) {
    this.#programUrl = programUrl;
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
      if (isCode) this.#codeThread = thread;
      if (isCode && request.isEdit) this.#warmUntil = performance.now() + WARM_MS;
      const isWanted = "missing" in answer! || this.#isWarm(thread);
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
    this.#closed = true;
    for (const timers of this.#idle.values()) timers.forEach(clearTimeout);
    for (const thread of this.#threads) thread.end();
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
      if (heardAt === undefined || this.#closed) throw error;
      const path = paths[position[0]!]!;
      if (!batch.has(path) || wasInterrupted) return;
      const { hash } = batch.get(path)!;
      batch.delete(path);
      const why = /memory/i.test(messageOf(error)) ? "it took too much memory" : messageOf(error);
      onResult({ path, hash, output: stoppedOutput(step, path, why) });
    } finally {
      clearInterval(watchdog);
    }
  }

  /** Deno holds a worker's new worker back for half a second, so a thread is started while its turn is waited for. */
  async #turn(request: BuildRequest, isShort: boolean): Promise<Turn> {
    let early: BuilderThread | undefined;
    const turn = await (isShort && !request.rebuild ? this.#shareTurn : this.#takeTurn)(request, () => {
      if (!this.#closed && this.#idle.size === 0) this.#threads.add(early = new BuilderThread(this.#programUrl));
    });
    if (early) this.#release(early);
    return turn;
  }

  async #runIn<Result>(turn: Turn, isCode: boolean, work: (thread: BuilderThread) => Promise<Result>): Promise<Result> {
    let thread: BuilderThread | undefined;
    try {
      thread = this.#acquire(isCode);
      return await work(thread);
    } finally {
      if (thread) this.#release(thread);
      turn.end();
    }
  }

  #isWarm(thread: BuilderThread): boolean {
    return thread === this.#codeThread && performance.now() < this.#warmUntil;
  }

  #acquire(isCode: boolean): BuilderThread {
    if (this.#closed) throw new Error("The KB was unloaded");
    const idle = [...this.#idle.keys()].filter((thread) => !thread.ended);
    const thread = (isCode && idle.find((thread) => thread === this.#codeThread)) ||
      idle.findLast((thread) => !this.#isWarm(thread)) || new BuilderThread(this.#programUrl);
    this.#idle.get(thread)?.forEach(clearTimeout);
    this.#idle.delete(thread);
    this.#threads.add(thread);
    return thread;
  }

  #release(thread: BuilderThread): void {
    const end = (): void => {
      thread.end();
      this.#idle.delete(thread);
      this.#threads.delete(thread);
    };
    if (thread.ended) return end();
    const timers = this.#isWarm(thread)
      ? [setTimeout(end, WARM_MS), setTimeout(() => thread.rest(), REST_AFTER_MS)]
      : [setTimeout(end, IDLE_MS)];
    this.#idle.set(thread, timers);
  }
}
