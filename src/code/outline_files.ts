/** Outlines every code file of a KB, parsing only those that the last build did not see as they are now. */

import { messageOf } from "../base/errors.ts";
import type { BuildInput } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { isSourcePath, SOURCE_PREFIX } from "../files/layout.ts";
import { fileKind } from "../source/file_kind.ts";
import { plural } from "../text/format.ts";
import { isOutlined, outlineText } from "./languages/table.ts";
import type { FileOutline } from "./outline.ts";

/** Each file's outline as UTF-8 JSON, one after another. A file that has none takes no bytes. */
export interface PackedOutlines {
  paths: string[];
  ends: Uint32Array;
  bytes: Uint8Array;
}

export interface Outlined {
  /** Sorted by path. */
  outlines: FileOutline[];
  packed: PackedOutlines;
  warnings: string[];
}

const WARNINGS_SHOWN = 10;

export async function outlineFiles(input: BuildInput<{ reusable?: { outlines: PackedOutlines } }>): Promise<Outlined> {
  const reusable = unchangedOutlines(input);
  const candidates = input.paths.filter((path) => isSourcePath(path) && isOutlined(path));
  const outlines: FileOutline[] = [];
  const warnings: string[] = [];
  const chunks = new Map<string, Uint8Array>();
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  for (const [done, path] of candidates.entries()) {
    input.progress(done, candidates.length);
    try {
      const kept = reusable.get(path);
      // A fresh outline also goes through JSON, which frees its strings from the file's text.
      const json = kept ? decoder.decode(kept) : JSON.stringify(await outlineFile(input.files, path)) ?? "";
      chunks.set(path, kept ?? encoder.encode(json));
      if (json) outlines.push(JSON.parse(json));
    } catch (error) {
      warnings.push(`${path} has no outline: ${messageOf(error)}`);
    }
  }
  const unlisted = warnings.splice(WARNINGS_SHOWN).length;
  if (unlisted > 0) warnings.push(`${plural(unlisted, "more file has", "more files have")} no outline.`);
  return { outlines, packed: pack(chunks), warnings };
}

async function outlineFile(files: KbFiles, kbPath: string): Promise<FileOutline | undefined> {
  const path = kbPath.slice(SOURCE_PREFIX.length);
  if (fileKind(path) === "vendored") return undefined;
  const { text } = files.read(kbPath);
  return text ? await outlineText(path, text, fileKind(path, text)) : undefined;
}

function unchangedOutlines(input: BuildInput<{ reusable?: { outlines: PackedOutlines } }>): Map<string, Uint8Array> {
  const previous = input.previous();
  if (!previous?.snapshot.reusable) return new Map();
  const { paths, ends, bytes } = previous.snapshot.reusable.outlines;
  const chunks = new Map(paths.map((path, index) => [path, bytes.subarray(ends[index - 1] ?? 0, ends[index])]));
  for (const path of previous.change.changed) chunks.delete(path);
  return chunks;
}

function pack(chunks: Map<string, Uint8Array>): PackedOutlines {
  let size = 0;
  const ends = Uint32Array.from(chunks.values(), (chunk) => size += chunk.length);
  const bytes = new Uint8Array(size);
  [...chunks.values()].forEach((chunk, index) => bytes.set(chunk, ends[index]! - chunk.length));
  return { paths: [...chunks.keys()], ends, bytes };
}
