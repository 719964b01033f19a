/** What ranking takes from the documents that the builder wrote about this code. Raw ones may be about anything. */

import { KbError } from "../../../base/errors.ts";
import { type ListedFile, listedFiles } from "../../../documents/listed_files.ts";
import type { ParsedDocument } from "../../../documents/parse.ts";
import type { KbFiles } from "../../../files/kb_files.ts";
import { isDocumentPath, isSourcePath } from "../../../files/layout.ts";

export interface Explanation {
  name: string;
  chinese: string;
}

export interface RefinedDocument {
  /** Of the bytes that it was read from. */
  hash: string | undefined;
  domain: string;
  /** Its title and headings. */
  topics: string[];
  listedFiles: ListedFile[];
  explanations: Explanation[];
}

const NAME_IN_BRACKETS = /(\p{Script=Han}{2,10})\**\s?[(（]`?([A-Za-z]\w+)`?[)）]/gu;
const NAME_CELL = /^`?(?:\w+\.)*([A-Za-z]\w+)(?:\(\))?`?$/;
const CHINESE_CELL = /^\p{Script=Han}{2}[^,，:：(（]*/u;

/** By path, which is relative to the KB. A document in `earlier` is read again only if it has changed. */
export async function readRefinedDocuments(
  files: KbFiles,
  paths: readonly string[],
  earlier: ReadonlyMap<string, RefinedDocument>,
): Promise<Map<string, RefinedDocument>> {
  const documents = new Map<string, RefinedDocument>();
  const wanted = paths.filter((path) => !isSourcePath(path) && isDocumentPath(path));
  if (wanted.length === 0) return documents;
  // Loading the Markdown and YAML parsers takes longer than ranking a small KB.
  const { parseDocument } = await import("../../../documents/parse.ts");
  for (const path of wanted) {
    const kept = earlier.get(path);
    try {
      const isCurrent = kept?.hash !== undefined && kept.hash === files.manifest.get(path)?.hash;
      documents.set(path, isCurrent ? kept : digest(parseDocument(path, files.read(path).text), files));
    } catch (error) {
      // The document index warns of a file that cannot be read.
      if (!(error instanceof KbError)) throw error;
    }
  }
  return documents;
}

function digest(document: ParsedDocument, files: KbFiles): RefinedDocument {
  // Cloned, because a slice would keep the whole text alive.
  return structuredClone({
    hash: files.hashesRead?.get(document.path),
    domain: document.domain,
    topics: [...new Set([document.title, ...document.sections.flatMap(({ heading }) => heading.split(" > "))])],
    listedFiles: listedFiles(document),
    explanations: explainedNames(document),
  });
}

/** The names that a document explains: as `中文（name）`, or in one row of a table. */
function explainedNames({ lines }: ParsedDocument): Explanation[] {
  return lines.flatMap((line) => {
    if (!line.startsWith("|")) {
      return Array.from(line.matchAll(NAME_IN_BRACKETS), ([, chinese, name]) => ({ name: name!, chinese: chinese! }));
    }
    const cells = line.split("|").map((cell) => cell.trim());
    const [name] = cells.flatMap((cell) => NAME_CELL.exec(cell)?.[1] ?? []);
    const [chinese] = cells.flatMap((cell) => CHINESE_CELL.exec(cell)?.[0] ?? []);
    return name && chinese ? [{ name, chinese }] : [];
  });
}
