import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** A collection stops the thread for tens of milliseconds, so it waits for a pause. */
const IDLE_MS = 2_500;
/** Less garbage than this is not worth the compiled code that a collection also drops. */
const LEAST_GROWTH_BYTES = 12 * 1024 * 1024;

function heapBytes(): number {
  const { heapTotal, external } = Deno.memoryUsage();
  return heapTotal + external;
}

/**
 * Collects a thread's garbage when its work pauses. V8 never would, and so would keep a load's garbage, a replaced
 * index and a grown young generation for good.
 */
export class IdleCollector {
  #collectedBytes = -Infinity;
  #hasWorked = false;
  #timer: ReturnType<typeof setInterval> | undefined;

  noteWork(): void {
    this.#hasWorked = this.#timer !== undefined;
    if (!this.#timer) Deno.unrefTimer(this.#timer = setInterval(() => this.#check(), IDLE_MS));
  }

  #check(): void {
    if (this.#hasWorked) return void (this.#hasWorked = false);
    clearInterval(this.#timer);
    this.#timer = undefined;
    if (heapBytes() - this.#collectedBytes < LEAST_GROWTH_BYTES) return;
    setFlagsFromString("--expose-gc");
    runInNewContext("gc")();
    this.#collectedBytes = heapBytes();
  }
}
