/** Where a link or a name in a document leads. Nothing but web, mail and console addresses comes out. */

import { DOCS_PREFIX, isDocumentPath, SCANNED_FOLDERS, SOURCE_PREFIX } from "../../src/files/layout.ts";
import { documentHref, flowHref, folderHref, type Params, searchHref, sourceHref } from "../core/route.ts";

export interface Origin {
  kb: string;
  /** The document's own path, which relative links start from. */
  path: string;
}

const KB_ROOT = "https://kb.invalid/";
const KB_PLACE = /^(source\/(repos|docs)|domains|knowledgeBase)\//;
const REPOSITORY = /^source\/repos\/[^/]+\//;
const LINES = /^L(\d+)(?:C\d+)?(?:-L?(\d+))?/;
const FILE_PATH = /^[^\s/\\*:{<.~$@][^\s*:{<]*[/\\][^\s*:{</\\]+\.[a-z]\w{0,9}(?::(\d+)(?:-(\d+))?)?$/i;
const ENDPOINT = /^(?:GET|POST|PUT|PATCH|DELETE) +(\/\S*)$/;
/** camelCase, PascalCase of two words or more, or snake_case, and then perhaps a member. */
const NAME = /^((?=\w*(?:[a-z][A-Z]|\w_\w))[A-Za-z]\w*)(?:[.#]([a-z]\w*))?(?:\(.*\))?$/;

export function isExternal(href: string): boolean {
  return !href.startsWith("#");
}

/** The KB's path that an address names, which for a folder may end in a slash, and its anchor. */
export function resolve(href: string, from: string): { path: string; anchor: string } | undefined {
  try {
    const url = new URL(href, KB_ROOT + from.split("/").map(encodeURIComponent).join("/"));
    if (!url.href.startsWith(KB_ROOT)) return undefined;
    const [path, anchor] = [decodeURIComponent(url.pathname.slice(1)), decodeURIComponent(url.hash.slice(1))];
    // As on GitHub, a leading slash is the root of the document's repository.
    const isFromRoot = /^[/\\]/.test(href) && !KB_PLACE.test(path);
    return { path: isFromRoot ? (REPOSITORY.exec(from)?.[0] ?? DOCS_PREFIX) + path : path, anchor };
  } catch {
    return undefined;
  }
}

export function linkTarget(href: string, { kb, path: from }: Origin): string | undefined {
  if (/^(https?:\/\/|mailto:)/i.test(href)) return href;
  const { path = "", anchor = "" } = resolve(href, from) ?? {};
  if (!SCANNED_FOLDERS.includes(path.split("/")[0]!)) return undefined;
  const isFolder = path.endsWith("/") || !(path.startsWith(SOURCE_PREFIX) || /\.[a-z]\w*$/i.test(path));
  if (isFolder) return folderHref(kb, path.replace(/\/$/, ""));
  const [, line, end] = LINES.exec(anchor) ?? [];
  return fileHref(kb, path, line ? { line, end } : { heading: anchor });
}

/** For a path relative to the KB. */
export function fileHref(kb: string, path: string, more?: Params): string {
  return isDocumentPath(path) || !path.startsWith(SOURCE_PREFIX)
    ? documentHref(kb, path, more)
    : sourceHref(kb, path.slice(SOURCE_PREFIX.length), more);
}

/** For text in backticks: a file opens, an endpoint or a method is traced, and another name is searched for. */
export function mentionTarget(text: string, kb: string): string | undefined {
  const file = FILE_PATH.exec(text);
  if (file) {
    const path = text.replace(/:[\d-]+$/, "");
    return (isDocumentPath(path) ? documentHref : sourceHref)(kb, path, { line: file[1], end: file[2] });
  }
  if (ENDPOINT.test(text)) return flowHref(kb, text);
  const [, name, member] = NAME.exec(text) ?? [];
  if (!name) return undefined;
  const isMethod = member && /^[A-Z]/.test(name) && !/^(java|xml|vue|[jt]sx?)$/.test(member);
  return isMethod ? flowHref(kb, `${name}.${member}`) : searchHref(kb, name);
}

/** A heading's anchor, as GitHub makes it. */
export function slugOf(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-");
}
