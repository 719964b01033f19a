/** A KB on this machine. Changed settings get a new worker, swapped in once loaded; a dead worker is replaced. */

import { KbError, messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";
import { gitGrants } from "../files/git/grants.ts";
import type { KbSettings } from "../files/kb_files.ts";
import { type Layout, resolveLayout } from "../files/roots.ts";
import { protectsMore, rulesOf, withProtectionOf } from "../files/rules.ts";
import { emptyReport, type KbReport, type WorkerCall } from "../worker/protocol.ts";
import type { BuildQueue } from "./build_queue.ts";
import { cacheFolder } from "./cache_folders.ts";
import { KbThread, type Program, type ThreadSettings } from "./kb_thread.ts";
import type { CallControl, KbReply, KnowledgeBase } from "./knowledge_base.ts";
import { EVERYTHING, type RegistryEntry } from "./registry.ts";

const FIRST_RESTART_MS = 250;
const SLOWEST_RESTART_MS = 60_000;
const OUTDATED_NOTE = "This KB could not be reloaded, and is served as it was last loaded. list_kbs says why.";

export interface LocalEnvironment {
  program: Program;
  /** Undefined when there is nowhere to write. */
  cacheRoot: string | undefined;
  queue: BuildQueue;
  /** Whether to watch the files. */
  watch?: boolean;
  /** The server's own files and folders, with links resolved, which are not served if they lie in a KB. */
  ownFiles?: string[];
}

function isRunning(thread: KbThread | undefined, wanted: ThreadSettings): boolean {
  return JSON.stringify([thread?.settings, thread?.gitPaths]) === JSON.stringify([wanted.settings, wanted.gitPaths]);
}

function dropsAFolder(next: Layout, now: Layout): boolean {
  return now.roots.some(({ at }) => ![...next.roots, ...next.missing].some((root) => root.at === at));
}

export class LocalKb implements KnowledgeBase {
  entry: RegistryEntry;
  readonly #environment: LocalEnvironment;
  #serving: KbThread | undefined;
  /** Loading under new settings, while `#serving` answers. */
  #next: KbThread | undefined;
  #problem: KbError | undefined;
  #latestReload: Promise<void> = Promise.resolve();
  #restart: ReturnType<typeof setTimeout> | undefined;
  #restartDelay = FIRST_RESTART_MS;
  #crashedAt = 0;
  #closed = false;

  constructor(entry: RegistryEntry, environment: LocalEnvironment) {
    this.entry = entry;
    this.#environment = environment;
  }

  report(): KbReport {
    const report = this.#serving?.report ?? emptyReport(this.#problem ? "failed" : "loading");
    if (!this.#problem) return report;
    const isOutdated = report.state === "ready";
    const stillServed = isOutdated ? " The KB is served as it was last loaded." : "";
    return { ...report, isOutdated, warnings: [this.#problem.message + stillServed, ...report.warnings] };
  }

  async call(call: WorkerCall, control: CallControl): Promise<KbReply> {
    if (!this.#serving) throw this.#problem ?? new KbError("KB_UNAVAILABLE", "This KB is not loaded.");
    const reply = await this.#serving.call(call, control);
    return { ...reply, source: "live", ...this.#problem?.code === "KB_UNAVAILABLE" && { note: OUTDATED_NOTE } };
  }

  async reload(entry: RegistryEntry, thorough: boolean): Promise<void> {
    if (this.#closed) return;
    this.entry = entry;
    const thread = this.#threadFor(entry);
    this.#latestReload = thread ? this.#load(thread, thorough) : Promise.resolve();
    // If a later reload has replaced the worker, this one is done only when that one is.
    for (let awaited; awaited !== this.#latestReload;) {
      await (awaited = this.#latestReload);
      if (thread === this.#serving) return;
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#restart);
    await Promise.all([this.#serving?.close(), this.#next?.close()]);
  }

  async #load(thread: KbThread, thorough: boolean): Promise<void> {
    try {
      await thread.sync(thorough);
    } catch {
      // The worker crashed, which is reported already, or was replaced.
      return;
    }
    if (thread !== this.#next) return;
    this.#serving?.close();
    [this.#serving, this.#next] = [thread, undefined];
  }

  /** Undefined when nothing can be served. */
  #threadFor(entry: RegistryEntry): KbThread | undefined {
    const serving = this.#serving;
    let wanted: ThreadSettings | undefined;
    try {
      if (entry.problem) throw new Error(entry.problem);
      const settings: KbSettings = { ...rulesOf(entry), layout: resolveLayout(entry, this.#environment.ownFiles) };
      wanted = { settings, gitPaths: gitGrants(settings.layout) };
      this.#problem = undefined;
    } catch (error) {
      this.#problem = new KbError("KB_UNAVAILABLE", messageOf(error));
      // The last good settings stay, but what the entry newly hides is hidden all the same.
      wanted = serving && !entry.exclude.includes(EVERYTHING)
        ? { settings: withProtectionOf(entry, serving.settings), gitPaths: serving.gitPaths }
        : undefined;
    }
    if (this.#next && !(wanted && isRunning(this.#next, wanted))) {
      this.#next.close();
      this.#next = undefined;
    }
    const { settings: now } = serving ?? {};
    // The old worker must not serve what is now hidden, so calls wait for the new one.
    if (now && (!wanted || protectsMore(wanted.settings, now) || dropsAFolder(wanted.settings.layout, now.layout))) {
      serving!.close();
      [this.#serving, this.#next] = [this.#next, undefined];
    }
    return wanted && ([this.#next, this.#serving].find((thread) => isRunning(thread, wanted)) ?? this.#start(wanted));
  }

  #start(wanted: ThreadSettings): KbThread {
    const { program, cacheRoot, queue, watch = false } = this.#environment;
    const cacheDir = cacheRoot && cacheFolder(cacheRoot, this.entry.key);
    const onCrash = (reason: string): void => this.#replace(thread, reason);
    const thread: KbThread = new KbThread({ ...wanted, program, cacheDir, queue, watch, onCrash });
    return this.#serving ? this.#next = thread : this.#serving = thread;
  }

  #replace(dead: KbThread, reason: string): void {
    log.error(`A KB's worker crashed: ${reason}`, { kb: this.entry.key });
    if (dead === this.#serving) this.#serving = this.#next;
    else if (dead !== this.#next) return;
    this.#next = undefined;
    this.#problem = new KbError("WORKER_CRASHED", `This KB's worker crashed (${reason}) and is being started again.`);
    const crashesOften = Date.now() - this.#crashedAt < 2 * SLOWEST_RESTART_MS;
    this.#restartDelay = crashesOften ? Math.min(this.#restartDelay * 2, SLOWEST_RESTART_MS) : FIRST_RESTART_MS;
    this.#crashedAt = Date.now();
    clearTimeout(this.#restart);
    if (!this.#closed) this.#restart = setTimeout(() => this.reload(this.entry, false), this.#restartDelay);
  }
}
