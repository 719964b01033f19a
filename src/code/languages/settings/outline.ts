/** A settings file's values by their keys. Its text is ranked in windows. */

import type { Entry, Outline } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { outlineWindows } from "../../parsing/windows.ts";
import type { Outliner } from "../language.ts";
import { gettextEntries, iniEntries, propertiesEntries } from "./lines.ts";
import { isOtherLanguage } from "./translations.ts";

/** A longer file is data. */
const MAX_CHARS = 1_000_000;
const VALUE_CHARS = 500;

type Reader = (source: SourceText) => Entry[];

const READERS: [RegExp, () => Reader | Promise<Reader>][] = [
  [/\.ya?ml$/i, async () => (await import("./yaml.ts")).yamlEntries],
  [/\.json\w?$/i, async () => (await import("./json.ts")).jsonEntries],
  [/\.(resx|config)$/i, async () => (await import("./dotnet.ts")).dotnetEntries],
  [/\.properties$/i, () => propertiesEntries],
  [/\.po$/i, () => gettextEntries],
  [/./, () => iniEntries],
];

export async function loadOutliner(path: string): Promise<Outliner> {
  const [, load] = READERS.find(([files]) => files.test(path))!;
  return outlineSettings.bind(undefined, await load());
}

function outlineSettings(read: Reader, source: SourceText, path: string): Outline {
  if (isOtherLanguage(path)) return { namespace: "", imports: [], symbols: [] };
  const windows = outlineWindows(source);
  if (source.text.length > MAX_CHARS) {
    const omission = `Its keys were not read, as it has over ${MAX_CHARS} characters. ${windows.omission ?? ""}`;
    return { ...windows, omission: omission.trimEnd() };
  }
  const entries = read(source);
  for (const entry of entries) {
    entry.value = (entry.value.length > VALUE_CHARS ? `${entry.value.slice(0, VALUE_CHARS)}…` : entry.value)
      .toWellFormed();
  }
  return { ...windows, entries };
}
