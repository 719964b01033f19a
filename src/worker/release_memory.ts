import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

let collect: ((options: object) => void) | undefined;

/**
 * An idle worker never collects, so it would keep a load's garbage, a replaced index and a grown young generation
 * for good: about 20 MB even for a small KB. `keepCode` frees less, and leaves the compiled code for the next job.
 */
export function releaseMemory({ keepCode = false } = {}): void {
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("gc");
  }
  collect!({ type: "major", execution: "sync", flavor: keepCode ? "regular" : "last-resort" });
}
