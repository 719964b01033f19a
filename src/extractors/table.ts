/** The formats that are converted to Markdown. Importing this loads no converter. */

import { interruptible } from "../base/deadline.ts";
import { messageOf } from "../base/errors.ts";
import { ExtractError, type ExtractInput, type Extraction, type Extractor } from "./extractor.ts";
import { checkLimit } from "./limits.ts";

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

const loadCsv = async (): Promise<Extractor> => (await import("./csv.ts")).extractCsv;
const loadPlainText = async (): Promise<Extractor> => (await import("./plain_text.ts")).extractPlainText;

/** A binary format, which is read as whatever the file really holds. `loadText` is for one that holds plain text. */
function binary(name: string, extensions: string, version: number, loadText?: Format["load"]): Format {
  const load = async (): Promise<Extractor> => {
    const { extractByContent } = await import("./by_content.ts");
    return (input) => extractByContent(input, loadText && (async (text) => (await loadText())(text)));
  };
  return { name, extensions: extensions.split(" "), version, isText: false, load };
}

/** Listed so that such a file is named, and not passed over in silence. */
function unsupported(name: string, extensions: string, better: string): Format {
  const error = new ExtractError("unsupported", `${name} files are not supported. Export it as ${better}.`);
  return { name, extensions: extensions.split(" "), version: 1, isText: false, load: () => Promise.reject(error) };
}

export const FORMATS: Format[] = [
  binary("Word", "docx docm dotx doc wps odt rtf", 3),
  binary("Excel", "xlsx xlsm xlsb xltx xls et ods", 2, loadCsv),
  binary("PowerPoint", "pptx pptm ppsx potx ppt pps dps odp", 2),
  binary("PDF", "pdf", 2),
  binary("a web archive", "mht mhtml", 3),
  {
    name: "HTML",
    extensions: ["html", "htm", "xhtml"],
    version: 3,
    isText: true,
    load: async () => (await import("./html.ts")).extractHtml,
  },
  { name: "CSV", extensions: ["csv", "tsv"], version: 1, isText: true, load: loadCsv },
  { name: "plain text", extensions: ["txt"], version: 2, isText: true, load: loadPlainText },
  unsupported("Pages and Numbers", "pages numbers", "Word or Excel"),
  unsupported("Visio", "vsd vsdx", "PDF"),
  unsupported("Mind map", "xmind mmap emmx", "Markdown"),
  unsupported("OFD, XPS and CAJ", "ofd xps caj", "PDF"),
  unsupported("E-book and help", "epub chm", "PDF or HTML"),
];

const CONTROL_CHARACTERS = /(?![\n\t])\p{Cc}/gu;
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
    const extractor = await format.load();
    const { markdown, warnings } = await interruptible(() => extractor(input));
    checkLimit("characters", markdown.length);
    return { markdown: markdown.replace(CONTROL_CHARACTERS, "").toWellFormed(), warnings };
  } catch (error) {
    if (error instanceof ExtractError) throw error;
    throw new ExtractError("broken", `it is damaged, and cannot be read as ${format.name} (${messageOf(error)}).`);
  }
}
