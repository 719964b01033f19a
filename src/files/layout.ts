/** What each path of a knowledge base is. All paths here are relative to the KB, wherever its folders lie. */

export const SOURCE_PREFIX = "source/";
export const REPOS_PREFIX = "source/repos/";
export const DOCS_PREFIX = "source/docs/";
export const GRAPH_PATH = "graph/graph.json";
export const DOMAINS_PATH = "domains/_meta/domains.json";
export const GLOSSARY_PATH = "glossary.txt";
export const SCANNED_FOLDERS = ["source", "domains", "knowledgeBase"];

/** Documents that are read as they are written. */
export const MARKUP_NAME = /\.(md|markdown|mdx|rst|adoc)$/i;

export function isSourcePath(path: string): boolean {
  return path.startsWith(SOURCE_PREFIX);
}

/** In the folders of documents that the Python builder wrote, and not among its own state. */
export function isRefinedPath(path: string): boolean {
  return /^(domains|knowledgeBase)\//.test(path) && !/\/_(meta|state)\//.test(path);
}

/** Markdown that is a document by its path alone. The scan finds the others: see `roles.ts`. */
export function isDocumentPath(path: string): boolean {
  return MARKUP_NAME.test(path) && (path.startsWith(DOCS_PREFIX) || isRefinedPath(path));
}
