import { LIMITS } from "../base/limits.ts";
import { Pace } from "../base/pace.ts";
import { type Gap, readForIndex } from "../files/gaps.ts";
import type { BuildInput } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { formatBytes } from "../text/format.ts";
import { fileKind } from "./file_kind.ts";
import { type PackedShard, packShard, type SourceFile } from "./shard.ts";
import { hasNonAsciiCase } from "./trigrams.ts";

export interface SourceSnapshot {
  shard: PackedShard;
  gaps: Gap[];
}

const encoder = new TextEncoder();

/** Reads a KB-relative path. A file that is binary or cannot be read keeps its place, without text. */
export function readSourceFile(files: KbFiles, kbPath: string): SourceFile & { gap?: Gap } {
  const path = kbPath.slice(SOURCE_PREFIX.length);
  const { text = "", gap } = readForIndex(kbPath, () => files.read(kbPath));
  const bytes = encoder.encode(text);
  const nonAscii = bytes.length !== text.length;
  const kind = fileKind(path, text, files.roleOf(kbPath));
  return { path, kind, bytes, nonAscii, nonAsciiCase: nonAscii && hasNonAsciiCase(text), gap };
}

export async function buildSource({ files, paths, progress }: BuildInput<SourceSnapshot>): Promise<SourceSnapshot> {
  const read: SourceFile[] = [];
  const gaps: Gap[] = [];
  let bytes = 0;
  for (const path of paths) {
    const file = readSourceFile(files, path);
    if (file.gap) gaps.push(file.gap);
    bytes += file.bytes.length;
    if (bytes > LIMITS.sourceBytes) {
      const advice = `Leave some out with "exclude" in this KB's registry entry, or split the KB.`;
      throw new Error(`source/ holds more than the limit of ${formatBytes(LIMITS.sourceBytes)} of text. ${advice}`);
    }
    progress(read.push(file), paths.length);
  }
  return { shard: await packShard(read, new Pace()), gaps };
}
