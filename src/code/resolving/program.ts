/** All outlines under one numbering, and the links found between their symbols so far. */

import { isProjectFile } from "../languages/table.ts";
import type { FileOutline, OutlineSymbol } from "../outline.ts";
import { ANY_RECEIVER, type Certainty, type Link, type Relation } from "../structure/columns.ts";

/** A symbol in its place in the program. */
export interface Declared {
  id: number;
  symbol: OutlineSymbol;
  file: SourceFile;
  /** Its own, or else its file's. */
  language: string;
  /** The symbol that its text stands in. */
  parent: Declared | undefined;
  /** What it is a member of: its parent, unless it has been adopted. */
  owner: Declared | undefined;
  /** By name. */
  members: Map<string, Declared[]> | undefined;
  /** A description that a framework knows, such as a menu's title. It stands in for the comment. */
  summary: string | undefined;
}

export interface SourceFile {
  outline: FileOutline;
  declared: Declared[];
  /** The folder of its repository, such as "repos/shop". */
  repository: string;
  /** The folder of its module or service: the nearest with a project file, or else the one that holds `src`. */
  project: string;
}

export class Program {
  readonly files: SourceFile[] = [];
  readonly declared: Declared[] = [];
  /** By the number of the symbol that they start at. They may repeat. */
  readonly links: (Link[] | undefined)[];
  readonly #byPath = new Map<string, SourceFile>();
  readonly #byLanguage: Map<string, SourceFile[]>;
  readonly #symbolsByLanguages = new Map<string, Declared[]>();

  /** Outlines are never changed, so a builder can keep them for the next build. */
  constructor(outlines: readonly FileOutline[]) {
    const projects = new Set(outlines.filter(({ path }) => isProjectFile(path)).map(({ path }) => folderOf(path)));
    for (const outline of outlines) {
      const repository = /^(repos\/)?[^/]*/.exec(outline.path)![0];
      const project = projectOf(outline.path, projects) ?? repository;
      const file: SourceFile = { outline, declared: [], repository, project };
      for (const symbol of outline.symbols) {
        const parent = symbol.parent < 0 ? undefined : file.declared[symbol.parent];
        const id = this.declared.length;
        const declared: Declared = {
          id,
          symbol,
          file,
          language: symbol.language ?? outline.language,
          parent,
          owner: parent,
          members: undefined,
          summary: undefined,
        };
        if (parent) addTo(parent.members ??= new Map(), symbol.name, declared);
        file.declared.push(declared);
        this.declared.push(declared);
      }
      this.files.push(file);
      this.#byPath.set(outline.path, file);
    }
    this.#byLanguage = Map.groupBy(this.files, ({ outline }) => outline.language);
    this.links = new Array(this.declared.length).fill(undefined);
  }

  fileAt(path: string): SourceFile | undefined {
    return this.#byPath.get(path);
  }

  filesIn(...languages: readonly string[]): SourceFile[] {
    return languages.flatMap((language) => this.#byLanguage.get(language) ?? []);
  }

  /** The symbols of the files in these languages. */
  symbolsIn(...languages: readonly string[]): Declared[] {
    return this.#symbolsByLanguages.getOrInsertComputed(
      languages.join(),
      () => this.filesIn(...languages).flatMap(({ declared }) => declared),
    ).slice();
  }

  /** Makes a symbol that stands elsewhere a member of `owner`, as a Go method is of its type. */
  adopt(owner: Declared, member: Declared): void {
    const siblings = member.owner?.members?.get(member.symbol.name);
    siblings?.splice(siblings.indexOf(member), 1);
    member.owner = owner;
    addTo(owner.members ??= new Map(), member.symbol.name, member);
  }

  link(
    from: Declared,
    to: Declared,
    relation: Relation,
    line: number,
    certainty: Certainty = "resolved",
    receiver = ANY_RECEIVER,
  ): void {
    if (from !== to) {
      (this.links[from.id] ??= []).push({ from: from.id, to: to.id, relation, certainty, line, receiver });
    }
  }

  /** The symbols that `from` is linked to by a relation. */
  targets(from: Declared, relation: Relation): Declared[] {
    return (this.links[from.id] ?? []).filter((link) => link.relation === relation).map(({ to }) => this.declared[to]!);
  }
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

function projectOf(path: string, projects: ReadonlySet<string>): string | undefined {
  for (let folder = folderOf(path); folder; folder = folderOf(folder)) if (projects.has(folder)) return folder;
  return /^repos\/.+?(?=\/src\/)/.exec(path)?.[0];
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function membersIn(owner: Declared): Declared[] {
  const members: Declared[] = [];
  for (const named of owner.members?.values() ?? []) for (const member of named) members.push(member);
  return members;
}

/** The innermost symbol around a line. */
export function symbolAt(file: SourceFile, line: number): Declared | undefined {
  return file.declared.findLast(({ symbol }) => symbol.startLine <= line && line <= symbol.endLine);
}

export function isTest({ file }: Declared): boolean {
  return file.outline.kind === "test";
}

export function isType({ symbol: { kind } }: Declared): boolean {
  return kind === "class" || kind === "interface" || kind === "enum";
}

export function isCallable({ symbol: { kind } }: Declared): boolean {
  return kind === "method" || kind === "function" || kind === "accessor";
}

export function isData({ symbol: { kind } }: Declared): boolean {
  return kind === "field" || kind === "constant" || kind === "variable";
}

/** Modules and repositories may repeat a name. Keeps the candidates whose folders share most with those of `file`. */
export function closestTo<Item extends { file: SourceFile }>(
  file: SourceFile,
  candidates: readonly Item[],
): readonly Item[] {
  if (candidates.length < 2) return candidates;
  const folders = file.outline.path.split("/");
  const shared = candidates.map((candidate) => {
    const differs = candidate.file.outline.path.split("/").findIndex((folder, depth) => folder !== folders[depth]);
    return differs < 0 ? folders.length : differs;
  });
  const most = shared.reduce((a, b) => Math.max(a, b));
  return candidates.filter((_, index) => shared[index] === most);
}
