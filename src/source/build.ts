import { LIMITS } from "../base/limits.ts";
import { Pace } from "../base/pace.ts";
import { type Gap, readForIndex } from "../files/gaps.ts";
import type { BuildInput } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { fileKind } from "./file_kind.ts";
import { ShardWriter, type SourceFile } from "./pack_shard.ts";
import type { PackedShard } from "./packed_shard.ts";
import { checkSourceSize, tooMuchSource } from "./size_limit.ts";
import { hasNonAsciiCase } from "./trigrams.ts";

export interface SourceSnapshot {
  shard: PackedShard;
  gaps: Gap[];
}

const RUN_FILES = 32;
const TURNS = 12;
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
  const writer = new ShardWriter(checkSourceSize(files));
  const pace = new Pace();
  const gaps: Gap[] = [];
  let size = 0;
  for (const [done, path] of interleaved(paths).entries()) {
    const file = readSourceFile(files, path);
    if (file.gap) gaps.push(file.gap);
    size += file.bytes.length;
    if (size > LIMITS.sourceBytes) throw tooMuchSource();
    await writer.add(file, pace);
    progress(done + 1, paths.length);
  }
  return { shard: await writer.finish(pace), gaps: gaps.sort((a, b) => a.path < b.path ? -1 : 1) };
}

/**
 * The first files give the dictionary that all are compressed against, so they should be from all over. Neighbours are
 * quicker to read, and so stay together in short runs.
 */
function interleaved(paths: readonly string[]): string[] {
  return [...Map.groupBy(paths, (_, at) => Math.floor(at / RUN_FILES) % TURNS).values()].flat();
}
