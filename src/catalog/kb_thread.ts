/** The server's handle on one KB worker: starts it in its sandbox, relays calls, and notices its death. */

import { KbError } from "../base/errors.ts";
import type { KbSettings } from "../files/kb_files.ts";
import {
  emptyReport,
  type FromWorker,
  type KbReport,
  type ToWorker,
  type WorkerCall,
  type WorkerReply,
} from "../worker/protocol.ts";
import type { BuildQueue, Ticket } from "./build_queue.ts";
import type { CallControl } from "./knowledge_base.ts";

const PING_EVERY_MS = 3_000;
const SILENT_PINGS_UNTIL_DEAD = 10;
const CLOSE_GRACE_MS = 2_000;

/** The running program, which every worker starts from. */
export interface Program {
  url: string;
  /** Differs between builds. */
  id: string;
  /** Its own files, which a worker must read to load it. */
  readable: string[];
}

export interface ThreadSettings {
  settings: KbSettings;
  /** Git's files for this KB that lie outside its folders. */
  gitPaths: string[];
}

export interface ThreadOptions extends ThreadSettings {
  program: Program;
  watch: boolean;
  cacheDir: string | undefined;
  queue: BuildQueue;
  onCrash(reason: string): void;
}

interface Pending extends PromiseWithResolvers<WorkerReply | undefined> {
  onProgress?: CallControl["onProgress"];
}

/** A KB's worker may read that KB's folders and use its own cache folder, and nothing else. */
export function kbPermissions(
  { program, settings, gitPaths, cacheDir }: ThreadSettings & Pick<ThreadOptions, "program" | "cacheDir">,
): Deno.PermissionOptionsObject {
  const cache = cacheDir ? [cacheDir] : [];
  return {
    read: [...settings.layout.roots.map(({ dir }) => dir), ...gitPaths, ...cache, ...program.readable],
    write: cache.length > 0 && cache,
    net: false,
    run: false,
    env: false,
    sys: false,
    ffi: false,
    import: false,
  };
}

export class KbThread {
  readonly settings: KbSettings;
  readonly gitPaths: string[];
  report: KbReport = emptyReport("loading");

  readonly #options: ThreadOptions;
  readonly #worker: Worker;
  readonly #pending = new Map<number, Pending>();
  readonly #buildTurns = new Map<number, Ticket>();
  readonly #watchdog: ReturnType<typeof setInterval>;
  #inbox: MessagePort | undefined;
  /** Messages held until the worker listens. */
  readonly #unsent: ToWorker[] = [];
  #silentPings = 0;
  #lastId = 0;
  #ended: KbError | undefined;

  constructor(options: ThreadOptions) {
    const { program, settings, gitPaths, cacheDir, watch } = this.#options = options;
    this.settings = settings;
    this.gitPaths = gitPaths;
    this.#worker = new Worker(program.url, {
      type: "module",
      name: "kb",
      deno: { permissions: kbPermissions(options) },
    });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(event.message);
    };
    this.#watchdog = setInterval(() => {
      if (++this.#silentPings > SILENT_PINGS_UNTIL_DEAD) this.#crash("it stopped answering");
      else this.#send({ type: "ping" });
    }, PING_EVERY_MS);
    this.#send({
      type: "start",
      settings,
      watch,
      cache: cacheDir ? { dir: cacheDir, programId: program.id } : undefined,
    });
  }

  async sync(thorough: boolean): Promise<void> {
    await this.#request({ type: "sync", id: ++this.#lastId, thorough });
  }

  async call(call: WorkerCall, { signal, onProgress }: CallControl): Promise<WorkerReply> {
    const id = ++this.#lastId;
    const cancel = (): void => this.#send({ type: "cancel", id });
    signal.addEventListener("abort", cancel);
    try {
      return (await this.#request({ type: "call", id, call }, onProgress))!;
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  /** Lets the calls in flight finish, then ends the worker. */
  async close(): Promise<void> {
    const calls = [...this.#pending.values()].filter(({ onProgress }) => onProgress);
    await Promise.allSettled(calls.map(({ promise }) => promise));
    this.#end(new KbError("KB_UNAVAILABLE", "This KB was unloaded."));
  }

  #request(message: ToWorker & { id: number }, onProgress?: Pending["onProgress"]): Promise<WorkerReply | undefined> {
    if (this.#ended) return Promise.reject(this.#ended);
    const pending = { ...Promise.withResolvers<WorkerReply | undefined>(), onProgress };
    this.#pending.set(message.id, pending);
    this.#send(message);
    return pending.promise;
  }

  #send(message: ToWorker): void {
    if (this.#inbox) this.#inbox.postMessage(message);
    else this.#unsent.push(message);
  }

  #receive(message: FromWorker): void {
    if (this.#ended) return;
    this.#silentPings = 0;
    switch (message.type) {
      case "listening":
        this.#inbox = message.inbox;
        for (const held of this.#unsent.splice(0)) this.#send(held);
        break;
      case "report":
        this.report = message.report;
        break;
      case "progress":
        this.#pending.get(message.id)?.onProgress?.(message.share, message.message);
        break;
      case "done":
        this.#pending.get(message.id)?.resolve(message.reply);
        this.#pending.delete(message.id);
        break;
      case "failed":
        this.#pending.get(message.id)?.reject(new KbError(message.code, message.message));
        this.#pending.delete(message.id);
        break;
      case "build-wanted": {
        const { id, request } = message;
        const ticket = this.#options.queue.enqueue(
          request,
          () => this.#send({ type: "build-granted", id }),
          () => this.#send({ type: "build-near", id }),
        );
        this.#buildTurns.set(id, ticket);
        break;
      }
      case "build-overrun":
        this.#buildTurns.get(message.id)?.overrun();
        break;
      case "build-ended":
        this.#buildTurns.get(message.id)?.end();
        this.#buildTurns.delete(message.id);
    }
  }

  #crash(reason: string): void {
    if (this.#ended) return;
    this.#end(new KbError("WORKER_CRASHED", "This KB's worker crashed and is being started again. Try again."));
    this.#options.onCrash(reason);
  }

  #end(error: KbError): void {
    if (this.#ended) return;
    this.#ended = error;
    clearInterval(this.#watchdog);
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
    this.#send({ type: "close" });
    for (const ticket of this.#buildTurns.values()) ticket.end();
    // The worker ends its builders and then itself, unless it is stuck.
    Deno.unrefTimer(setTimeout(() => {
      this.#inbox?.close();
      this.#worker.terminate();
    }, CLOSE_GRACE_MS));
  }
}
