/**
 * Answers questions about symbols and their links. Files are numbered in the order of their paths, and symbols
 * file by file: `outlines[file].symbols[index]` has the number `symbolRange(file).start + index`.
 */

import type { FileKind } from "../../source/file_kind.ts";
import type { ChannelName } from "../facts/fact.ts";
import { SYMBOL_KINDS, type SymbolKind } from "../outline.ts";
import {
  type Certainty,
  certaintyOf,
  choiceAt,
  type Link,
  type Relation,
  relationOf,
  type Route,
  stringAt,
  type StructureColumns,
} from "./columns.ts";
import { Facts, type StoredFact } from "./facts.ts";
import { mentionState, symbolsWithOpenUse } from "./mentions.ts";
import { namesHolding, pathsEndingWith, symbolsCalled, symbolsNamed } from "./names.ts";
import { RouteTable } from "./route_table.ts";

export interface CodeSymbol {
  id: number;
  kind: SymbolKind;
  name: string;
  /** With its owners, without the package: "OrderService.cancel". */
  qualifiedName: string;
  /** Relative to source/. */
  path: string;
  parent: number;
  startLine: number;
  line: number;
  endLine: number;
  signature: string;
  /** The first line of its comment or API annotation. */
  summary: string;
}

/** The relations along which control passes from one symbol to another. */
export const CALL_RELATIONS: readonly Relation[] = ["calls", "creates", "requests", "invokes", "notifies"];

const PLUMBING_FIELD = /^(log|logger|serialVersionUID)$/i;
const TRIGGER_CHANNELS: readonly ChannelName[] = ["schedule", "message", "hook"];
const OVERRIDES: readonly Relation[] = ["overrides"];

function asRoute({ method, key, baseLength, symbol }: StoredFact): Route {
  return { method, path: key, baseLength, symbol };
}

export class Structure {
  readonly facts: Facts;
  readonly #columns: StructureColumns;
  /** A path is often a key, and a string that is kept is hashed only once. */
  #paths: (string | undefined)[] | undefined;
  #fileNumbers: Map<string, number> | undefined;
  #routes: Route[] | undefined;
  #routeTable: RouteTable<Route> | undefined;
  #repositories: string[] | undefined;

  constructor(columns: StructureColumns) {
    this.#columns = columns;
    this.facts = new Facts(columns.facts);
  }

  /** In the order of their handlers. */
  get routes(): readonly Route[] {
    return this.#routes ??= this.facts.inChannel("http", "provides").map(asRoute).sort((a, b) => a.symbol - b.symbol);
  }

  get fileCount(): number {
    return this.#columns.files.projectLengths.length;
  }

  get symbolCount(): number {
    return this.#columns.symbols.kinds.length;
  }

