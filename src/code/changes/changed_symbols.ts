/** Tells which symbols and settings a diff changes. */

import { baseName, sourcePathForms } from "../../files/paths.ts";
import type { Pace } from "../../base/pace.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import { entriesAt } from "../structure/entries.ts";
import type { StoredFact } from "../structure/facts.ts";
import type { Structure } from "../structure/structure.ts";
import { findSubjects } from "../tracing/targets.ts";
import { isCommentAfter, isImportLine } from "../tracing/text_lines.ts";
import type { FileChange } from "./diff.ts";
import { type Edit, FileLines, placeHunk, type Placement } from "./placement.ts";

export interface Unmatched {
  path: string;
  line: number;
  reason: string;
}

export interface Changes {
  /** By symbol, its first changed line. */
  symbols: Map<number, number>;
  /** Classes and modules that only gain or lose members which the KB does not have. Their other members are as before. */
  containers: Map<number, number>;
  /** The settings and translations on changed lines. */
  keys: StoredFact[];
  /** Changed text that has no symbols to follow. */
  untraced: { path: string; line: number }[];
  /** Names that the change removes, and the KB no longer has. */
  removedNames: Set<string>;
  unmatched: Unmatched[];
}

const DECLARED_NAME =
  /\b(?:class|interface|enum|struct|def|func(?:\s*\([^()]*\))?|function|fun|const|[\w>\]]+(?=\s+\w+\s*\(.*\{?$))\s+([A-Za-z_]\w{3,})/;
const MOST_CANDIDATES = 20;
const CANDIDATES_SHOWN = 3;

export async function findChanges(
  structure: Structure,
  source: SourceIndex,
  files: FileChange[],
  pace: Pace,
): Promise<Changes> {
  const finder = new ChangeFinder(structure, source);
  for (const file of files) {
    if (pace.due) await pace.rest();
    finder.read(file);
  }
  return finder.changes;
}

class ChangeFinder {
  readonly changes: Changes = {
    symbols: new Map(),
    containers: new Map(),
    keys: [],
    untraced: [],
    removedNames: new Set(),
    unmatched: [],
  };
  readonly #structure: Structure;
  readonly #source: SourceIndex;

  constructor(structure: Structure, source: SourceIndex) {
    this.#structure = structure;
    this.#source = source;
  }

  read({ from, to, hunks }: FileChange): void {
    const named = to ?? from ?? "";
    const candidates = [...new Set([to, from].flatMap((path) => path === undefined ? [] : this.#pathsFor(path)))];
    if (candidates.length === 0 && hunks.length === 0 && from === to && this.#readSymbolName(named)) return;
    const removed = from !== undefined && (to === undefined || baseName(to) !== baseName(from));
    if (removed && this.#pathsFor(from).length === 0) this.changes.removedNames.add(baseName(from).split(".", 1)[0]!);
    if (candidates.length === 0) {
      const reason = to === undefined
        ? "deleted, and the KB no longer has it"
        : from === undefined
        ? "a new file, which the KB does not have yet"
        : "no such file in the KB";
      if (to === undefined) this.#noteRemoved(hunks.flatMap(({ lines }) => lines.map(({ text }) => text.trim())));
      return void this.changes.unmatched.push({ path: named, line: hunks[0]?.newStart || 1, reason });
    }
    if (hunks.length === 0 || from === undefined || to === undefined) {
      if (candidates.length === 1) return this.#wholeFile(candidates[0]!);
      if (hunks.length === 0) return this.#noteAmbiguous(named, candidates);
    }
    // Repositories may repeat a path. The hunks show which is meant.
    const [best] = candidates.map((path) => {
      const file = new FileLines(this.#source.text(path) ?? "");
      const placements = hunks.map((hunk) => placeHunk(file, hunk));
      return {
        path,
        file,
        placements,
        misfit: placements.reduce((sum, placement) => sum + (placement?.fuzz ?? 10), 0),
      };
    }).sort((a, b) => a.misfit - b.misfit);
    const { path, file, placements } = best!;
    const effects = placements.flatMap((placement, index) => {
      if (placement) return placement.edits.map((edit) => this.#edit(path, file, edit, placement.side));
      this.changes.unmatched.push({
        path,
        line: hunks[index]!.oldStart,
        reason: "neither its old nor its new text is in the file",
      });
      return [];
    });
    // A rename, or an import that is swapped, can change what any code in the file means.
    if (from !== to || (effects.includes("imports") && !effects.includes("code"))) this.#wholeFile(path);
  }

  /** A change that is only planned may be listed by its symbols, or as "path:60-80". False if `name` is neither. */
  #readSymbolName(name: string): boolean {
    const { subjects, isUrl } = findSubjects(this.#structure, name, false);
    if (subjects.length === 0 || isUrl) return false;
    if (subjects.length > 1) {
      const ids = subjects.flatMap(({ symbols }) => symbols.slice(0, 1));
      const places = ids.map((id) => `${this.#structure.pathOf(id)}:${this.#structure.lineOf(id)}`);
      this.#noteAmbiguous(name, places);
      return true;
    }
    for (const id of subjects[0]!.symbols) this.changes.symbols.getOrInsert(id, this.#structure.lineOf(id));
    return subjects[0]!.symbols.length > 0;
  }

  #noteAmbiguous(path: string, candidates: string[]): void {
    const shown = [...candidates.slice(0, CANDIDATES_SHOWN), ...candidates.length > CANDIDATES_SHOWN ? ["…"] : []];
    this.changes.unmatched.push({ path, line: 1, reason: `ambiguous: ${shown.join(", ")}` });
  }

  #pathsFor(given: string): string[] {
    const source = this.#source;
    const exact = sourcePathForms(given).filter((path) => source.has(path));
    if (exact.length > 0) return exact.slice(0, 1);
    const inRepositories = this.#structure.repositories.map((folder) => `${folder}/${given}`).filter((path) =>
      source.has(path)
    );
    if (inRepositories.length > 0 || !given.includes("/")) return inRepositories;
    // The diff may be of a folder inside a repository, or of one above it.
    const outer = this.#structure.repositories.flatMap((folder) => {
      const at = `/${given}`.indexOf(`/${baseName(folder)}/`);
      return at < 0 ? [] : `repos/${given.slice(at)}`;
    });
    const inner = this.#structure.filesEndingWith(given).map((file) => this.#structure.filePath(file));
    return [...outer.filter((path) => source.has(path)), ...inner].slice(0, MOST_CANDIDATES);
  }

  #wholeFile(path: string): void {
    const structure = this.#structure;
    const file = structure.fileNumber(path);
    const { start, end } = file < 0 ? { start: 0, end: 0 } : structure.symbolRange(file);
    const ids = Array.from({ length: end - start }, (_, index) => start + index);
    const named = ids.filter((id) => structure.kindOf(id) !== "window");
    const isTop = (id: number): boolean =>
      structure.parentOf(id) < 0 || structure.fileOf(structure.parentOf(id)) !== file;
    for (const id of named.filter(isTop)) this.changes.symbols.getOrInsert(id, structure.lineOf(id));
    const keys = named.length > 0 ? [] : ids.flatMap((id) => structure.facts.of(id, "provides"));
    for (const key of keys) this.changes.keys.push(key);
    if (named.length + keys.length === 0) this.changes.untraced.push({ path, line: 1 });
  }

  #edit(path: string, { lines }: FileLines, edit: Edit, side: Placement["side"]): "code" | "imports" | "none" {
    const structure = this.#structure;
    const file = structure.fileNumber(path);
    const matters = (text: string, before: () => readonly string[]): boolean =>
      text !== "" && (file < 0 || !isCommentAfter(before, text));
    const heldLines = edit.lines.filter((line) => matters(lines[line - 1]!, () => lines.slice(0, line - 1)));
    const absentLines = edit.absent.filter((text, index) =>
      matters(text, () => [...lines.slice(0, edit.after), ...edit.absent.slice(0, index)])
    );
    const held = heldLines.filter((line) => !isImportLine(lines[line - 1]!));
    const absent = absentLines.filter((text) => !isImportLine(text));
    if (held.length + absent.length === 0) return heldLines.length + absentLines.length > 0 ? "imports" : "none";
    if (side === "after") this.#noteRemoved(absent);
    let isTraced = false;
    // A closing brace says nothing of its own, and a diff often takes the neighbour's for it.
    const withWords = held.filter((line) => /[\p{L}\p{N}]/u.test(lines[line - 1]!));
    for (const line of file < 0 ? [] : withWords) isTraced = this.#line(file, line) || isTraced;
    if (file >= 0 && withWords.length === 0) isTraced = this.#gap(file, edit.after, absent);
    if (!isTraced) this.changes.untraced.push({ path, line: held[0] ?? Math.max(1, edit.after) });
    return "code";
  }

  #line(file: number, line: number): boolean {
    const structure = this.#structure;
    const id = this.#changedAt(file, line);
    if (id < 0) return false;
    const kind = structure.kindOf(id);
    if (kind !== "window" && kind !== "module") {
      this.changes.symbols.getOrInsert(id, line);
      return true;
    }
    const keys = structure.facts.of(id, "provides").filter((fact) =>
      fact.line === line && /^(config|text)$/.test(fact.channel)
    );
    this.changes.keys.push(...keys);
    // A line of a table of routes changes the endpoint that it names.
    const named = structure.outgoing(id).filter((link) => link.line === line && structure.routesOf(link.to).length > 0);
    for (const { to } of named) this.changes.symbols.getOrInsert(to, structure.lineOf(to));
    if (kind === "module" && named.length + keys.length === 0) this.changes.containers.getOrInsert(id, line);
    return kind === "module" || keys.length > 0;
  }

  /** What is declared inside a function, and is no entry point and has no users, is a part of that function. */
  #changedAt(file: number, line: number): number {
    const structure = this.#structure;
    const id = structure.symbolAt(file, line);
    if (id < 0 || structure.incomingCount(id) > 0 || entriesAt(structure, id).length > 0) return id;
    for (let outer = id - 1; outer >= structure.symbolRange(file).start; outer--) {
      const isAround = structure.lineOf(outer) < line && line <= structure.endLineOf(outer);
      if (isAround && /^(method|function|constructor)$/.test(structure.kindOf(outer))) return outer;
    }
    return id;
  }

  /** Lines that the KB does not have, between `after` and the next line. */
  #gap(file: number, after: number, absent: string[]): boolean {
    const structure = this.#structure;
    // An annotation belongs to what follows it.
    const next = structure.symbolAt(file, after + 1);
    const annotates = /^(@|#?\[)/.test(absent.at(-1) ?? "") && next >= 0 && structure.lineOf(next) > after;
    let id = annotates ? next : structure.symbolAt(file, after);
    const isIndented = (symbol: number): boolean =>
      structure.endLineOf(symbol) === after &&
      !/[};]$/.test(this.#source.lines(structure.pathOf(symbol), after, after)[0]?.trim() ?? ";");
    while (!annotates && id >= 0 && structure.endLineOf(id) <= after && !isIndented(id)) id = structure.parentOf(id);
    if (id < 0 || structure.fileOf(id) !== file || structure.kindOf(id) === "window") return false;
    const isContainer = !annotates && (structure.isType(id) || /^(module|table)$/.test(structure.kindOf(id)));
    this.changes[isContainer ? "containers" : "symbols"].getOrInsert(id, Math.max(1, after));
    return true;
  }

  #noteRemoved(lines: string[]): void {
    for (const line of lines) {
      const name = line.length < 300 && !/^(return|new|throw|await|else)\b/.test(line)
        ? DECLARED_NAME.exec(line)?.[1]
        : undefined;
      if (name && this.#structure.named(name).length === 0) this.changes.removedNames.add(name);
    }
  }
}
