/** A settings file's values by their keys. Its text is ranked in windows. */

import type { Entry, Outline } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { outlineWindows } from "../../parsing/windows.ts";
import { gettextEntries, iniEntries, propertiesEntries } from "./lines.ts";
import { isOtherLanguage } from "./translations.ts";

/** A longer file is data. */
const MAX_CHARS = 1_000_000;
const VALUE_CHARS = 500;

const READERS: [RegExp, (source: SourceText) => Entry[] | Promise<Entry[]>][] = [
  [/\.ya?ml$/i, async (source) => (await import("./yaml.ts")).yamlEntries(source)],
  [/\.json\w?$/i, async (source) => (await import("./json.ts")).jsonEntries(source)],
  [/\.(resx|config)$/i, async (source) => (await import("./dotnet.ts")).dotnetEntries(source)],
  [/\.properties$/i, propertiesEntries],
  [/\.po$/i, gettextEntries],
  [/./, iniEntries],
];

export async function outlineSettings(source: SourceText, path: string): Promise<Outline> {
  if (isOtherLanguage(path)) return { namespace: "", imports: [], symbols: [] };
  const [, read] = READERS.find(([files]) => files.test(path))!;
  const entries = source.text.length > MAX_CHARS ? [] : await read(source);
  for (const entry of entries) entry.value = entry.value.slice(0, VALUE_CHARS).toWellFormed();
  return { ...outlineWindows(source), entries };
}
