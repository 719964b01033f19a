import type { BuildRequest } from "../worker/protocol.ts";

interface Waiting extends BuildRequest {
  start(): void;
  /** Cleared once it is called. */
  onNear: (() => void) | undefined;
}

export interface Ticket {
  /** Lets others start beside this task, which is slow. */
  overrun(): void;
  /** Ends the turn, or gives it up. */
  end(): void;
}

/** Each has a thread and a heap of its own, so past this even slow tasks keep their turns. */
const MOST_OVERRUNNING_PER_CORE = 2;

/** Shares the cores among the builds of all KBs. Rebuilds leave one core to the queries. */
export class BuildQueue {
  readonly #cores: number;
  readonly #running = new Set<Waiting>();
  readonly #overrunning = new Set<Waiting>();
  #waiting: Waiting[] = [];

  constructor(cores: number) {
    this.#cores = cores;
  }

  /** Calls `start` when it is this task's turn, and before that `onNear` if it has to wait and is among the next. */
  enqueue(request: BuildRequest, start: () => void, onNear?: () => void): Ticket {
    const task = { ...request, start, onNear };
    this.#waiting.push(task);
    this.#waiting.sort((a, b) => Number(a.rebuild) - Number(b.rebuild) || a.priority - b.priority);
    this.#advance();
    return {
      overrun: () => {
        if (this.#running.has(task)) this.#overrunning.add(task);
        this.#advance();
      },
      end: () => {
        this.#running.delete(task);
        this.#overrunning.delete(task);
        this.#waiting = this.#waiting.filter((other) => other !== task);
        this.#advance();
      },
    };
  }

  #advance(): void {
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const counted = this.#running.size - Math.min(this.#overrunning.size, MOST_OVERRUNNING_PER_CORE * this.#cores);
      if (counted >= Math.max(1, this.#cores - Number(next.rebuild))) break;
      this.#waiting.shift();
      this.#running.add(next);
      next.start();
    }
    for (const task of this.#waiting.slice(0, this.#cores)) {
      task.onNear?.();
      task.onNear = undefined;
    }
  }
}
