/** Java's rules for names. */

import type { Expression } from "../../resolving/expression.ts";
import type { Meaning } from "../../resolving/meanings.ts";
import type { Accepts, Member } from "../../resolving/members.ts";
import { type Declared, isType } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import { ClassPath } from "./class_path.ts";
import { evaluateLibraryUse } from "./evaluate.ts";
import { fit } from "./fit.ts";
import { undeclaredUse } from "./generated.ts";
import { linkImplicitly } from "./implicit_links.ts";
import { libraryLambdaParameter } from "./library.ts";
import { VisibleNames } from "./visible_names.ts";

export class JavaScoping implements Scoping {
  readonly separatesMethods = true;
  readonly notesDependencies: boolean;
  readonly undeclared: (use: Expression, receiver: Type | undefined) => Meaning | undefined = undeclaredUse;
  readonly lambdaParameter: (call: Expression, argument: number, position: number) => Type = libraryLambdaParameter;
  readonly evaluate: (use: Expression) => Expression | undefined = evaluateLibraryUse;
  readonly #resolver: Resolver;
  readonly #classes: ClassPath;
  readonly #names: VisibleNames;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    // Kotlin infers types from other files' code.
    this.notesDependencies = !resolver.program.hasFilesIn("kotlin");
    this.#classes = resolver.shared(ClassPath);
    this.#names = resolver.shared(VisibleNames);
  }

  findType(name: string, scope: Declared): Declared | undefined {
    return this.#names.findType(name, scope);
  }

  libraryType(name: string, scope: Declared): Type | undefined {
    return this.#names.libraryType(name, scope);
  }

  /** In the classes and enum values around `scope`, then in its static imports. */
  findName(name: string, scope: Declared, accepts: Accepts): Member[] {
    const { members } = this.#resolver;
    for (let owner: Declared | undefined = scope; owner; owner = owner.parent) {
      const hasMembers = isType(owner) || (owner.kind === "constant" && owner.members);
      const found = hasMembers ? members.find(ownType(owner), name, accepts) : [];
      if (found.length > 0) return found;
    }
    const named = this.#names.importsOf(scope.file, name);
    const imported: Member[] = [];
    for (const { from } of named.length > 0 ? named : this.#names.importsOf(scope.file, "*")) {
      const owner = this.#classes.find(from, scope.file);
      for (const member of owner ? members.find(ownType(owner), name, accepts) : []) imported.push(member);
    }
    return imported;
  }

  fit(given: Type, wanted: Type): number {
    return fit(this.#resolver.types, given, wanted);
  }

  link(): void {
    linkImplicitly(this.#resolver, "java");
  }
}
