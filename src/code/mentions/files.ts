/** Judges `repo/src/main/java/com/shop/Order.java`, any end of such a path, and a bare file name. */

import { weakMemo } from "../../base/weak_memo.ts";
import { baseName, similarPaths } from "../../files/paths.ts";
import { isOutlined } from "../languages/table.ts";
import { judgeSymbol } from "./symbols.ts";
import { type CheckedCode, FOREIGN, PRESENT, type Verdict } from "./verdict.ts";

/** Folders that every project has, and that therefore tie a path to none. */
const COMMON_FOLDERS = /^(src|main|test|java|resources|com|org|cn|app|lib|conf|config|docs?|static|public|js|\.+)$/;
const BUILD_OUTPUT = /(^|\/)(target|dist|build|node_modules)\//;

interface SourceTree {
  paths: string[];
  byName: Map<string, string[]>;
  /** Each with a slash at both ends. */
  folders: string[];
  repositories: Set<string>;
}

const treeOf = weakMemo((all: readonly string[]): SourceTree => {
  const paths = all.filter((path) => !path.startsWith("docs/"));
  return {
    paths,
    byName: Map.groupBy(paths, (path) => baseName(path).toLowerCase()),
    folders: [...new Set(paths.map((path) => `/${path.slice(0, path.lastIndexOf("/") + 1)}`))],
    repositories: new Set(paths.flatMap((path) => /^repos\/([^/]+)\//.exec(path)?.[1] ?? [])),
  };
});

export function judgeFile(checked: CheckedCode, mention: string): Verdict {
  const { paths, byName, folders, repositories } = treeOf(checked.source.paths);
  const path = mention.replace(/^(\.{1,2}\/)*(source\/)?(repos\/)?/, "");
  const name = baseName(path);
  const written = path.split("/").slice(0, -1).filter((folder) => folder !== "...");
  // Writers skip folders, with or without "...".
  if (byName.get(name.toLowerCase())?.some((found) => hasInOrder(found, written))) return PRESENT;
  if (BUILD_OUTPUT.test(path) || !isOutlined(path)) return FOREIGN;

  const suggest = (): string[] => similarPaths(path, paths).slice(0, 3);
  if (repositories.has(written[0] ?? "")) return { status: "missing", confidence: "sure", suggest };
  const ownFolders = written.filter((folder) => !COMMON_FOLDERS.test(folder)).length;
  if (ownFolders > 0) {
    const isInOwnFolder = folders.some((folder) => folder.endsWith(`/${written.join("/")}/`));
    return isInOwnFolder ? { status: "missing", confidence: ownFolders > 2 ? "sure" : "likely", suggest } : FOREIGN;
  }
  // With no folder to go by, it is as much the project's as the class that it is named after.
  const className = /^([A-Z]\w+)\.(?:java|xml)$/.exec(name)?.[1];
  const verdict = className === undefined ? FOREIGN : judgeSymbol(checked, className);
  return verdict.status === "missing" ? { ...verdict, suggest } : FOREIGN;
}

function hasInOrder(path: string, folders: string[]): boolean {
  const own = path.toLowerCase().split("/");
  let next = 0;
  return folders.every((folder) => (next = own.indexOf(folder.toLowerCase(), next) + 1) > 0);
}
