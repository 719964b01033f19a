/** Reads a KB's files for the indexes and the tools: refuses hidden and outside paths, decodes, and masks secrets. */

import { sep } from "node:path";
import { KbError, messageOf, quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { formatOf } from "../extractors/table.ts";
import { formatBytes } from "../text/format.ts";
import { ConvertedDocuments } from "./converted.ts";
import { decode, decodeAsAdvised, HEAD_BYTES, isBinary, unescapeProperties } from "./decode.ts";
import { type Gap, GapError } from "./gaps.ts";
import { Repositories } from "./git/repositories.ts";
import { hiddenPaths, pathMatcher } from "./hidden.ts";
import { GRAPH_PATH, isDocumentPath, isRefinedPath, isSourcePath } from "./layout.ts";
import { hashOf, type Manifest, stampOf, UNREAD } from "./manifest.ts";
import { maskGarbled, maskSecrets } from "./masking.ts";
import type { FileRole } from "./roles.ts";
import { type Layout, pathInKb, pathOnDisk, rootOf } from "./roots.ts";
import type { FileRules } from "./rules.ts";

export interface KbSettings extends FileRules {
  layout: Layout;
}

export interface FileText {
  /** Masked, with "\n" line ends and no byte order mark. Empty for a binary file. */
  text: string;
  binary: boolean;
  /** The size on disk. */
  bytes: number;
  /** For an index: `text` in UTF-8, where the file holds just that. */
  utf8?: Uint8Array;
  /** What is wrong with the text, or missing from it. */
  gap?: Gap;
}

/** The document as it is now has not been through a converter yet. */
export class NotConverted extends GapError {
  constructor(path: string) {
    super(conversionPending(path));
  }
}

export function conversionPending(path: string): Gap {
  return { path, cause: "pending", message: `${path} is still being converted.` };
}

const MB = 1024 * 1024;
const MEDIA_NAME = /\.(png|jpe?g|gif|webp|ico|bmp|mp[34]|wav|woff2?|ttf|eot|jar|zip|gz)$/i;
/** What a server with the default flags writes, in this run or an earlier one. */
const SERVER_FILE = /(^|\/)(\.ewankb|\.ewan-kb-server\.log(\.\d+)?)(\/|$)/;

export class KbFiles {
  readonly settings: KbSettings;
  readonly converted: ConvertedDocuments;
  readonly repositories = new Repositories();
  /** The files as the last scan saw them. */
  manifest: Manifest;
  /** Where set, gets the hash of each file that is read, which may be newer than the manifest's. */
  hashesRead: Map<string, string> | undefined;
  readonly #isHidden: (path: string) => boolean;
  readonly #encodings: { matches: (path: string) => boolean; label: string }[];

  constructor(settings: KbSettings, manifest: Manifest = new Map(), converted = new ConvertedDocuments()) {
    this.settings = settings;
    this.manifest = manifest;
    this.converted = converted;
    this.#isHidden = hiddenPaths(settings.exclude);
    this.#encodings = Object.entries(settings.encoding).map(([glob, label]) => ({
      matches: pathMatcher([glob]),
      label,
    }));
  }

  /** A reader of the same files that notes what it reads. */
  recording(manifest: Manifest): KbFiles & { hashesRead: Map<string, string> } {
    return Object.assign(new KbFiles(this.settings, manifest, this.converted), { hashesRead: new Map() });
  }

  /** Whether no tool may list, search or read a path. */
  isHidden(path: string): boolean {
    if (this.#isHidden(path) || SERVER_FILE.test(path)) return true;
    // A log's older copies, and a file being replaced, add a suffix to its name.
    return this.settings.layout.ownFiles.some((own) =>
      path.startsWith(own) && /^([./]|$)/.test(path.slice(own.length))
    );
  }

  roleOf(path: string): FileRole | undefined {
    return this.manifest.get(path)?.role;
  }

  /** False for a file whose content no index takes, so that it need not be read to notice a change. */
  isIndexable(path: string, size: number): boolean {
    const limit = formatOf(path) ? this.#documentLimit : this.settings.maxFileBytes;
    return path === GRAPH_PATH || (size <= limit && !MEDIA_NAME.test(path));
  }

  get #documentLimit(): number {
    return Math.max(LIMITS.documentBytes, this.settings.maxFileBytes);
  }

  /** The label that the settings give. */
  encodingOf(path: string): string | undefined {
    return this.#encodings.find(({ matches }) => matches(path))?.label;
  }

  /** The real location of a KB-relative path, once it is known to stay inside its own part of the KB. */
  locate(path: string): string {
    const refused = (why = "is not served"): KbError =>
      new KbError("PATH_REFUSED", `Path refused: ${quote(path)} ${why}.`);
    const notFound = (): KbError => new KbError("FILE_NOT_FOUND", `File not found: ${quote(path)}.`);
    if (this.isHidden(path) || path.includes("\0") || path.split("/").includes("..")) throw refused();
    const { layout } = this.settings;
    const root = rootOf(layout, path);
    if (!root) throw notFound();
    const direct = pathOnDisk(root, path);
    let real: string;
    try {
      real = Deno.realPathSync(direct);
    } catch (error) {
      throw error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory
        ? notFound()
        : refused();
    }
    const target = real === direct && layout.roots.length === 1 ? path : pathInKb(layout, real);
    if (target === undefined || (target !== path && (!isSamePart(path, target) || this.isHidden(target)))) {
      throw refused();
    }
    if (this.#isIgnored(target)) throw refused('is ignored by git. "gitignore": false in the registry entry serves it');
    return real;
  }

  /** In the KB's own layout, an ignored file is left out of the indexes but can be read. */
  #isIgnored(path: string): boolean {
    const root = rootOf(this.settings.layout, path)!;
    if (!this.settings.gitignore || root.at === "" || path === root.at || this.manifest.has(path)) return false;
    return this.repositories.ignores(root, path.slice(root.at.length + 1).split("/"));
  }

  /** A file as the indexes hold it, from the disk as it is now. Throws a KbError that names the path. */
  read(path: string): FileText {
    return this.#isOfficeDocument(path) ? this.#readConverted(path) : this.#readText(path, /\.properties$/i.test(path));
  }

  /** The same, but with `\uXXXX` in a properties file left as it is written. */
  readAsWritten(path: string): FileText {
    return this.#isOfficeDocument(path) ? this.#readConverted(path) : this.#readText(path, false);
  }

  /** A document's Markdown. Unlike `read`, this also converts HTML, CSV and plain text. */
  readDocument(path: string): FileText {
    return formatOf(path) ? this.#readConverted(path) : this.#readText(path, false);
  }

  /** Judged by its first bytes. False for an office file, and for one that cannot be read. */
  opensAsText(path: string): boolean {
    try {
      return !this.#isOfficeDocument(path) &&
        !isBinary(readHead(this.#stat(path).real), this.encodingOf(path) ?? "utf-8");
    } catch {
      return false;
    }
  }

  /** A document's bytes, for its converter. */
  readBytes(path: string): Uint8Array {
    const { real, size } = this.#stat(path);
    if (size > this.#documentLimit) throw tooLarge(path, size, this.#documentLimit);
    return this.#load(path, real);
  }

  /** The text with its secrets masked, unless the settings turn that off. `likely` is what a garbled text should be. */
  mask(text: string, path: string, likely?: string): string {
    if (!this.settings.maskSecrets) return text;
    return likely === undefined ? maskSecrets(text, path) : maskGarbled(text, likely, path);
  }

  #isOfficeDocument(path: string): boolean {
    return formatOf(path)?.isText === false && (this.roleOf(path) ?? "document") === "document";
  }

  #readText(path: string, unescapes: boolean): FileText {
    const { real, size } = this.#stat(path);
    const label = this.encodingOf(path) ?? "utf-8";
    const binary = { text: "", binary: true, bytes: size };
    // Reading these only to find that they are binary would take a tenth of a source build.
    if (MEDIA_NAME.test(path)) return binary;
    if (size > this.settings.maxFileBytes) {
      if (isBinary(attempt(path, () => readHead(real)), label)) return binary;
      throw tooLarge(path, size, this.settings.maxFileBytes);
    }
    const bytes = this.#load(path, real);
    const { text, gap, isVerbatim } = decode(path, bytes, label);
    if (text === undefined) return { ...binary, gap };
    // Masking goes by the real name, which a link could otherwise disguise.
    const name = real.replaceAll(sep, "/");
    const masked = this.mask(unescapes ? unescapeProperties(text) : text, name, decodeAsAdvised(bytes, gap));
    const file = { text: masked, binary: false, bytes: size, gap };
    return this.hashesRead && isVerbatim && masked === text ? { ...file, utf8: bytes } : file;
  }

  #readConverted(path: string): FileText {
    const { size, stamp } = this.#stat(path);
    const known = this.manifest.get(path);
    // An index takes the version that was converted for it. A tool wants the one on disk.
    const hash = known && (this.hashesRead || known.stamp === stamp) ? known.hash : hashOf(this.readBytes(path));
    const conversion = this.converted.get(path, hash);
    if (!conversion) {
      this.hashesRead?.set(path, UNREAD);
      throw new NotConverted(path);
    }
    if (conversion.text === undefined) throw new GapError(conversion.gap!);
    return { text: conversion.text, binary: false, bytes: size, gap: conversion.gap };
  }

  #stat(path: string): { real: string; size: number; stamp: string } {
    try {
      const scanned = this.hashesRead && this.#asScanned(path);
      if (scanned) return scanned;
      const real = this.locate(path);
      const info = attempt(path, () => Deno.statSync(real));
      if (!info.isFile) throw new KbError("PATH_REFUSED", `Not a file: ${quote(path)}. list_source shows folders.`);
      return { real, size: info.size, stamp: stampOf(info) };
    } catch (error) {
      this.hashesRead?.set(path, UNREAD);
      throw error;
    }
  }

  /**
   * A plain file with the size and times that the scan saw is the one that the scan let in. That saves resolving every
   * folder above it, which takes twice as long as reading it.
   */
  #asScanned(path: string): { real: string; size: number; stamp: string } | undefined {
    const stamp = this.manifest.get(path)?.stamp;
    const root = rootOf(this.settings.layout, path);
    // The graph's folder is not scanned, and may be a link.
    if (!stamp || !root || path === GRAPH_PATH || this.isHidden(path)) return;
    const real = pathOnDisk(root, path);
    try {
      const info = Deno.lstatSync(real);
      if (info.isFile && stampOf(info) === stamp) return { real, size: info.size, stamp };
    } catch {
      // `locate` says why.
    }
  }

  #load(path: string, real: string): Uint8Array {
    this.hashesRead?.set(path, UNREAD);
    const bytes = attempt(path, () => Deno.readFileSync(real));
    this.hashesRead?.set(path, hashOf(bytes));
    return bytes;
  }
}

function isSamePart(path: string, target: string): boolean {
  if (isSourcePath(path)) return isSourcePath(target);
  return !isRefinedPath(path) || isDocumentPath(target) || (isRefinedPath(target) && formatOf(target) !== undefined);
}

function tooLarge(path: string, size: number, limit: number): GapError {
  const message = `${path} is too large to serve (${formatBytes(size)}; the limit is ${formatBytes(limit)}).`;
  const mend = size <= LIMITS.mostFileBytes && { max_file_mb: Math.ceil(size / MB) };
  return new GapError({ path, cause: "too_large", message, ...mend });
}

function readHead(real: string): Uint8Array {
  using file = Deno.openSync(real);
  const head = new Uint8Array(HEAD_BYTES);
  return head.subarray(0, file.readSync(head) ?? 0);
}

/** The system's own message ends with the real path, which callers are not told. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/: \w+ '.*$/s, "");
}

function attempt<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const code = error instanceof Deno.errors.NotFound ? "FILE_NOT_FOUND" : "PATH_REFUSED";
    throw new KbError(code, `Cannot read ${quote(path)}: ${causeOf(error)}.`);
  }
}
