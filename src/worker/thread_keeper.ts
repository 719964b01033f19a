/** Starts, reuses and ends the builder threads of a KB. */

import { BuilderThread } from "./builder_thread.ts";

const IDLE_MS = 300;
const WARM_MS = 60_000;
const REST_AFTER_MS = 3_000;

export class ThreadKeeper {
  /** It has the outlines in memory, and compiled parsers. */
  codeThread: BuilderThread | undefined;
  readonly #programUrl: string;
  readonly #threads = new Set<BuilderThread>();
  /** With the timers that will end each. */
  readonly #idle = new Map<BuilderThread, ReturnType<typeof setTimeout>[]>();
  /** Started ahead of a task, and not used yet. */
  #spare: BuilderThread | undefined;
  #warmUntil = 0;
  #closed = false;

  constructor(programUrl: string) {
    this.#programUrl = programUrl;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Has the code thread stay for the edits to come. */
  keepWarm(): void {
    this.#warmUntil = performance.now() + WARM_MS;
  }

  isWarm(thread: BuilderThread): boolean {
    return thread === this.codeThread && performance.now() < this.#warmUntil;
  }

  /** Deno holds a worker's new worker back for half a second, so one is started before it is needed. */
  startSpare(): void {
    if (!this.#closed && this.#idle.size === 0) this.#spare ??= this.#start();
  }

  endSpare(): void {
    if (this.#spare) this.#end(this.#spare);
    this.#spare = undefined;
  }

  acquire(isCode: boolean): BuilderThread {
    if (this.#closed) throw new Error("The KB was unloaded");
    // A thread that has worked has its code compiled, so the spare comes last.
    const free = [this.#spare ?? [], ...this.#idle.keys()].flat().filter((thread) => !thread.ended);
    const thread = (isCode && free.find((thread) => thread === this.codeThread)) ||
      free.findLast((thread) => !this.isWarm(thread)) || this.#start();
    if (thread === this.#spare) this.#spare = undefined;
    this.#idle.get(thread)?.forEach(clearTimeout);
    this.#idle.delete(thread);
    return thread;
  }

  release(thread: BuilderThread): void {
    if (thread.ended) return this.#end(thread);
    const end = (): void => this.#end(thread);
    const timers = this.isWarm(thread)
      ? [setTimeout(end, WARM_MS), setTimeout(() => thread.rest(), REST_AFTER_MS)]
      : [setTimeout(end, IDLE_MS)];
    this.#idle.set(thread, timers);
  }

  close(): void {
    this.#closed = true;
    for (const timers of this.#idle.values()) timers.forEach(clearTimeout);
    for (const thread of this.#threads) thread.end();
  }

  #start(): BuilderThread {
    const thread = new BuilderThread(this.#programUrl);
    this.#threads.add(thread);
    return thread;
  }

  #end(thread: BuilderThread): void {
    thread.end();
    this.#idle.delete(thread);
    this.#threads.delete(thread);
  }
}
