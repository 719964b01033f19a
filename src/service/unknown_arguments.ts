/** An unknown argument does not fail a call, but the reply names it, so that the caller knows it had no effect. */

import { nearest } from "../text/nearest.ts";
import { printable } from "../text/printable.ts";
import type { Parameters } from "../tools/parameters.ts";

const NAMES_SHOWN = 4;
const NAME_CHARS = 40;

/** A misspelling of a known name, or else a part or an extension of it, such as `query` or `file_path`. */
function nearestName(unknown: string, known: string[]): string | undefined {
  const words = unknown.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase().split(/[^a-z]+/);
  const shared = (name: string): number => name.split("_").filter((word) => words.includes(word)).length;
  return nearest(unknown, known, 1)[0] ?? known.filter(shared).sort((a, b) => shared(b) - shared(a))[0];
}

/** Empty when every argument is known. `spelling` gives the name that the caller knows. */
export function unknownArgumentsNote(
  declared: Parameters,
  given: Record<string, unknown>,
  spelling: (name: string) => string = (name) => name,
): string {
  const unknown = Object.keys(given).filter((name) => !Object.hasOwn(declared, name) && given[name] !== null);
  if (unknown.length === 0) return "";
  const known = Object.keys(declared);
  const shown = unknown.slice(0, NAMES_SHOWN).map((name) => name.slice(0, NAME_CHARS).toWellFormed());
  const meant = shown.map((name) => nearestName(name, known.map(spelling)));
  const named = shown.map((name, at) => `"${name}"${meant[at] ? ` (did you mean ${meant[at]}?)` : ""}`);
  const more = unknown.length > shown.length ? ` and ${unknown.length - shown.length} more` : "";
  const all = meant.every(Boolean) ? "" : ` This tool takes ${known.map(spelling).join(", ") || "none"}.`;
  return printable(`Ignored the unknown argument${unknown.length > 1 ? "s" : ""} ${named.join(", ")}${more}.${all}`);
}
