import type { Import, Outline } from "../outline.ts";

const NO_IMPORTS: readonly Import[] = [];
/** Reading through so few is quicker than making a table for each file. */
const MAX_UNINDEXED = 64;

const byLocalName = new WeakMap<readonly Import[], Map<string, Import[]>>();

/** The imports that give a file this name. */
export function importsNamed({ imports }: Outline, local: string): readonly Import[] {
  if (imports.length > MAX_UNINDEXED) {
    return byLocalName.getOrInsertComputed(imports, () => Map.groupBy(imports, (each) => each.local)).get(local) ??
      NO_IMPORTS;
  }
  let found = NO_IMPORTS;
  for (let at = 0; at < imports.length; at++) {
    if (imports[at]!.local === local) {
      found = found === NO_IMPORTS ? [imports[at]!] : [...found, imports[at]!];
    }
  }
  return found;
}
