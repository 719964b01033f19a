/** A builder thread: runs one task at a time, until its pool ends it. */

import { parentPort } from "node:worker_threads";
import { messageOf } from "../base/errors.ts";
import { KbFiles, type KbSettings } from "../files/kb_files.ts";
import type { Manifest } from "../files/manifest.ts";
import { type BuildAnswer, BuilderMemory, type BuildJob, type BuildOutput, runBuildJob } from "./build_job.ts";
import { FILE_STEPS, type FileResult, type FileSteps, type StepName } from "./file_steps.ts";
import { openInbox } from "./inbox.ts";
import { runStep } from "./run_step.ts";
import { buffersIn } from "./transfer.ts";

export type ToBuilder =
  | { type: "build"; job: BuildJob }
  /** Takes the files in the manifest's order, and stops after one that it had to interrupt. */
  | { type: "files"; step: StepName; settings: KbSettings; manifest: Manifest; limitMs: number; position: Int32Array }
  | { type: "rest" };

export type FromBuilder =
  | { type: "listening"; inbox: MessagePort }
  | { type: "started" }
  | { type: "progress"; share: number }
  | { type: "linked"; linked: BuildOutput }
  | { type: "files"; results: FileResult[] }
  | { type: "done"; answer?: BuildAnswer }
  | { type: "failed"; message: string };

function send(message: FromBuilder): void {
  parentPort!.postMessage(message, buffersIn(message));
}

export function runBuilder(steps: FileSteps = FILE_STEPS): void {
  const memory = new BuilderMemory();

  async function run(task: ToBuilder): Promise<void> {
    if (task.type === "rest") return memory.snapshots.flush();
    send({ type: "started" });
    if (task.type === "build") {
      const answer = await runBuildJob(task.job, memory, {
        onProgress: (share) => send({ type: "progress", share }),
        // What this thread still needs is copied here, where no query waits for that.
        onLinked: (linked) => send({ type: "linked", linked: structuredClone(linked) }),
      });
      if (task.job.savesLater) return send({ type: "done", answer: structuredClone(answer) });
      send({ type: "done", answer });
      // A thread that is told to end meanwhile finishes this first.
      return memory.snapshots.flush();
    }
    const files = new KbFiles(task.settings).recording(task.manifest);
    for await (const results of runStep({ ...task, files, steps })) send({ type: "files", results });
    send({ type: "done" });
  }

  const inbox = openInbox((task: ToBuilder) =>
    run(task).catch((error) => send({ type: "failed", message: messageOf(error) }))
  );
  parentPort!.postMessage({ type: "listening", inbox } satisfies FromBuilder, [inbox as never]);
}
