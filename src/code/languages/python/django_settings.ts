/** The modules that `django.conf.settings` stands for. */

import { addTo, closestTo, type Declared, isData, isTest, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { Modules } from "./modules.ts";

const MARKS = ["INSTALLED_APPS", "ROOT_URLCONF"];

export class DjangoSettings {
  /** Each setting, once for each module that sets it. */
  readonly byName = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    const modules = resolver.shared(Modules);
    const files = resolver.program.filesIn("python");
    const isMarked = ({ declared: [module] }: SourceFile): boolean => MARKS.some((name) => module?.members?.has(name));
    const usesDjango = files.some(({ outline }) => outline.imports.some(({ from }) => from.startsWith("django")));
    const roots = files.filter((file) =>
      usesDjango && !isTest(file.declared[0]!) &&
      (/\/settings(\/\w+)?\.py$/.test(file.outline.path) || modules.withStarImports(file).some(isMarked))
    );
    for (const { declared: [module] } of new Set(roots.flatMap((file) => modules.withStarImports(file)))) {
      for (const [name, [first]] of module!.members ?? []) {
        if (isData(first!) && name === name.toUpperCase()) addTo(this.byName, name, first!);
      }
    }
  }

  find(name: string, near: SourceFile): readonly Declared[] {
    const all = this.byName.get(name) ?? [];
    const own = all.filter(({ file }) => file.project === near.project);
    return own.length > 0 ? own : closestTo(near, all.filter(({ file }) => file.repository === near.repository));
  }
}
