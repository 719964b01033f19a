/** A system or a folder at a glance: its size, stack and modules. */

import { weakMemo } from "../../base/weak_memo.ts";
import type { Structure } from "../../code/structure/structure.ts";
import { codeItems, filesUnder } from "./lists.ts";
import { CODE_LISTS, type Item, type ListName } from "./items.ts";

export interface Module extends Item {
  files: number;
  counts: Partial<Record<ListName, number>>;
}

export interface Summary {
  /** Files of code outside tests, by language, the most first. */
  languages: Record<string, number>;
  frameworks: string[];
  counts: Partial<Record<ListName, number>>;
  modules: Module[];
}

/** Shared among the modules that have any, but each gets a few. */
const TOPICS = { each: 6, all: 48 };
const TOPIC_CHARS = 20;
/** A folder with more of the files than this is not a module of the system, but nearly the system. */
const DOMINANT_SHARE = 0.6;
const LEAST_MODULES = 3;
const MOST_SPLITS = 12;
const NOT_CODE = /^(|text|settings|sql)$/;

const wholeSystem = weakMemo((structure: Structure) => summaryOf(structure, ""));

/** `path` is a folder, or "" for all. Documents are not counted. */
export function summarise(structure: Structure, path: string): Summary {
  return path ? summaryOf(structure, path) : wholeSystem(structure);
}

function summaryOf(structure: Structure, path: string): Summary {
  const folder = path && `${path}/`;
  const lists = new Map<ListName, readonly Item[]>(
    CODE_LISTS.map((list) => [list, codeItems(list, structure, path)]),
  );
  const { first, end } = filesUnder(structure, path);
  const files = Array.from({ length: end - first }, (_, index) => first + index).filter((file) =>
    structure.fileKind(file) !== "test"
  );
  const parsed = files.filter((file) => !NOT_CODE.test(structure.language(file)));
  const code = parsed.length > 0 ? parsed : files;
  const byLanguage = [...Map.groupBy(code, (file) => structure.language(file))].sort(([, a], [, b]) =>
    b.length - a.length
  );
  const groups = modulesOf(structure, folder, code);
  const moduleOf = new Map(
    [...groups].flatMap(([path, inside]) => inside.map((file) => [structure.filePath(file), path])),
  );
  const byModule = new Map(
    [...lists].map(([list, items]) => [list, Map.groupBy(items, ({ path }) => moduleOf.get(path))]),
  );
  const topicCount = Math.max(
    TOPICS.each,
    Math.floor(TOPICS.all / Math.max(1, byModule.get("endpoints")!.size, byModule.get("pages")!.size) / 2),
  );
  const modules = [...groups].map(([path, { length }]): Module => {
    const own = new Map([...byModule].map(([list, grouped]) => [list, grouped.get(path) ?? []]));
    return {
      kind: "module",
      name: path.slice(path.lastIndexOf("/") + 1),
      summary: topicsOf(structure, own).slice(0, topicCount).join(", "),
      path,
      line: 1,
      files: length,
      counts: countsOf(own),
    };
  });
  return {
    languages: Object.fromEntries(byLanguage.map(([name, { length }]) => [name, length])),
    frameworks: structure.frameworksIn(new Set(files.map((file) => structure.project(file)))),
    counts: countsOf(lists),
    modules: modules.sort((a, b) => b.files - a.files),
  };
}

export function countsOf(lists: Map<ListName, readonly Item[]>): Summary["counts"] {
  return Object.fromEntries(
    [...lists].filter(([, { length }]) => length > 0).map(([list, { length }]) => [list, length]),
  );
}

/** The projects below a folder. Where those are few, the largest is split into its folders. */
function modulesOf(structure: Structure, folder: string, files: number[]): Map<string, number[]> {
  const root = folder.slice(0, -1);
  const groups = Map.groupBy(files, (file) => {
    const project = structure.project(file);
    return project.length > root.length ? project : root;
  });
  for (let splits = 0; splits < MOST_SPLITS; splits++) {
    const [largest, inside = []] = [...groups].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    if (largest === undefined || (groups.size >= LEAST_MODULES && inside.length <= files.length * DOMINANT_SHARE)) {
      break;
    }
    const childOf = (file: number): string => {
      const path = structure.filePath(file);
      const end = path.indexOf("/", largest.length + 1);
      return end < 0 ? largest : path.slice(0, end);
    };
    const children = Map.groupBy(inside, childOf);
    if (children.size === 1 && children.has(largest)) break;
    groups.delete(largest);
    for (const [child, own] of children) groups.set(child, own);
  }
  return groups;
}

/** What a module is about, in the words of its largest controllers, or else of its pages and tables. */
function topicsOf(structure: Structure, lists: Map<ListName, readonly Item[]>): string[] {
  const controllers = [...Map.groupBy(lists.get("endpoints") ?? [], ({ path }) => path)].sort(([, a], [, b]) =>
    b.length - a.length
  )
    .map(([path, [first]]) => {
      const owner = structure.parentOf(structure.symbolAt(structure.fileNumber(path), first!.line));
      return owner < 0 ? "" : structure.summaryOf(owner) || structure.nameOf(owner);
    });
  const others = (["pages", "tables"] as const).flatMap((list) => lists.get(list) ?? []).map(({ summary }) => summary);
  // "管理后台 - 订单" says the same before its dash as all its neighbours.
  const topics = [...controllers, ...others].map((topic) =>
    topic.split(/\s[-–]\s/).at(-1)!.replace(/\s*(Controller|DO)$/, "").trim()
  );
  return [...new Set(topics.filter((topic) => topic && topic.length <= TOPIC_CHARS))];
}
