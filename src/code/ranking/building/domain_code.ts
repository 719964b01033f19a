/** Finds the code of each business domain, and what the domain's documents say that it is about. */

import { fullDomain, readDomains } from "../../../documents/domains.ts";
import type { KbFiles } from "../../../files/kb_files.ts";
import { sourcePathForms } from "../../../files/paths.ts";
import { splitIdentifier, stem } from "../../../text/tokens.ts";
import type { Structure } from "../../structure/structure.ts";
import type { RefinedDocument } from "./refined_documents.ts";

export interface DomainCode {
  path: string;
  englishKeys: string[];
  files: Set<number>;
  /** The titles and headings of its documents. */
  topics: Set<string>;
}

export function findDomainCode(files: KbFiles, documents: RefinedDocument[], structure: Structure): DomainCode[] {
  const domains = new Map<string, DomainCode>();
  const domainAt = (path: string, englishKeys: string[] = []): DomainCode => {
    if (!domains.has(path)) domains.set(path, { path, englishKeys, files: new Set(), topics: new Set() });
    return domains.get(path)!;
  };
  for (const { path, englishKeys } of readDomains(files).domains) domainAt(path, englishKeys);
  addFilesByKey([...domains.values()], structure);

  const known = [...domains.keys()];
  const guessed: { domain: DomainCode; file: number }[] = [];
  for (const document of documents.filter(({ domain }) => domain !== "")) {
    const domain = domainAt(fullDomain(document.domain, known));
    for (const topic of document.topics) domain.topics.add(topic);
    for (const { path, reliable } of document.listedFiles) {
      const file = Math.max(...sourcePathForms(path).map((form) => structure.fileNumber(form)));
      if (file >= 0 && reliable) domain.files.add(file);
      else if (file >= 0) guessed.push({ domain, file });
    }
  }
  for (const { domain, file } of guessed.filter(({ domain }) => domain.files.size === 0)) domain.files.add(file);
  return [...domains.values()];
}

/** A file belongs to a domain when one of the domain's keys stands as whole words in its path. */
function addFilesByKey(domains: DomainCode[], structure: Structure): void {
  const wordsOf = (text: string): string => ` ${splitIdentifier(text).map(stem).join(" ")} `;
  const keys = domains.flatMap((domain) => domain.englishKeys.map((key) => ({ domain, words: wordsOf(key) })));
  for (let file = 0; keys.length > 0 && file < structure.fileCount; file++) {
    const place = wordsOf(structure.filePath(file).replace(/^repos\/[^/]+\//, ""));
    for (const { domain, words } of keys) if (place.includes(words)) domain.files.add(file);
  }
}
