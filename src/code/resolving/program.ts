/** All outlines under one numbering, and the links found between their symbols so far. */

import { isProjectFile } from "../languages/table.ts";
import type { FileOutline, OutlineSymbol, SymbolKind } from "../outline.ts";
import { ANY_RECEIVER, type Certainty, linkKind, type Relation } from "../structure/columns.ts";
import { Links } from "./links.ts";
import { type Side, sideOf } from "./sides.ts";
import type { Type } from "./types.ts";

/** A symbol in its place in the program. */
export class Declared {
  readonly id: number;
  readonly symbol: OutlineSymbol;
  /** The symbol's, at hand for the scans that want nothing else of it. */
  readonly kind: SymbolKind;
  readonly file: SourceFile;
  /** Its own, or else its file's. */
  readonly language: string;
  readonly side: Side;
  /** The symbol that its text stands in. */
  readonly parent: Declared | undefined;
  /** What it is a member of: its parent, unless it has been adopted. */
  owner: Declared | undefined;
  /** A description that a framework knows, such as a menu's title. It stands in for the comment. */
  summary: string | undefined;
  /** Kept by `ownType`, which is asked for it at nearly every use. */
  ownType: Type | undefined;
  /** The children, until somebody asks for them by name. */
  #members: Declared[] | Map<string, Declared[]> | undefined;

  constructor(id: number, symbol: OutlineSymbol, file: SourceFile, sideOfFile: Side) {
    this.id = id;
    this.symbol = symbol;
    this.kind = symbol.kind;
    this.file = file;
    this.language = symbol.language ?? file.outline.language;
    this.side = symbol.language ? sideOf(symbol.language) : sideOfFile;
    this.owner = this.parent = symbol.parent < 0 ? undefined : file.declared[symbol.parent];
    if (this.parent) ((this.parent.#members ??= []) as Declared[]).push(this);
  }

  /** By name. */
  get members(): Map<string, Declared[]> | undefined {
    if (!Array.isArray(this.#members)) return this.#members;
    const byName = new Map<string, Declared[]>();
    for (const child of this.#members) addTo(byName, child.symbol.name, child);
    return this.#members = byName;
  }

  set members(byName: Map<string, Declared[]> | undefined) {
    this.#members = byName;
  }
}

export interface SourceFile {
  /** Its place among the program's files. */
  number: number;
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
  readonly links: Links;
  readonly #byPath = new Map<string, SourceFile>();
  readonly #byLanguage: Map<string, SourceFile[]>;
  readonly #symbolsByLanguages = new Map<string, Declared[]>();
  readonly #typesByLanguages = new Map<string, Declared[]>();

  /** Outlines are never changed, so a builder can keep them for the next build. */
  constructor(outlines: readonly FileOutline[]) {
    const places = new Places(outlines);
    for (const outline of outlines) {
      const { repository, project } = places.of(outline.path);
      const file: SourceFile = { number: this.files.length, outline, declared: [], repository, project };
      const side = sideOf(outline.language);
      for (const symbol of outline.symbols) {
        const declared = new Declared(this.declared.length, symbol, file, side);
        file.declared.push(declared);
        this.declared.push(declared);
      }
      this.files.push(file);
      this.#byPath.set(outline.path, file);
    }
    this.#byLanguage = Map.groupBy(this.files, ({ outline }) => outline.language);
    this.links = new Links(this.declared.length);
  }

  fileAt(path: string): SourceFile | undefined {
    return this.#byPath.get(path);
  }

  hasFilesIn(...languages: readonly string[]): boolean {
    return languages.some((language) => this.#byLanguage.has(language));
  }

  filesIn(...languages: readonly string[]): SourceFile[] {
    return ([] as SourceFile[]).concat(...languages.map((language) => this.#byLanguage.get(language) ?? []));
  }

  /** The symbols of the files in these languages. */
  symbolsIn(...languages: readonly string[]): readonly Declared[] {
    const present = languages.filter((language) => this.#byLanguage.has(language));
    return this.#symbolsByLanguages.getOrInsertComputed(present.join(), () => {
      const symbols: Declared[] = [];
      for (const file of this.filesIn(...present)) for (const declared of file.declared) symbols.push(declared);
      return symbols;
    });
  }

  /** The classes, interfaces and enums among those. */
  typesIn(...languages: readonly string[]): readonly Declared[] {
    return this.#typesByLanguages.getOrInsertComputed(
      languages.filter((language) => this.#byLanguage.has(language)).join(),
      () => this.symbolsIn(...languages).filter(isType),
    );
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
    if (from !== to) this.links.add(from.id, to.id, linkKind(relation, certainty), line, receiver);
  }

  /** The symbols that `from` is linked to by a relation. */
  targets(from: Declared, relation: Relation): Declared[] {
    return this.links.targets(from.id, relation).map((to) => this.declared[to]!);
  }
}

/** Tells each file's repository and project. Files come in the order of their paths, so most share the last one's. */
class Places {
  readonly #projects: ReadonlySet<string>;
  #last = { folder: "", repository: "", project: "" };

  constructor(outlines: readonly FileOutline[]) {
    this.#projects = new Set(outlines.filter(({ path }) => isProjectFile(path)).map(({ path }) => folderOf(path)));
  }

  of(path: string): { folder: string; repository: string; project: string } {
    const last = this.#last;
    const folder = folderOf(path);
    // A file at the top is its own repository.
    if (folder === last.folder && folder.includes("/")) return last;
    const repository = /^(repos\/)?[^/]*/.exec(path)![0];
    const project = this.#projectAround(folder) ?? /^repos\/.+?(?=\/src\/)/.exec(path)?.[0] ?? repository;
    // One string for many files is hashed once, and compared by its address.
    return this.#last = {
      folder,
      repository: repository === last.repository ? last.repository : repository,
      project: project === last.project ? last.project : project,
    };
  }

  #projectAround(start: string): string | undefined {
    for (let folder = start; folder; folder = folderOf(folder)) if (this.#projects.has(folder)) return folder;
  }
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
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

export function isType({ kind }: Declared): boolean {
  return kind === "class" || kind === "interface" || kind === "enum";
}

export function isCallable({ kind }: Declared): boolean {
  return kind === "method" || kind === "function" || kind === "accessor";
}

export function isData({ kind }: Declared): boolean {
  return kind === "field" || kind === "constant" || kind === "variable";
}

/** Modules and repositories may repeat a name. Keeps the candidates whose folders share most with those of `file`. */
export function closestTo<Item extends { file: SourceFile }>(
  file: SourceFile,
  candidates: readonly Item[],
): readonly Item[] {
  if (candidates.length < 2) return candidates;
  const shared = candidates.map((candidate) => sharedFolders(file.outline.path, candidate.file.outline.path));
  const most = shared.reduce((a, b) => Math.max(a, b));
  return candidates.filter((_, index) => shared[index] === most);
}

/** How many parts two paths start with alike. */
function sharedFolders(one: string, other: string): number {
  let count = 0;
  for (let at = 0; at < one.length && one[at] === other[at]; at++) if (one[at] === "/") count++;
  return one === other ? count + 1 : count;
}
