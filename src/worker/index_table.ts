/** The four indexes of a KB: which files each reads, and how it is opened. */

import type { Pace } from "../base/pace.ts";
import { isOutlined } from "../code/languages/table.ts";
import { formatOf } from "../extractors/table.ts";
import {
  DOCS_PREFIX,
  DOMAINS_PATH,
  GLOSSARY_PATH,
  GRAPH_PATH,
  isDocumentPath,
  isSourcePath,
  SOURCE_PREFIX,
} from "../files/layout.ts";
import type { FileRole } from "../files/roles.ts";
import type { Indexes, IndexName } from "../tools/tool.ts";

interface IndexKind<Opened> {
  reads(path: string, role: FileRole): boolean;
  /** Whether it takes a document's Markdown from a converter. */
  converts?(path: string): boolean;
  open(snapshot: never, pace: Pace): Promise<Opened>;
}

// Builds start in this order: source search should work first, and the code takes longest.
export const INDEX_KINDS: { [Name in IndexName]: IndexKind<Indexes[Name]> } = {
  source: {
    reads: isSourcePath,
    converts: (path) => formatOf(path)?.isText === false,
    open: async (snapshot) => (await import("../source/source_index.ts")).SourceIndex.open(snapshot),
  },
  code: {
    // The builder's own documents about the code help to rank it.
    reads: (path, role) =>
      isSourcePath(path)
        ? role !== "vendored" && !path.startsWith(DOCS_PREFIX) && isOutlined(path.slice(SOURCE_PREFIX.length))
        : isDocumentPath(path) || path === DOMAINS_PATH || path === GLOSSARY_PATH,
    open: async (snapshot, pace) => (await import("../code/code_index.ts")).CodeIndex.open(snapshot, pace),
  },
  documents: {
    reads: (path, role) => role === "document" || path === DOMAINS_PATH,
    converts: (path) => formatOf(path) !== undefined,
    open: async (snapshot, pace) => (await import("../documents/document_index.ts")).DocumentIndex.open(snapshot, pace),
  },
  graph: {
    reads: (path) => path === GRAPH_PATH,
    open: async (snapshot) => new (await import("../graph/graph_index.ts")).GraphIndex(snapshot),
  },
};

export const INDEX_NAMES = Object.keys(INDEX_KINDS) as IndexName[];
