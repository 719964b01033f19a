/** How an outline names C#'s indexers, `using` directives and project references. */

import type { Import } from "../../outline.ts";

/** The name under which an indexer is declared and called. */
export const INDEXER = "this[]";
/** Starts the `from` of an import that holds for its whole project. */
export const GLOBAL = "global ";
/** The `local` of a project file's import of another project, whose `from` is a relative path. */
export const PROJECT_REFERENCE = "<project>";

const DIRECTIVE = /^(global )?using (static )?(?:([\p{L}\p{N}_]+) ?= ?)?(?:global::)?([\p{L}\p{N}_.]+)/u;

/** A namespace is imported as "*" of itself, and a static class as all that it has. */
export function importOf(directive: string): Import | undefined {
  const [, isGlobal, isStatic, alias, target] = DIRECTIVE.exec(directive.replace(/\s+/g, " ")) ?? [];
  if (!target) return undefined;
  return { local: alias ?? "*", from: (isGlobal ? GLOBAL : "") + target, name: isStatic ? "static" : "*" };
}
