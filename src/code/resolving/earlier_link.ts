/** Compares a program with the one that was linked before it, and tells which results still hold. */

import { lowerBound } from "../../text/sorted.ts";
import { isProjectFile } from "../languages/table.ts";
import type { FileOutline } from "../outline.ts";
import type { Dependencies } from "./dependencies.ts";
import type { LinkRecord } from "./link_record.ts";
import { isType, type Program, type SourceFile } from "./program.ts";
import { type Side, sideOf } from "./sides.ts";

export interface LastLink {
  record: LinkRecord;
  /** The outlines that it was made from. Those of files that have changed since may be left out. */
  outlines: ReadonlySet<FileOutline>;
}

export class EarlierLink {
  readonly record: LinkRecord;
  /** By a symbol's number then: its number now, or -1 if its file has changed. */
  readonly ids: Int32Array;
  /** By a file's number then: the file now, unless it has changed. */
  readonly files: (SourceFile | undefined)[];
  /** By a file's number now: its number then, or -1 if it is new or has changed. */
  readonly #numbers: Int32Array;
  readonly #program: Program;
  readonly #changedSides = new Set<Side>();

  constructor({ record, outlines }: LastLink, program: Program) {
    const { paths, languages, firstSymbols } = this.record = record;
    this.#program = program;
    this.ids = new Int32Array(firstSymbols.at(-1)!).fill(-1);
    this.#numbers = new Int32Array(program.files.length).fill(-1);
    this.files = paths.map((path, number) => {
      const file = program.fileAt(path);
      if (!file || !outlines.has(file.outline)) return void this.#noteChange(path, languages[number]!);
      this.#numbers[file.number] = number;
      file.declared.forEach(({ id }, index) => this.ids[firstSymbols[number]! + index] = id);
      return file;
    });
    for (const { number, outline } of program.files) {
      if (this.#numbers[number]! < 0) this.#noteChange(outline.path, outline.language);
    }
  }

  /** Whether all that the passes of a side found still holds. */
  holdsFor(side: Side): boolean {
    return side !== "shared" && this.record.areSidesApart && !this.#changedSides.has(side) &&
      !this.#changedSides.has("shared");
  }

  /**
   * The files whose uses mean what they did. The others have changed, or have other influences, or depend on such a
   * file at any distance; or their language does not tell.
   */
  unaffectedFiles(before: Dependencies, now: Dependencies): Set<SourceFile> {
    const { files } = this.#program;
    const affected = new Set<SourceFile>();
    const addAll = (numbers: Iterable<number> = []): void => {
      for (const then of numbers) if (this.files[then]) affected.add(this.files[then]);
    };
    const noted = files.filter(({ outline: { language } }) =>
      before.languages.has(language) && now.languages.has(language)
    );
    for (const file of noted) {
      const then = this.#numbers[file.number]!;
      const isInfluencedAlike = before.influences.get(then) === now.influences.get(file.number);
      if (then < 0 || !isInfluencedAlike || now.unstable.has(file.number)) affected.add(file);
    }
    addAll(before.unstable);
    this.record.paths.forEach((path, then) => this.files[then] || addAll(before.dependents.get(path)));
    for (const file of affected) {
      addAll(before.dependents.get(file.outline.path));
      // The types of an unchanged file were there to be found before. Its methods may have stopped overriding.
      const isChanged = this.#numbers[file.number]! < 0;
      for (const declared of file.declared) {
        const mayBeNew = declared.kind === "method" || (isChanged && isType(declared));
        if (mayBeNew) addAll(before.dependents.get(declared.symbol.name));
      }
    }
    return new Set(noted.filter((file) => !affected.has(file)));
  }

  /** An unchanged file's part of some recorded rows, whose first cell is a symbol and which are sorted by that. */
  rowsOf(file: SourceFile, cells: Int32Array, width: number): Int32Array {
    const placeOf = (number: number): number =>
      width * lowerBound(cells.length / width, (row) => cells[row * width]! < this.record.firstSymbols[number]!);
    const then = this.#numbers[file.number]!;
    return cells.subarray(placeOf(then), placeOf(then + 1));
  }

  /** The files that are not resolved again depend on what they did before. */
  passOn(before: Dependencies, now: Dependencies, isKept: (file: SourceFile) => boolean): void {
    const numbers = this.files.map((file) => file && isKept(file) ? file.number : -1);
    const lastKeyOf = new Array<string | undefined>(this.#numbers.length).fill(undefined);
    for (const [key, dependents] of before.dependents) {
      const all = now.dependents.get(key) ?? [];
      for (const number of all) lastKeyOf[number] = key;
      for (const then of dependents) {
        const number = numbers[then]!;
        if (number < 0 || lastKeyOf[number] === key) continue;
        lastKeyOf[number] = key;
        all.push(number);
      }
      if (all.length > 0) now.dependents.set(key, all);
    }
    for (const then of before.unstable) if (numbers[then]! >= 0) now.unstable.add(numbers[then]!);
    for (const [then, text] of before.influences) if (numbers[then]! >= 0) now.influences.set(numbers[then]!, text);
  }

  #noteChange(path: string, language: string): void {
    // Handlers look for their views, and views may hold the server's code.
    this.#changedSides.add(language === "template" || isProjectFile(path) ? "shared" : sideOf(language));
  }
}