  filePath(file: number): string {
    return (this.#paths ??= new Array(this.fileCount))[file] ??= stringAt(this.#columns.files.paths, file);
  }

  fileKind(file: number): FileKind {
    return choiceAt(this.#columns.files.kinds, file);
  }

  /** A name in the table of languages. */
  language(file: number): string {
    return choiceAt(this.#columns.files.languages, file);
  }

  /** The folder of a file's module or service. */
  project(file: number): string {
    return this.filePath(file).slice(0, this.#columns.files.projectLengths[file]);
  }

  /** The folders that hold a repository each. */
  get repositories(): string[] {
    return this.#repositories ??= [
      ...new Set(Array.from({ length: this.fileCount }, (_, file) => this.filePath(file).split("/", 2).join("/"))),
    ];
  }

  frameworksIn(projects: ReadonlySet<string>): string[] {
    return [...this.#columns.frameworks].filter(([, used]) => !used.isDisjointFrom(projects)).map(([name]) => name);
  }

  /** The package or namespace. */
  namespace(file: number): string {
    return stringAt(this.#columns.files.namespaces, file);
  }

  /** The number of a file, or -1 if it has no outline. */
  fileNumber(path: string): number {
    this.#fileNumbers ??= new Map(Array.from({ length: this.fileCount }, (_, file) => [this.filePath(file), file]));
    return this.#fileNumbers.get(path) ?? -1;
  }

  /** A file's symbols are `start` up to but not including `end`. */
  symbolRange(file: number): { start: number; end: number } {
    const { firstSymbols } = this.#columns.files;
    return { start: firstSymbols[file]!, end: firstSymbols[file + 1]! };
  }

  /** The innermost symbol around a line, or -1. */
  symbolAt(file: number, line: number): number {
    const { start, end } = this.symbolRange(file);
    for (let id = end - 1; id >= start; id--) if (this.startLineOf(id) <= line && line <= this.endLineOf(id)) return id;
    return -1;
  }

  /** The innermost symbols on some lines. The blank lines between a class's members do not stand for the class. */
  symbolsOn(file: number, first: number, last: number): number[] {
    const { start, end } = this.symbolRange(file);
    const touched: number[] = [];
    for (let id = start; id < end; id++) {
      if (this.startLineOf(id) <= last && first <= this.endLineOf(id)) touched.push(id);
    }
    const parents = new Set(touched.map((id) => this.parentOf(id)));
    const holdsCode = (id: number): boolean => /^(method|function|constructor)$/.test(this.kindOf(id));
    const isInOneChild = (id: number): boolean =>
      touched.some((child) =>
        this.parentOf(child) === id && this.startLineOf(child) <= first && last <= this.endLineOf(child)
      );
    return touched.filter((id) => !parents.has(id) || (holdsCode(id) && !isInOneChild(id)));
  }

  /** The files whose path ends with some folders and a name. */
  filesEndingWith(ending: string): number[] {
    return pathsEndingWith(this.#columns.files.paths, ending);
  }

  nameOf(id: number): string {
    return stringAt(this.#columns.names, this.#columns.symbols.names[id]!);
  }

  qualifiedNameOf(id: number): string {
    const parent = this.parentOf(id);
    // A class is known by its own name, and a function by its module's too.
    const standsAlone = parent < 0 || (this.kindOf(parent) === "module" && this.isType(id));
    return standsAlone ? this.nameOf(id) : `${this.qualifiedNameOf(parent)}.${this.nameOf(id)}`;
  }

  kindOf(id: number): SymbolKind {
    return SYMBOL_KINDS[this.#columns.symbols.kinds[id]!]!;
  }

  isType(id: number): boolean {
    const kind = this.kindOf(id);
    return kind === "class" || kind === "interface" || kind === "enum";
  }

  isInTest(id: number): boolean {
    return this.fileKind(this.fileOf(id)) === "test";
  }

  fileOf(id: number): number {
    return this.#columns.symbols.files[id]!;
  }

  pathOf(id: number): string {
    return this.filePath(this.fileOf(id));
  }

  /** -1 at the top of a file. A Go method's parent is its type, which may be in another file. */
  parentOf(id: number): number {
    return this.#columns.symbols.parents[id]!;
  }

  startLineOf(id: number): number {
    return this.#columns.symbols.startLines[id]!;
  }

  lineOf(id: number): number {
    return this.#columns.symbols.lines[id]!;
  }

  endLineOf(id: number): number {
    return this.#columns.symbols.endLines[id]!;
  }

  signatureOf(id: number): string {
    return stringAt(this.#columns.symbols.signatures, id);
  }

  symbol(id: number): CodeSymbol {
    return {
      id,
      kind: this.kindOf(id),
      name: this.nameOf(id),
      qualifiedName: this.qualifiedNameOf(id),
      path: this.pathOf(id),
      parent: this.parentOf(id),
      startLine: this.startLineOf(id),
      line: this.lineOf(id),
      endLine: this.endLineOf(id),
      signature: this.signatureOf(id),
      summary: stringAt(this.#columns.symbols.summaries, id),
    };
  }

  /** Its own summary, or else that of the declaration which it implements. */
  summaryOf(id: number): string {
    const own = (symbol: number): string => stringAt(this.#columns.symbols.summaries, symbol);
    return own(id) || (this.overridden(id).map(own).find(Boolean) ?? "");
  }

  /** A link's relation as a programmer says it: an interface and its methods are implemented. */
  wordFor({ from, to, relation }: Pick<Link, "from" | "to" | "relation">): string {
    const isImplementing = relation === "overrides"
      ? this.kindOf(this.parentOf(to)) === "interface" && this.kindOf(this.parentOf(from)) !== "interface"
      : relation === "extends" && this.kindOf(to) === "interface" && this.kindOf(from) !== "interface";
    return isImplementing ? "implements" : relation;
  }

  /** A logger, a serial number, or a constructor that calls nothing of the project's. */
  isPlumbing(id: number): boolean {
    const kind = this.kindOf(id);
    if (kind === "constructor") return this.callees(id).length === 0;
    return (kind === "field" || kind === "constant") && PLUMBING_FIELD.test(this.nameOf(id));
  }

  childrenOf(id: number): number[] {
    const { starts, items } = this.#columns.symbols.children;
    const children: number[] = [];
    for (let at = starts[id + 1]!; at < starts[id + 2]!; at++) children.push(items[at]!);
    return children;
  }

  /** The distinct names that hold any of `parts`, in any letter case. */
  namesHolding(parts: readonly string[]): string[] {
    return namesHolding(this.#columns.names, parts);
  }

  /** The symbols of a name, in any letter case. */
  named(name: string): number[] {
    return symbolsNamed(this.#columns, name);
  }

  /**
   * The symbols that "cancel", "OrderService.cancel" or "com.shop.OrderService.cancel" names.
   * Letter case counts only when some symbol is spelt exactly so.
   */
  find(qualifiedName: string): number[] {
    return symbolsCalled(this, qualifiedName);
  }

  /** Links that start at a symbol, in the order of its code. One per target, relation and receiver. */
  outgoing(id: number, relations?: readonly Relation[]): Link[] {
    const { firstOutgoing } = this.#columns.links;
    const links: Link[] = [];
    for (let link = firstOutgoing[id]!; link < firstOutgoing[id + 1]!; link++) this.#collect(link, relations, links);
    return links;
  }

  /** Links that end at a symbol, in the order of their files. */
  incoming(id: number, relations?: readonly Relation[]): Link[] {
    const { starts, items } = this.#columns.links.incoming;
    const links: Link[] = [];
    for (let at = starts[id]!; at < starts[id + 1]!; at++) this.#collect(items[at]!, relations, links);
    return links;
  }

  incomingCount(id: number): number {
    const { starts } = this.#columns.links.incoming;
    return starts[id + 1]! - starts[id]!;
  }

  /** Direct calls only: a call through an interface ends at the interface's method, which `overridden` gives. */
  callers(id: number): Link[] {
    return this.incoming(id, CALL_RELATIONS);
  }

  callees(id: number): Link[] {
    return this.outgoing(id, CALL_RELATIONS);
  }

  /** The methods, at any height, that a method or MyBatis statement implements or overrides. */
  overridden(id: number): number[] {
    return this.outgoing(id, OVERRIDES).map(({ to }) => to);
  }

  /** The methods and MyBatis statements, at any depth, that implement or override a method. */
  implementations(id: number): number[] {
    return this.incoming(id, OVERRIDES).map(({ from }) => from);
  }

  /** What starts a symbol without a call or a route: a scheduler, a queue or a framework. */
  triggerOf(id: number): { label: string; certainty: Certainty } | undefined {
    const fact = this.facts.of(id, "provides").find(({ channel }) => TRIGGER_CHANNELS.includes(channel));
    if (!fact) return undefined;
    const label = fact.detail || (fact.channel === "message" ? `on ${fact.key}` : fact.key);
    return { label, certainty: fact.certainty };
  }

  /** What the resolver made of a name, given as its `nameHash`, on one line of a symbol. */
  mentionState(id: number, hash: number, line: number): ReturnType<typeof mentionState> {
    return mentionState(this.#columns.mentions, id, hash, line);
  }

  routesOf(id: number): readonly Route[] {
    return this.facts.of(id, "provides", "http").map(asRoute);
  }

  symbolsWithOpenUse(hash: number): number[] {
    return symbolsWithOpenUse(this.#columns.mentions, hash);
  }

  /** The endpoints that a URL reaches. It may have a host, a prefix, ids and a query string. */
  matchRoutes(url: string, method = ""): Route[] {
    this.#routeTable ??= new RouteTable(this.routes, ({ symbol }) => this.pathOf(symbol));
    return [...new Set(this.#routeTable.match(url, method).map(({ route }) => route))];
  }

  #collect(link: number, wanted: readonly Relation[] | undefined, links: Link[]): void {
    const { from, to, kinds, lines, receivers } = this.#columns.links;
    const relation = relationOf(kinds[link]!);
    if (wanted && !wanted.includes(relation)) return;
    const certainty = certaintyOf(kinds[link]!);
    links.push({
      from: from[link]!,
      to: to[link]!,
      relation,
      certainty,
      line: lines[link]!,
      receiver: receivers[link]!,
    });
  }
}
