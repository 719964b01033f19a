/** Files that an index lacks, wholly or in part, and the settings that would mend them. */

import { KbError, messageOf } from "../base/errors.ts";
import { plural } from "../text/format.ts";

/** "skipped" comes from the scan, and may be about a whole folder. */
export type GapCause = "skipped" | "too_large" | "encoding" | "unreadable" | "not_parsed" | "partial" | "pending";

export interface Gap {
  /** A file or a folder, relative to the KB. */
  path: string;
  cause: GapCause;
  /** A sentence that names the path and the cause. */
  message: string;
  /** For "encoding": the label to try. */
  encoding?: string;
  /** For "too_large": the `max_file_mb` that would take it. */
  max_file_mb?: number;
  /** It ran out of time or memory, which a busy machine may have caused, so a refresh tries it again. */
  transient?: true;
}

/** A read that failed for a cause that the caller can pass on. */
export class GapError extends KbError {
  readonly gap: Gap;

  constructor(gap: Gap) {
    super(
      gap.cause === "too_large" ? "TOO_LARGE" : gap.cause === "pending" ? "KB_LOADING" : "PATH_REFUSED",
      gap.message,
    );
    this.gap = gap;
    this.message = withAdvice(gap);
  }
}

export function gapOfError(path: string, error: unknown): Gap {
  if (error instanceof GapError) return error.gap;
  const message = error instanceof KbError ? error.message : `Skipped ${path}: ${messageOf(error)}`;
  return { path, cause: "unreadable", message };
}

/** Reads a file for an index. One that cannot be read has a gap and no text. */
export function readForIndex<File extends { gap?: Gap }>(path: string, read: () => File): Partial<File> {
  try {
    return read();
  } catch (error) {
    return { gap: gapOfError(path, error) } as Partial<File>;
  }
}

/** The first gap of each path. */
export function distinctGaps(gaps: readonly Gap[]): Gap[] {
  const seen = new Set<string>();
  return gaps.filter(({ path }) => seen.size < seen.add(path).size);
}

/** A glob for this one path. A wildcard stands for each character that a glob would read as syntax. */
function globFor(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|"]/g, "?");
}

/** The registry settings that mend `gaps` and touch no other file. `globs` may stand for the misencoded ones' paths. */
export function adviceFor(gaps: readonly Gap[], globs?: Record<string, string>): string {
  const encodings = globs ??
    Object.fromEntries(gaps.flatMap(({ path, encoding }) => encoding ? [[globFor(path), encoding]] : []));
  const megabytes = gaps.reduce((most, gap) => Math.max(most, gap.max_file_mb ?? 0), 0);
  const pairs = Object.entries(encodings).map(([glob, label]) => `${JSON.stringify(glob)}: "${label}"`);
  const settings = [
    ...pairs.length > 0 ? [`"encoding": {${pairs.join(", ")}}`] : [],
    ...megabytes > 0 ? [`"max_file_mb": ${megabytes}`] : [],
  ];
  if (settings.length === 0) return "";
  const proviso = pairs.length > 0 ? " (if that is the true encoding; put these before any globs already there)" : "";
  return `In this KB's registry entry, set ${settings.join(" and ")}${proviso}.`;
}

export function withAdvice(gap: Gap): string {
  return `${gap.message} ${adviceFor([gap])}`.trimEnd();
}

/**
 * The fewest globs that cover the misencoded files and no other file of `nonAscii`, which another encoding would
 * garble. Each is the widest such folder, or one extension in it.
 */
function encodingGlobs(gaps: readonly Gap[], nonAscii: Iterable<string>): Record<string, string> {
  function* globsOver(path: string): Generator<string> {
    const extension = /\.\w+$/.exec(path)?.[0];
    for (let slash = path.indexOf("/", "source/repos/".length); slash > 0; slash = path.indexOf("/", slash + 1)) {
      const folder = globFor(path.slice(0, slash));
      yield `${folder}/**`;
      if (extension) yield `${folder}/**/*${extension}`;
    }
  }
  // Globs match without regard to case.
  const taken = new Set<string>();
  const misencoded = new Set(gaps.map(({ path }) => path));
  for (const path of nonAscii) {
    if (!misencoded.has(path)) { for (const glob of globsOver(path.toLowerCase())) taken.add(glob); }
  }
  const globs: Record<string, string> = {};
  for (const { path, encoding } of gaps) {
    const wide = path.startsWith("source/") && globsOver(path).find((glob) => !taken.has(glob.toLowerCase()));
    if (encoding) globs[wide && (globs[wide] ?? encoding) === encoding ? wide : globFor(path)] = encoding;
  }
  return globs;
}

const FILES_NAMED = 5;
const MOST_GLOBS = 300;

/** Gaps as an operator's warnings. Misencoded files share one, with the setting for them all. */
export function describeGaps(gaps: readonly Gap[], nonAscii: () => Iterable<string>): string[] {
  const misencoded = gaps.filter(({ encoding }) => encoding);
  if (misencoded.length <= FILES_NAMED) return gaps.map(withAdvice);
  const globs = Object.entries(encodingGlobs(misencoded, nonAscii()));
  const named = misencoded.slice(0, FILES_NAMED).map(({ path }) => path).join(", ");
  const rest = globs.length > MOST_GLOBS ? " That mends the first of them; the rest are then named." : "";
  const advice = adviceFor([], Object.fromEntries(globs.slice(0, MOST_GLOBS))) + rest;
  return [
    `${plural(misencoded.length, "file")} are in another encoding, such as ${named}. ${advice}`,
    ...gaps.filter(({ encoding }) => !encoding).map(withAdvice),
  ];
}
