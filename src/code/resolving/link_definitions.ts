/** Links for languages in which a function may be declared inside another, or more than once. */

import { type Declared, isCallable, isType, type Program, type SourceFile } from "./program.ts";

/** A local function runs on behalf of the code around it, even if that only hands it on. */
export function linkLocalFunctions(program: Program, files: readonly SourceFile[]): void {
  for (const declared of files.flatMap((file) => file.declared)) {
    const { parent, symbol } = declared;
    if (symbol.kind === "function" && parent?.parent && !isType(parent)) {
      program.link(parent, declared, "calls", symbol.line);
    }
  }
}

/** Uses are linked to the first definition of a name. One for another platform or branch may run in its place. */
export function linkRedefinitions(program: Program, [first, ...others]: readonly Declared[]): void {
  for (const other of others) {
    if (isCallable(other) || other.symbol.kind === "field") program.link(other, first!, "overrides", other.symbol.line);
  }
}
