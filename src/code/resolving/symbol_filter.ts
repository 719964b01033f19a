/** Picks symbols by their outline alone. An unchanged file has the same one in the link after an edit. */

import { weakMemo } from "../../base/weak_memo.ts";
import type { FileOutline, OutlineSymbol } from "../outline.ts";
import type { Declared, SourceFile } from "./program.ts";

const NONE: readonly number[] = [];

/** Gives a function that picks the symbols of some files which pass `test`. Each symbol is tested once. */
export function symbolFilter(test: (symbol: OutlineSymbol) => boolean): (files: readonly SourceFile[]) => Declared[] {
  const positionsIn = weakMemo(({ symbols }: FileOutline) => {
    const positions: number[] = [];
    for (let at = 0; at < symbols.length; at++) if (test(symbols[at]!)) positions.push(at);
    return positions.length > 0 ? positions : NONE;
  });
  return (files) => {
    const found: Declared[] = [];
    for (const { outline, declared } of files) for (const at of positionsIn(outline)) found.push(declared[at]!);
    return found;
  };
}
