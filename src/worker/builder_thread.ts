import { Worker } from "node:worker_threads";
import { LIMITS } from "../base/limits.ts";
import type { BuildAnswer } from "./build_job.ts";
import type { FromBuilder, ToBuilder } from "./builder_main.ts";

/**
 * A thread for builds, so that no query waits for one and its memory really returns.
 * A Node worker inherits the sandbox, and unlike a Web Worker it dies alone when its heap runs out.
 */
export class BuilderThread {
  readonly #worker: Worker;
  #task: PromiseWithResolvers<BuildAnswer | undefined> & { onMessage(message: FromBuilder): void } | undefined;
  readonly #inbox = Promise.withResolvers<MessagePort>();
  #ended = false;

  constructor(programUrl: string) {
    this.#worker = new Worker(new URL(programUrl), {
      name: "builder",
      resourceLimits: { maxOldGenerationSizeMb: LIMITS.builderHeapMb },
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
    try {
      await Promise.race([this.#send(task, transfer), this.#task.promise]);
      return await this.#task.promise;
    } finally {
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

  async #send(task: ToBuilder, transfer: ArrayBuffer[] = []): Promise<void> {
    (await this.#inbox.promise).postMessage(task, transfer);
  }
}
