import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { memoryMb, percentile } from "./measure.ts";
import { serveBuild, type Served, servingPid } from "./processes.ts";

const SETTLE_MS = 10_000;
const WARM_STARTS = 3;

export interface StartFigures {
  portOpenMs: number;
  sourceSearchMs: number;
  coldMs: number;
  warmMs: number;
  settledMb: number;
  peakMb: number;
}

/** A build of this server over one HOME, with a cache of its own. Its starts are measured in the methods' order. */
export class Build implements AsyncDisposable {
  readonly figures: Partial<StartFigures> = {};
  readonly #command: string[];
  readonly #home: string;
  readonly #stateDir: string;
  #server: Served | undefined;

  constructor(command: string[], home: string, stateDir: string) {
    [this.#command, this.#home, this.#stateDir] = [command, home, stateDir];
  }

  get url(): string {
    return this.#server!.url;
  }

  /** Leaves the server running, and at rest. */
  async startCold(kb: string): Promise<void> {
    const server = this.#spawn();
    this.figures.portOpenMs = await server.answers("/health");
    this.figures.sourceSearchMs = await server.answers(`/search/source?${new URLSearchParams({ kb, text: "import" })}`);
    this.figures.coldMs = await server.answers("/ready");
    await delay(SETTLE_MS);
  }

  /** After a rest, so that the figure is not that of the garbage of the last queries. */
  async noteMemoryAndStop(): Promise<void> {
    await delay(SETTLE_MS);
    const pid = servingPid(this.#stateDir);
    Object.assign(this.figures, { settledMb: memoryMb(pid), peakMb: memoryMb(pid, "VmHWM") });
    await this.stop();
  }

  async timeWarmStarts(): Promise<void> {
    const times: number[] = [];
    while (times.length < WARM_STARTS) {
      times.push(await this.start());
      await this.stop();
    }
    this.figures.warmMs = percentile(times, 0.5);
  }

  /** Gives the milliseconds until it is ready. */
  start(): Promise<number> {
    return this.#spawn().answers("/ready");
  }

  async stop(): Promise<void> {
    await this.#server?.stop();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  #spawn(): Served {
    const logFile = join(this.#stateDir, "server.log");
    return this.#server = serveBuild(this.#command, this.#home, "--state-dir", this.#stateDir, "--log-file", logFile);
  }
}
