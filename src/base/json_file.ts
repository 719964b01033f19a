import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { parse } from "@humanwhocodes/momoa";
import { lstatSync } from "node:fs";
import { messageOf } from "./errors.ts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for text that is not a JSON object, such as a proxy's error page. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** V8's own message often lacks the position, and quotes the text, which may hold a secret. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`it is not valid JSON${faultPosition(text)}`);
  }
}

function faultPosition(text: string): string {
  try {
    parse(text);
  } catch (error) {
    const { line, column } = error as { line?: number; column?: number };
    if (line) return ` at line ${line} column ${column}`;
  }
  return "";
}

/** Replacing bad bytes would turn a Chinese `exclude` into one that matches nothing. */
function decode(bytes: Uint8Array, encoding: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`it is not valid ${encoding.toUpperCase()}. If it was saved as GBK or ANSI, save it as UTF-8`);
  }
}

export interface JsonFile {
  /** With the byte order mark, if the file has one. */
  text: string;
  encoding: "utf-8" | "utf-16le" | "utf-16be";
  content: Record<string, unknown>;
}

/** Reads a JSON object that a person may have saved. Undefined when there is no such file, nor a link by its name. */
export function readJsonFile(path: string): JsonFile | undefined {
  try {
    const bytes = Deno.readFileSync(path);
    const encoding = getBOMEncoding(bytes) ?? "utf-8";
    const text = decode(bytes, encoding);
    const content = parseJson(text.replace(/^\uFEFF/, ""));
    if (!isRecord(content)) throw new Error("it must hold a JSON object, {...}");
    return { text, encoding, content };
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw new Error(`Cannot read ${path}: ${messageOf(error)}`);
    if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return undefined;
    throw new Error(`Cannot read ${path}: it is a link that leads nowhere. Mount or restore its target`);
  }
}

export function readJsonObject(path: string): Record<string, unknown> | undefined {
  return readJsonFile(path)?.content;
}
