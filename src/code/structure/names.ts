/** Finds symbols and files by their names. */

import { firstAtLeast, lowerBound } from "../../text/sorted.ts";
import { compareText, LAST_ASCII, lowerAscii, stringAt, type StringColumn, type StructureColumns } from "./columns.ts";
import type { Structure } from "./structure.ts";

export function pathsEndingWith({ text, starts }: StringColumn, ending: string): number[] {
  const files: number[] = [];
  for (let at = text.indexOf(`/${ending}`); at >= 0; at = text.indexOf(`/${ending}`, at + 1)) {
    const next = firstAtLeast(starts, at + 1);
    if (starts[next] === at + ending.length + 1) files.push(next - 1);
  }
  return files;
}

export function namesHolding(names: StringColumn, parts: readonly string[]): string[] {
  const pattern = new RegExp(parts.map(RegExp.escape).join("|"), "gi");
  const found: string[] = [];
  for (let match = pattern.exec(names.text); match?.[0]; match = pattern.exec(names.text)) {
    const next = firstAtLeast(names.starts, match.index + 1);
    if (pattern.lastIndex <= names.starts[next]!) found.push(stringAt(names, next - 1));
    pattern.lastIndex = names.starts[next]!;
  }
  return found;
}

export function symbolsNamed({ names, symbolsByName: { starts, items } }: StructureColumns, name: string): number[] {
  const folded = name.toLowerCase();
  const count = names.starts.length - 1;
  const found: number[] = [];
  let index = lowerBound(count, (at) => compareFolded(names, at, folded) < 0);
  for (; name && index < count && compareFolded(names, index, folded) === 0; index++) {
    for (let at = starts[index]!; at < starts[index + 1]!; at++) found.push(items[at]!);
  }
  return found;
}

/** Compares an item in lower case. While it is ASCII, no string is made for that. */
function compareFolded(names: StringColumn, index: number, folded: string): number {
  const start = names.starts[index]!;
  const length = names.starts[index + 1]! - start;
  for (let at = 0; at < length && at < folded.length; at++) {
    const code = names.text.charCodeAt(start + at);
    if (code > LAST_ASCII) return compareText(stringAt(names, index).toLowerCase(), folded);
    const difference = lowerAscii(code) - folded.charCodeAt(at);
    if (difference !== 0) return difference;
  }
  return length - folded.length;
}

export function symbolsCalled(structure: Structure, qualifiedName: string): number[] {
  const parts = qualifiedName.split(".").reverse();
  const found = structure.named(parts[0]!).filter((id) => isCalled(structure, id, parts, (text) => text.toLowerCase()));
  const exact = found.filter((id) => isCalled(structure, id, parts, (text) => text));
  return exact.length > 0 ? exact : found;
}

/** `parts` run from the symbol's own name outwards, through its owners to its package. */
function isCalled(structure: Structure, id: number, parts: string[], fold: (text: string) => string): boolean {
  let at = 0;
  for (let owner = id; owner >= 0 && at < parts.length; owner = structure.parentOf(owner), at++) {
    const name = structure.nameOf(owner);
    if (name.length !== parts[at]!.length || fold(name) !== fold(parts[at]!)) return false;
  }
  if (at === parts.length) return true;
  // A MyBatis namespace ends in the mapper's own name.
  const namespace = structure.namespace(structure.fileOf(id))
    .replace(structure.kindOf(id) === "statement" ? /\.[^.]*$/ : /$/, "");
  return fold(`.${namespace}`).endsWith(fold(`.${parts.slice(at).reverse().join(".")}`));
}
