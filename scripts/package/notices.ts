/** The licences of the packages that went into a bundle, found from the path that the bundler writes above each module. */

import { existsSync, globSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { PRODUCT } from "../../src/base/product.ts";

/** Those that ask no more than a notice of a program under the MIT licence. */
const PERMITTED = new Set(
  "MIT MIT-0 ISC 0BSD BSD-2-Clause BSD-3-Clause Apache-2.0 BlueOak-1.0.0 CC0-1.0 Unlicense Zlib Python-2.0".split(" "),
);
const MODULE_PATH = /^ *\/\/ (.*\/npm\/.*)$/gm;
const NOTICE_FILES = ["{LICEN[CS]E,[Ll]icen[cs]e,NOTICE,COPYING,THIRD[-_]PARTY}*", "licenses/*"];

interface Package {
  name: string;
  version: string;
  license: string;
  /** The package's own folder, and those inside it that hold bundled files. */
  folders: Set<string>;
}

/** Takes an SPDX expression that has only ORs of ANDs. */
export function isPermitted(license: string): boolean {
  const choices = license.replace(/^\((.*)\)$/, "$1").split(" OR ");
  return choices.some((choice) => choice.split(" AND ").every((name) => PERMITTED.has(name)));
}

/** Deno's cache keeps a package in a folder named after its version. */
function packageFolders(file: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    folders.unshift(folder);
    if (/^\d+\.\d+\.\d+/.test(basename(folder)) && existsSync(join(folder, "package.json"))) return folders;
  }
  return [];
}

function packagesIn(code: string[], root: string): Package[] {
  const packages = new Map<string, Package>();
  const files = new Set(code.flatMap((text) => Array.from(text.matchAll(MODULE_PATH), ([, path]) => path!)));
  for (const folders of files.values().map((file) => packageFolders(resolve(root, file)))) {
    const [folder] = folders;
    if (!folder) continue;
    if (!packages.has(folder)) {
      const { name, version, license } = JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));
      packages.set(folder, { name, version, license: String(license?.type ?? license), folders: new Set() });
    }
    for (const inner of folders) packages.get(folder)!.folders.add(inner);
  }
  return [...packages.values()].sort((a, b) => a.name < b.name ? -1 : 1);
}

function noticeOf({ name, version, license, folders }: Package): string {
  if (!isPermitted(license)) throw new Error(`${name} is under ${license}, which ${PRODUCT} may not ship.`);
  const files = [...folders].flatMap((cwd) => globSync(NOTICE_FILES, { cwd }).sort().map((file) => join(cwd, file)));
  const texts = files.filter((file) => Deno.statSync(file).isFile).map((file) => Deno.readTextFileSync(file).trim());
  return [`${"=".repeat(78)}\n${name} ${version} (${license})`, ...new Set(texts)].join("\n\n");
}

/** `code` was bundled in `root`. Throws if a package's licence does not go with ours. */
export function notices(code: string[], root: string): string {
  const own = Deno.readTextFileSync(join(root, "LICENSE")).trim();
  const parts = [PRODUCT, own, "It includes these packages.", ...packagesIn(code, root).map(noticeOf)];
  return `${parts.join("\n\n").replaceAll("\r", "")}\n`;
}
