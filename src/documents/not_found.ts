import type { KbError } from "../base/errors.ts";
import type { Pace } from "../base/pace.ts";
import { fileNotFound } from "../files/paths.ts";
import { printable } from "../text/printable.ts";
import type { IndexedDocument } from "./library.ts";

const SUGGESTIONS = 5;

/** The error for a path that is no document's. It offers near paths, else documents of that title, else `advice`. */
export async function documentNotFound(
  documents: readonly IndexedDocument[],
  wanted: string,
  advice: string,
  pace: Pace,
): Promise<KbError> {
  // Loaded here, so that a KB's worker holds MiniSearch only once it needs it.
  const { documentsTitled } = await import("./titles.ts");
  const titled = await documentsTitled(documents, wanted, pace);
  const shown = titled.slice(0, SUGGESTIONS).map(({ path, title }) => printable(`${path} (${title})`)).join(", ");
  const more = titled.length > SUGGESTIONS ? ` and ${titled.length - SUGGESTIONS} more` : "";
  return fileNotFound(wanted, documents.map(({ path }) => path), shown ? `By its title: ${shown}${more}` : advice);
}
