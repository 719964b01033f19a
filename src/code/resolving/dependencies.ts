/** What the meanings in each file depend on, so that an edit resolves only the files that it can affect. */

import { Expression } from "./expression.ts";
import { addTo, Declared, type SourceFile } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { declaredIn } from "./types.ts";

/** Files go by their numbers. */
export interface Dependencies {
  /** The languages whose rules noted all that their files depend on. */
  languages: Set<string>;
  /** By a name or a path: the files that depend on it. They may repeat. */
  dependents: Map<string, number[]>;
  /** Inference was cut short in these, at a point that depends on who asked first. */
  unstable: Set<number>;
  /** By file: what the frameworks corrected in it, as text that is equal if the corrections are. */
  corrections: Map<number, string>;
}

export function noDependencies(): Dependencies {
  return { languages: new Set(), dependents: new Map(), unstable: new Set(), corrections: new Map() };
}

/** `file` looked for a type or method of this name all over the program. Any file may come to declare one. */
export function dependOnName({ dependencies: { dependents } }: Resolver, file: SourceFile, name: string): void {
  if (dependents.get(name)?.at(-1) !== file.number) addTo(dependents, name, file.number);
}

/** `file` found a symbol of `other`, and so depends on all that `other` declares and depends on. */
export function dependOnFile(resolver: Resolver, file: SourceFile, other: SourceFile): void {
  if (other !== file) dependOnName(resolver, file, other.outline.path);
}

/** A file also depends on the files that its corrections lead to, such as that of an injected bean. */
export function noteCorrections(resolver: Resolver): void {
  const { corrections, languages } = resolver.dependencies;
  const placeOf = ({ id, file }: Declared): string => `${file.outline.path} ${id - file.declared[0]!.id}`;
  const plain = (_: string, value: unknown): unknown =>
    value instanceof Declared ? placeOf(value) : value instanceof Expression ? undefined : value;
  for (const [scope, meanings] of resolver.corrections) {
    if (!languages.has(scope.language)) continue;
    for (const [use, { targets, relation, certainty, result }] of meanings) {
      const [symbols, type] = [targets.map(({ declared }) => declared), result()];
      for (const { file } of [...symbols, ...declaredIn(type)]) dependOnFile(resolver, scope.file, file);
      const text = JSON.stringify([scope, use, symbols, relation, certainty, type], plain);
      corrections.set(scope.file.number, (corrections.get(scope.file.number) ?? "") + text);
    }
  }
}
