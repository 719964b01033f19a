/** A builder thread: runs one task at a time, until its pool ends it. */

import { parentPort } from "node:worker_threads";
import { messageOf } from "../base/errors.ts";
import { KbFiles, type KbSettings } from "../files/kb_files.ts";
import type { Manifest } from "../files/manifest.ts";
import { type BuildAnswer, type BuilderMemory, type BuildJob, runBuildJob } from "./build_job.ts";
import { FILE_STEPS, type FileResult, type FileSteps, runStep, type StepName } from "./file_steps.ts";
import { releaseMemory } from "./release_memory.ts";
import type { Built } from "./snapshot_cache.ts";
import { buffersIn } from "./transfer.ts";

export type ToBuilder =
  | { type: "build"; job: BuildJob }
  /** Takes the files in the manifest's order, and stops after one that it had to interrupt. */
  | { type: "files"; step: StepName; settings: KbSettings; manifest: Manifest; limitMs: number }
  | { type: "rest" };

export type FromBuilder =
  | { type: "listening" }
  | { type: "started" }
  | { type: "progress"; share: number }
  | { type: "linked"; linked: Built }
  | { type: "file"; result: FileResult }
  | { type: "done"; answer?: BuildAnswer }
  | { type: "failed"; message: string };

function send(message: FromBuilder): void {
  parentPort!.postMessage(message, buffersIn(message));
}

export function runBuilder(steps: FileSteps = FILE_STEPS): void {
  const memory: BuilderMemory = {};

  async function run(task: ToBuilder): Promise<void> {
    if (task.type === "rest") return releaseMemory({ keepCode: true });
    send({ type: "started" });
    if (task.type === "build") {
      const answer = await runBuildJob(task.job, memory, {
        onProgress: (share) => send({ type: "progress", share }),
        // Copied and not moved, since the ranking reads them.
        onLinked: (linked) => parentPort!.postMessage({ type: "linked", linked } satisfies FromBuilder),
      });
      return send({ type: "done", answer });
    }
    const files = new KbFiles(task.settings).recording(task.manifest);
    for (const path of task.manifest.keys()) {
      const result = await runStep(task.step, files, path, task.limitMs, steps);
      send({ type: "file", result });
      if (result.output.gap?.transient) break;
    }
    send({ type: "done" });
  }

  parentPort!.on("message", (task) => run(task).catch((error) => send({ type: "failed", message: messageOf(error) })));
  send({ type: "listening" });
}
