/** The steps that see one file at a time. */

import { LIMITS } from "../base/limits.ts";
import type { OutlinedFile } from "../code/outline_files.ts";
import { ExtractError } from "../extractors/extractor.ts";
import { extract, formatOf } from "../extractors/table.ts";
import type { Conversion } from "../files/converted.ts";
import { decode } from "../files/decode.ts";
import { type Gap, gapOfError } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";

export interface StepOutputs {
  outline: OutlinedFile;
  convert: Conversion;
}

export type StepName = keyof StepOutputs;

/** A step does what it must wait for, and gives the rest of its work, which is synchronous and does not throw. */
export type FileSteps = { [Name in StepName]: (files: KbFiles, path: string) => Promise<() => StepOutputs[Name]> };

export interface FileResult<Name extends StepName = StepName> {
  path: string;
  /** Of the bytes that were read. */
  hash: string;
  output: StepOutputs[Name];
}

export const STEP_LIMITS_MS: Record<StepName, number> = { outline: LIMITS.parseMs, convert: LIMITS.conversionMs };

let outlining: Promise<typeof import("../code/outline_files.ts")> | undefined;

export const FILE_STEPS: FileSteps = {
  outline: async (files, path) =>
    (await (outlining ??= import("../code/outline_files.ts"))).prepareOutline(files, path),
  async convert(files, path) {
    const conversion = await convertFile(files, path);
    return () => conversion;
  },
};

async function convertFile(files: KbFiles, path: string): Promise<Conversion> {
  const format = formatOf(path)!;
  try {
    const [bytes, encoding] = [files.readBytes(path), files.encodingOf(path)];
    const { markdown, warnings } = await extract(format, { bytes, encoding });
    // A converter may know the encoding from the file itself, so only its garbled text shows a wrong one.
    const misread = format.isText && markdown.includes("\ufffd") && decode(path, bytes, encoding ?? "utf-8").gap;
    const advised = misread && misread.encoding;
    const likely = advised ? (await extract(format, { bytes, encoding: advised })).markdown : undefined;
    const partial: Gap = { path, cause: "partial", message: `${path}: ${warnings.join(" ")}` };
    return { text: files.mask(markdown, path, likely), gap: misread || (warnings.length > 0 ? partial : undefined) };
  } catch (error) {
    const gap = gapOfError(path, error);
    return { gap: error instanceof ExtractError && error.kind === "too large" ? { ...gap, cause: "too_large" } : gap };
  }
}

/** The output for a file whose step was stopped. `why` reads on from "as". */
export function stoppedOutput(step: StepName, path: string, why: string): { gap: Gap } {
  const message = `${path} was not ${step === "outline" ? "parsed" : "converted"}, as ${why}. ` +
    'A refresh tries again, and "exclude" leaves it out.';
  return { gap: { path, cause: step === "outline" ? "not_parsed" : "unreadable", message, transient: true } };
}

export function tookTooLong(limitMs: number): string {
  return `it took over ${limitMs / 1000} s`;
}
