/** The paths that git tracks, from its index file. The format is in git's gitformat-index(5), versions 2 to 4. */

import { join } from "node:path";

const HEADER_BYTES = 12;
/** Times, device, inode, mode, owner and size come before an entry's object id. */
const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;
const NAME_LENGTH_MASK = 0xfff;
/** SHA-1 and SHA-256. Only the config says which, and each entry's name length shows a wrong guess. */
const HASH_SIZES = [20, 32];

interface ParsedIndex {
  paths: string[];
  /** A split index keeps most of its entries in the file that this id names. */
  sharedId: string | undefined;
}

/** Empty when nothing was ever added. Throws if the index cannot be read. */
export function readTrackedPaths(gitDir: string): string[] {
  try {
    const { paths, sharedId } = readIndex(join(gitDir, "index"));
    return sharedId ? [...paths, ...readIndex(join(gitDir, `sharedindex.${sharedId}`)).paths] : paths;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return [];
    throw error;
  }
}

function readIndex(path: string): ParsedIndex {
  if (!Deno.statSync(path).isFile) throw new Error("it is not a file");
  const { buffer, byteOffset, length } = Deno.readFileSync(path);
  const bytes = Buffer.from(buffer, byteOffset, length);
  if (length < HEADER_BYTES || bytes.toString("latin1", 0, 4) !== "DIRC") throw new Error("it is not a git index");
  const version = bytes.readUInt32BE(4);
  if (version < 2 || version > 4) throw new Error(`its version, ${version}, is not known`);
  for (const hashSize of HASH_SIZES) {
    const parsed = parseEntries(bytes, version, hashSize);
    if (parsed) return parsed;
  }
  throw new Error("it is damaged");
}

function parseEntries(bytes: Buffer, version: number, hashSize: number): ParsedIndex | undefined {
  const paths: string[] = [];
  let name: Buffer = Buffer.alloc(0);
  let at = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = at;
    at += STAT_BYTES + hashSize;
    if (at + 2 > bytes.length) return undefined;
    const flags = bytes.readUInt16BE(at);
    at += flags & EXTENDED_FLAG ? 4 : 2;
    // Version 4 says how much of the previous name to drop, and gives only the rest.
    let dropped = name.length;
    if (version === 4) {
      for (dropped = bytes[at]! & 127; bytes[at++]! & 128;) dropped = (dropped + 1) * 128 + (bytes[at]! & 127);
    }
    const end = bytes.indexOf(0, at);
    if (end < 0 || dropped > name.length) return undefined;
    const rest = bytes.subarray(at, end);
    name = dropped === name.length ? rest : Buffer.concat([name.subarray(0, name.length - dropped), rest]);
    if (Math.min(name.length, NAME_LENGTH_MASK) !== (flags & NAME_LENGTH_MASK)) return undefined;
    paths.push(name.toString());
    at = version === 4 ? end + 1 : start + Math.ceil((end + 1 - start) / 8) * 8;
  }
  let sharedId: string | undefined;
  for (; at + 8 <= bytes.length - hashSize; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString("latin1", at, at + 4) === "link") sharedId = bytes.toString("hex", at + 8, at + 8 + hashSize);
  }
  return at === bytes.length - hashSize
    ? { paths, sharedId: /[^0]/.test(sharedId ?? "") ? sharedId : undefined }
    : undefined;
}
