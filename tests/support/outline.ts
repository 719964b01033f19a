import { interruptible } from "../../src/base/deadline.ts";
import { outlinerFor } from "../../src/code/languages/table.ts";
import type { FileKind } from "../../src/source/file_kind.ts";

/** Outlines a text under this thread's deadline, as a builder does. Undefined for a file that has no outline. */
export async function outlineText(path: string, text: string, kind: FileKind) {
  const outliner = await outlinerFor(path, text, kind);
  return outliner && interruptible(outliner);
}
