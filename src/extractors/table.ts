/** The formats that are converted to Markdown. Importing this loads no converter. */

import { messageOf } from "../base/errors.ts";
import { ExtractError, type ExtractInput, type Extraction, type Extractor } from "./extractor.ts";

export interface Format {
  name: string;
  /** In lower case, without the dot. */
  extensions: string[];
  /** Raise it when the same bytes give other Markdown, so that cached text is made again. */
  version: number;
  /** Whether the file itself is text, which the source tools can search and read as it is. */
  isText: boolean;
  load(): Promise<Extractor>;
}

export const FORMATS: Format[] = [
  {
    name: "plain text",
    extensions: ["txt"],
    version: 1,
    isText: true,
    load: async () => (await import("./plain_text.ts")).extractPlainText,
  },
];

const BY_EXTENSION = new Map(FORMATS.flatMap((format) => format.extensions.map((name) => [name, format])));

/** Undefined for Markdown, and for whatever is not a document. */
export function formatOf(path: string): Format | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
}

/** The owner file that Office, WPS or LibreOffice keeps beside an open document, or macOS's `._` companion. */
export function isLockFile(path: string): boolean {
  return /^(~\$|\.~|\._)/.test(path.slice(path.lastIndexOf("/") + 1));
}

/** Converts one file. It may take long and use much memory, so call it in a builder. Throws only ExtractError. */
export async function extract(format: Format, input: ExtractInput): Promise<Extraction> {
  try {
    return await (await format.load())(input);
  } catch (error) {
    if (error instanceof ExtractError) throw error;
    throw new ExtractError("broken", `it is damaged, and cannot be read as ${format.name} (${messageOf(error)}).`);
  }
}
