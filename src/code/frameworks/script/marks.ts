/** Ways to be sure that a name in a script is a given library's. */

import { Modules } from "../../languages/script/modules.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";

/** The module that the first name of a chain is imported from, as "express" for `express.Router()`. */
export function packageOf(expression: Expression): string {
  const root = expression.receivers.findLast(({ use }) => use)?.direct;
  const name = root?.use?.name.split(/[.<]/, 1)[0];
  return (name && root.resolver.shared(Modules).importsOf(root.scope.file, name)[0]?.from) || "";
}

/** The uses that are made directly on a use's result. */
export function nextUses(holder: Expression): Expression[] {
  return holder.continuations.filter(({ receiver }) => receiver!.use === holder.use);
}

export function imports({ outline }: SourceFile, library: RegExp): boolean {
  return outline.imports.some(({ from }) => library.test(from));
}

/** The projects in which some file imports a library. */
export function projectsUsing(code: Codebase, library: RegExp): Set<string> {
  return new Set(code.files.filter((file) => imports(file, library)).map(({ project }) => project));
}

/** A file's path from the folder of its project. */
export function pathInProject({ outline, project }: SourceFile): string {
  return outline.path.slice(project.length + 1);
}

/** `/a/:id/:rest*` and `/a/[id]/[...rest]` in the notation of routes' keys. */
export function routePattern(path: string): string {
  return path
    .replace(
      /\[{1,2}\.\.\.(\w+)\]{1,2}|\{?\*(\w*)\}?$|:(\w+)(?:\(\.\*\)[*+]?|[*+])/g,
      (_, a, b, c) => `{*${a ?? b ?? c}}`,
    )
    .replace(/\[\[(\w+)\]\]/g, "{$1?}")
    .replace(/\[(\w+)\]/g, "{$1}")
    .replace(/[:$](\w+)(?:\([^()]*\))?(\??)/g, "{$1$2}");
}
