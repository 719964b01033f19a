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
  /** By file: what other files and the frameworks decide about it, as text that is equal if they decide alike. */
  influences: Map<number, string>;
}

export function noDependencies(): Dependencies {
  return { languages: new Set(), dependents: new Map(), unstable: new Set(), influences: new Map() };
}

/** `file` looked for a type or method of this name all over the program. Any file may come to declare one. */
export function dependOnName({ dependencies: { dependents } }: Resolver, file: SourceFile, name: string): void {
  if (dependents.get(name)?.at(-1) !== file.number) addTo(dependents, name, file.number);
}

/** `file` found a symbol of `other`, and so depends on all that `other` declares and depends on. */
export function dependOnFile(resolver: Resolver, file: SourceFile, other: SourceFile): void {
  if (other !== file) dependOnName(resolver, file, other.outline.path);
}

/** Call it between the frameworks and the uses. */
export function noteInfluences(resolver: Resolver): void {
  noteCorrections(resolver);
  noteOverrides(resolver);
}

function addInfluence({ influences }: Dependencies, { number }: SourceFile, text: string): void {
  influences.set(number, (influences.get(number) ?? "") + text);
}

function indexInFile({ id, file }: Declared): number {
  return id - file.declared[0]!.id;
}

/** A file also depends on the files that its corrections lead to, such as that of an injected bean. */
function noteCorrections(resolver: Resolver): void {
  const { dependencies } = resolver;
  const placeOf = (declared: Declared): string => `${declared.file.outline.path} ${indexInFile(declared)}`;
  const plain = (_: string, value: unknown): unknown =>
    value instanceof Declared ? placeOf(value) : value instanceof Expression ? undefined : value;
  for (const [scope, meanings] of resolver.corrections) {
    if (!dependencies.languages.has(scope.language)) continue;
    for (const [use, { targets, relation, certainty, result }] of meanings) {
      const [symbols, type] = [targets.map(({ declared }) => declared), result()];
      for (const { file } of [...symbols, ...declaredIn(type)]) dependOnFile(resolver, scope.file, file);
      addInfluence(dependencies, scope.file, JSON.stringify([scope, use, symbols, relation, certainty, type], plain));
    }
  }
}

/** A guess leaves out the methods that override. A subclass makes one do so by adding an interface that has it. */
function noteOverrides({ program, dependencies }: Resolver): void {
  for (const declared of program.symbolsIn(...dependencies.languages)) {
    const overrides = declared.kind === "method" && program.targets(declared, "overrides").length > 0;
    if (overrides) addInfluence(dependencies, declared.file, ` ${indexInFile(declared)}`);
  }
}
