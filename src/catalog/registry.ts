/** Reads kb_registry.json. Other tools share the file, so unknown fields are left alone. */

import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { resolve } from "node:path";
import { messageOf, quote } from "../base/errors.ts";
import { isRecord, readJsonObject } from "../base/json_file.ts";
import { LIMITS } from "../base/limits.ts";
import { DEFAULT_RULES, type FileRules } from "../files/rules.ts";
import type { KbFolders } from "../files/roots.ts";
import { nearest } from "../text/nearest.ts";

export interface RegistryEntry extends FileRules, KbFolders {
  key: string;
  displayName: string;
  description: string;
  /** A remote KB has folders only if it has a local copy. */
  remote: { url: string; kb: string; tokenEnv: string | undefined; timeoutSeconds?: number } | undefined;
  /** What is wrong with this entry. Its rules still hold as far as they could be read. */
  problem: string | undefined;
  /** Fields that have no effect, and may have been meant to. */
  warnings: string[];
  /** Other names that a caller may give for it. */
  aliases?: string[];
}

/** What an `exclude` that cannot be read stands for, since it may have been meant to hide anything. */
export const EVERYTHING = "**";

const MB = 1024 * 1024;
/** A misspelling of one of these serves what was to be hidden, or the other way round. */
const FILE_FIELDS = ["exclude", "mask_secrets", "gitignore", "encoding", "max_file_mb", "repos", "docs"];
const EXCLUDE_SYNONYM = /^(exclu[ds]|ignore|hide|hidden|skip|deny|blacklist|blocklist)/i;

function optionalText(fields: Record<string, unknown>, name: string): string | undefined {
  const value = fields[name] ?? undefined;
  if (value !== undefined && typeof value !== "string") throw new Error(`"${name}" must be text, not ${quote(value)}`);
  return value?.trim() || undefined;
}

function onByDefault(fields: Record<string, unknown>, name: string): boolean {
  const value = fields[name] ?? true;
  if (typeof value !== "boolean") throw new Error(`"${name}" must be true or false, not ${quote(value)}`);
  return value;
}

function parseExclude(value: unknown): string[] {
  const globs = [value ?? []].flat();
  if (globs.every((glob) => typeof glob === "string")) return globs.map((glob) => glob.trim()).filter(Boolean);
  throw new Error(`"exclude" must be a list of globs, not ${quote(value)}`);
}

function parseEncoding(value: unknown): Record<string, string> {
  const byGlob = isRecord(value) ? value : value ? { "*": value } : {};
  return Object.fromEntries(
    Object.entries(byGlob).map(([glob, label]) => {
      const name = typeof label === "string" ? normalizeEncoding(label) : null;
      if (glob.trim() && name && name !== "replacement") return [glob, name];
      throw new Error(`"encoding" needs a label such as "gbk" or "utf-8" for ${quote(glob)}, not ${quote(label)}`);
    }),
  );
}

function numberUpTo(most: number, name: string, value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  const number = typeof value === "string" ? Number(value) : value;
  if (typeof number === "number" && number > 0 && number <= most) return number;
  throw new Error(`"${name}" must be a number above 0 and up to ${most}, not ${quote(value)}`);
}

export function parseTimeout(value: unknown): number | undefined {
  return numberUpTo(3_600, "timeout_seconds", value);
}

/** Another tool may use these names for something else, so another shape is passed over with a warning. */
function parseFolders(value: unknown, field: string, home: string, warnings: string[]): Record<string, string> {
  if (value === undefined || value === null) return {};
  if (!isRecord(value) || !Object.values(value).every((dir) => typeof dir === "string" && dir.trim())) {
    warnings.push(`"${field}" has no effect: it must give a folder for each name, as in {"api": "/srv/api"}.`);
    return {};
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, dir]) => {
      if (/^\.{0,2}$|[/\\\0]|^\s|\s$/.test(name)) throw new Error(`${quote(name)} in "${field}" cannot name a folder`);
      return [name, resolve(home, (dir as string).trim())];
    }),
  );
}

function parseKbFolders(key: string, fields: Record<string, unknown>, home: string, warnings: string[]): KbFolders {
  const repos = parseFolders(fields.repos, "repos", home, warnings);
  const docs = parseFolders(fields.docs, "docs", home, warnings);
  const hasOtherContent = optionalText(fields, "url") || Object.keys({ ...repos, ...docs }).length > 0;
  const dir = optionalText(fields, "dir") ?? (hasOtherContent ? undefined : key.trim() && key);
  return { dir: dir ? resolve(home, dir) : undefined, repos, docs };
}

function misspeltFields(fields: Record<string, unknown>): string[] {
  return Object.keys(fields).flatMap((name) => {
    if (FILE_FIELDS.includes(name) || name.startsWith("_")) return [];
    const meant = EXCLUDE_SYNONYM.test(name) ? "exclude" : nearest(name, FILE_FIELDS, 1)[0];
    return meant ? `${quote(name)} in the registry entry has no effect. Did you mean "${meant}"?` : [];
  });
}

export function parseEntry(key: string, fields: Record<string, unknown>, home: string): RegistryEntry {
  const warnings = misspeltFields(fields);
  const entry: RegistryEntry = {
    key,
    displayName: typeof fields.name === "string" ? fields.name : "",
    description: typeof fields.description === "string" ? fields.description : "",
    dir: undefined,
    repos: {},
    docs: {},
    remote: undefined,
    ...DEFAULT_RULES,
    exclude: [EVERYTHING],
    problem: undefined,
    warnings,
  };
  try {
    // What protects is read first, so that it holds beside any other field that is wrong.
    entry.exclude = parseExclude(fields.exclude);
    entry.maskSecrets = onByDefault(fields, "mask_secrets");
    entry.gitignore = onByDefault(fields, "gitignore");
    if (key.trim() === "" || key === "*") throw new Error(`the key ${quote(key)} cannot name a KB`);
    const url = optionalText(fields, "url");
    const folders = parseKbFolders(key, fields, home, warnings);
    const timeoutSeconds = url ? parseTimeout(fields.timeout_seconds) : undefined;
    const timeout = timeoutSeconds ? { timeoutSeconds } : {};
    const megabytes = numberUpTo(LIMITS.mostFileBytes / MB, "max_file_mb", fields.max_file_mb);
    return {
      ...entry,
      ...folders,
      remote: url
        ? { url, kb: optionalText(fields, "kb") ?? key, tokenEnv: optionalText(fields, "token_env"), ...timeout }
        : undefined,
      encoding: parseEncoding(fields.encoding),
      maxFileBytes: megabytes ? Math.floor(megabytes * MB) : entry.maxFileBytes,
    };
  } catch (error) {
    entry.problem = `The registry entry is wrong: ${messageOf(error)}.`;
  }
  try {
    // Its `exclude` must still hold when `--dir` names the same folder.
    return { ...entry, ...parseKbFolders(key, fields, home, []) };
  } catch {
    return entry;
  }
}

/** Undefined when there is no registry. Throws, naming the file and the position, when it is broken. */
export function readRegistry(path: string, home: string): RegistryEntry[] | undefined {
  const registry = readJsonObject(path);
  return registry &&
    Object.entries(registry).flatMap(([key, fields]) =>
      key.startsWith("_") || !isRecord(fields) ? [] : [parseEntry(key, fields, home)]
    );
}
