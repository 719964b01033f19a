/**
 * Stops work on one file when its time is up. Deno's `terminate()` waits for a busy thread to return to its event
 * loop, so a parser that never does would keep a core for good. Only the time limit of `node:vm` interrupts it.
 */

import { createContext, Script } from "node:vm";

let deadline: number | undefined;
let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/** `time` is on the clock of `performance.now()`. Undefined lifts the deadline. */
export function setDeadline(time: number | undefined): void {
  deadline = time;
}

/** Runs synchronous work, and throws if this thread's deadline passes. Whatever it was changing is then half done. */
export function interruptible<Result>(work: () => Result): Result {
  if (deadline === undefined) return work();
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, {
      timeout: Math.max(1, Math.ceil(deadline - performance.now())),
    });
  } finally {
    runner.context.work = undefined;
  }
}
