/** Runs a step over files, each under its time limit. */

import { interruptible, setDeadline } from "../base/deadline.ts";
import { gapOfError } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";
import {
  FILE_STEPS,
  type FileResult,
  type FileSteps,
  type StepName,
  type StepOutputs,
  stoppedOutput,
  tookTooLong,
} from "./file_steps.ts";

export interface StepRun<Name extends StepName> {
  step: Name;
  /** Must be recording. Its manifest has the files to take, in order. */
  files: KbFiles;
  limitMs: number;
  /** Its one number is kept at the index of the file under way, for whoever finds this thread dead. */
  position?: Int32Array;
  steps?: FileSteps;
}

/**
 * Setting a time limit, or sending a message, costs as much as parsing a small file. So the files that are done within
 * these times share one. A converted document is worth handing over at once.
 */
const PREPARING_MS: Record<StepName, number> = { outline: 10, convert: 0 };
const FINISHING_MS = 100;

/** Gives results a few at a time. Stops after a file that it interrupted, since the parsers can then not be trusted. */
export async function* runStep<Name extends StepName>(
  { step, files, limitMs, position = new Int32Array(1), steps = FILE_STEPS }: StepRun<Name>,
): AsyncGenerator<FileResult<Name>[]> {
  const paths = [...files.manifest.keys()];
  const stopped = (at: number): StepOutputs[Name] => stoppedOutput(step, paths[at]!, tookTooLong(limitMs));
  const prepared: (() => StepOutputs[Name])[] = [];
  let done = 0;

  async function prepareSome(): Promise<void> {
    const until = performance.now() + PREPARING_MS[step];
    do {
      const at = position[0] = done + prepared.length;
      const deadline = performance.now() + limitMs;
      setDeadline(deadline);
      const rest = await steps[step](files, paths[at]!).catch((error) => () => ({
        gap: gapOfError(paths[at]!, error),
      }));
      const isLate = performance.now() >= deadline;
      prepared.push(() => {
        const output = rest();
        // An interrupted step reports whatever error it made of that.
        return isLate && output.gap ? stopped(at) : output;
      });
    } while (done + prepared.length < paths.length && performance.now() < until);
  }

  function finishSome(): StepOutputs[Name][] {
    const outputs: StepOutputs[Name][] = [];
    const until = performance.now() + FINISHING_MS;
    setDeadline(until + limitMs);
    try {
      interruptible(() => {
        do {
          position[0] = done + outputs.length;
          outputs.push(prepared[outputs.length]!());
        } while (outputs.length < prepared.length && performance.now() < until);
      });
    } catch {
      if (outputs.length < prepared.length) outputs.push(stopped(done + outputs.length));
    }
    setDeadline(undefined);
    prepared.splice(0, outputs.length);
    return outputs;
  }

  while (done < paths.length) {
    if (prepared.length === 0) await prepareSome();
    const results = finishSome().map((output): FileResult<Name> => {
      const path = paths[done++]!;
      return { path, hash: files.hashesRead!.get(path) ?? files.manifest.get(path)!.hash, output };
    });
    yield results;
    if (results.some(({ output }) => output.gap?.transient)) return;
  }
}
