import { Worker } from "node:worker_threads";
import { LIMITS } from "../base/limits.ts";
import type { BuildAnswer } from "./build_job.ts";
import type { FromBuilder, ToBuilder } from "./builder_main.ts";

const THREAD_LIMITS = { heapMb: LIMITS.builderHeapMb as number, stallMs: 16_000 };
/** Checks are counted, and not the time, which also passes while the machine sleeps. */
const CHECKS_IN_A_STALL = 8;

/**
 * A thread for builds, so that no query waits for one and its memory really returns.
 * A Node worker inherits the sandbox, and unlike a Web Worker it dies alone when its heap runs out.
 */
export class BuilderThread {
  readonly #worker: Worker;
  #task: PromiseWithResolvers<BuildAnswer | undefined> & { onMessage(message: FromBuilder): void } | undefined;
  readonly #inbox = Promise.withResolvers<MessagePort>();
  readonly #stallMs: number;
  #ended = false;

  constructor(programUrl: string, { heapMb, stallMs } = THREAD_LIMITS) {
    this.#stallMs = stallMs;
    this.#worker = new Worker(new URL(programUrl), {
      name: "builder",
      resourceLimits: { maxOldGenerationSizeMb: heapMb },
    });
    this.#worker.on("error", (error: Error) => this.end(error));
    this.#worker.on("exit", () => this.end(new Error("its thread ended")));
    this.#worker.on("message", (message: FromBuilder) => {
      if (message.type === "listening") this.#inbox.resolve(message.inbox);
      else if (message.type === "done") this.#task?.resolve(message.answer);
      else if (message.type === "failed") this.end(new Error(message.message));
      else this.#task?.onMessage(message);
    });
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** One task at a time. Rejects, and ends the thread, if the task fails. */
  async run(
    task: ToBuilder,
    onMessage: (message: FromBuilder) => void,
    transfer: ArrayBuffer[] = [],
  ): Promise<BuildAnswer | undefined> {
    this.#task = { ...Promise.withResolvers(), onMessage };
    const watchdog = this.#watchForStall();
    try {
      await Promise.race([this.#send(task, transfer), this.#task.promise]);
      return await this.#task.promise;
    } finally {
      clearInterval(watchdog);
      this.#task = undefined;
    }
  }

  /** Has it write its snapshots while it waits for the next edit. */
  rest(): void {
    this.#send({ type: "rest" });
  }

  /** A thread that is in a long computation ends only when that returns, but is no longer waited for. */
  end(reason: unknown = new Error("its thread was ended")): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#task?.reject(reason);
    this.#inbox.promise.then((inbox) => inbox.close());
    this.#worker.terminate();
  }

  /** Deno halts a thread whose heap has run out, and tells nobody. It shows only in that the thread uses no CPU. */
  #watchForStall(): ReturnType<typeof setInterval> {
    let [lastUsed, idleChecks] = [0, 0];
    return setInterval(async () => {
      const { user, system } = await this.#worker.cpuUsage().catch(() => ({ user: 0, system: 0 }));
      idleChecks = lastUsed > 0 && user + system === lastUsed ? idleChecks + 1 : 0;
      lastUsed = user + system;
      if (idleChecks < CHECKS_IN_A_STALL) return;
      this.end(new Error("its thread stopped, having run out of memory, or waited for a disk that does not answer"));
    }, this.#stallMs / CHECKS_IN_A_STALL);
  }

  async #send(task: ToBuilder, transfer: ArrayBuffer[] = []): Promise<void> {
    (await this.#inbox.promise).postMessage(task, transfer);
  }
}
