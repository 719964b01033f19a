import { nearest } from "../text/nearest.ts";

/** A command line that cannot be understood. It exits 2. */
export class UsageError extends Error {}

export function didYouMean(typed: string, known: Iterable<string>, prefix = ""): string {
  const [near] = nearest(typed, known, 1);
  return near ? ` Did you mean ${prefix}${near}?` : "";
}
