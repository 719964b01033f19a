import { LIMITS } from "../base/limits.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { isSourcePath } from "../files/layout.ts";
import { sizeOf } from "../files/manifest.ts";

export function tooMuchSource(): Error {
  const advice = `Leave some out with "exclude" in this KB's registry entry, or split the KB.`;
  return new Error(`source/ holds more than the limit of ${LIMITS.sourceBytes / 2 ** 30} GB of text. ${advice}`);
}

/**
 * About how many bytes of source text the manifest has, by the sizes on disk. Throws if that is past the limit, having
 * read no more than the head of each file.
 */
export function checkSourceSize(files: KbFiles): number {
  const sizes = Array.from(files.manifest, ([path, entry]) => ({ path, size: sizeOf(entry) }))
    .filter(({ path, size }) => isSourcePath(path) && files.isIndexable(path, size));
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  if (total <= LIMITS.sourceBytes) return total;
  let text = 0;
  for (const { path, size } of sizes) {
    if (files.opensAsText(path)) text += size;
    if (text > LIMITS.sourceBytes) throw tooMuchSource();
  }
  return text;
}
