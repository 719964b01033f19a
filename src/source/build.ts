import { LIMITS } from "../base/limits.ts";
import { Pace } from "../base/pace.ts";
import { type Gap, readForIndex } from "../files/gaps.ts";
import type { BuildInput } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { fileKind } from "./file_kind.ts";
import { packShard, type SourceFile } from "./pack_shard.ts";
import type { PackedShard } from "./packed_shard.ts";
import { checkSourceSize, tooMuchSource } from "./size_limit.ts";
import { hasNonAsciiCase } from "./trigrams.ts";

export interface SourceSnapshot {
  shard: PackedShard;
  gaps: Gap[];
}

const encoder = new TextEncoder();

/** Reads a KB-relative path. A file that is binary or cannot be read keeps its place, without text. */
export function readSourceFile(files: KbFiles, kbPath: string): SourceFile & { gap?: Gap } {
  const path = kbPath.slice(SOURCE_PREFIX.length);
  const { text = "", utf8, gap } = readForIndex(kbPath, () => files.read(kbPath));
  const bytes = utf8 ?? encoder.encode(text);
  const nonAscii = bytes.length !== text.length;
  const kind = fileKind(path, text, files.roleOf(kbPath));
  return { path, kind, bytes, nonAscii, nonAsciiCase: nonAscii && hasNonAsciiCase(text), gap };
}

export async function buildSource({ files, paths, progress }: BuildInput<SourceSnapshot>): Promise<SourceSnapshot> {
  const read: SourceFile[] = [];
  const gaps: Gap[] = [];
  // One large allocation goes back to the system when it is freed, and thousands of small ones may not.
  const allText = new Uint8Array(checkSourceSize(files));
  let size = 0;
  for (const path of paths) {
    const file = readSourceFile(files, path);
    if (file.gap) gaps.push(file.gap);
    const start = size;
    size += file.bytes.length;
    if (size > LIMITS.sourceBytes) throw tooMuchSource();
    if (size <= allText.length) {
      allText.set(file.bytes, start);
      file.bytes = allText.subarray(start, size);
    }
    progress(read.push(file), paths.length);
  }
  return { shard: await packShard(read, new Pace()), gaps };
}
