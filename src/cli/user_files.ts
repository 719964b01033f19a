/** Writes the files that the commands keep in HOME, which people and other programs write too. */

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeAtomically } from "../base/atomic_write.ts";
import { editJsonText } from "../base/json_edit.ts";
import { type JsonFile, readJsonFile } from "../base/json_file.ts";

type JsonObject = Record<string, unknown>;

/** Makes the folder if need be. Throws if no file can be made in it. */
export function checkWritable(folder: string): void {
  Deno.mkdirSync(folder, { recursive: true });
  Deno.removeSync(Deno.makeTempFileSync({ dir: folder }));
}

/** After `sudo ewankb-server token add`, the server's own user must still be able to read the file. */
function handOver(path: string, { uid, gid }: Deno.FileInfo): void {
  if (Deno.build.os !== "windows" && Deno.uid() === 0) Deno.chownSync(path, uid, gid);
}

function encode(text: string, encoding: JsonFile["encoding"]): Uint8Array {
  const bytes = Buffer.from(text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

const EMPTY_FILE: JsonFile = { text: "{}\n", encoding: "utf-8", content: {} };

/**
 * Replaces a JSON file atomically, one editor at a time. Only the values that `edit` changes are rewritten. A link is
 * followed. `edit` gets undefined for a missing file, and a file that cannot be read is left alone. Without a `mode`,
 * the file keeps its own.
 */
export async function editJsonFile(
  named: string,
  edit: (content: JsonObject | undefined) => JsonObject,
  mode?: number,
): Promise<void> {
  const path = existsSync(named) ? Deno.realPathSync(named) : named;
  const folder = dirname(path);
  Deno.mkdirSync(folder, { recursive: true });
  const lockPath = join(folder, `.${basename(path)}.lock`);
  using lock = Deno.openSync(lockPath, { create: true, write: true });
  handOver(lockPath, Deno.statSync(folder));
  await lock.lock(true);

  const like = Deno.statSync(existsSync(path) ? path : folder);
  const before = like.isFile && like.size === 0 ? EMPTY_FILE : readJsonFile(path);
  const { text, encoding } = before ?? EMPTY_FILE;
  const edited = editJsonText(text, edit(before?.content));
  const newMode = mode ?? (before && like.mode ? like.mode & 0o777 : 0o644);
  writeAtomically(path, [encode(edited, encoding)], { mode: newMode });
  // The umask has narrowed it, which would shut out a group that shares the file.
  if (before && Deno.build.os !== "windows") Deno.chmodSync(path, newMode);
  handOver(path, like);
}

export function writeTextFile(path: string, text: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text);
}
