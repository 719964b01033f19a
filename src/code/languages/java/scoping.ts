/** Java's rules for names: packages, imports and nested classes. */

import type { Expression } from "../../resolving/expression.ts";
import type { Meaning } from "../../resolving/meanings.ts";
import type { Accepts, Member } from "../../resolving/members.ts";
import { type Declared, isType } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import { ClassPath } from "./class_path.ts";
import { fit } from "./fit.ts";
import { undeclaredUse } from "./generated.ts";
import { libraryLambdaParameter } from "./library.ts";

export class JavaScoping implements Scoping {
  readonly separatesMethods = true;
  readonly undeclared: (use: Expression, receiver: Type | undefined) => Meaning | undefined = undeclaredUse;
  readonly lambdaParameter: (call: Expression, argument: number, position: number) => Type = libraryLambdaParameter;
  readonly #resolver: Resolver;
  readonly #classes: ClassPath;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#classes = resolver.shared(ClassPath);
  }

  findType(name: string, scope: Declared): Declared | undefined {
    const [first, ...inner] = name.split(".");
    let declared = this.#visibleClass(first!, scope);
    for (const part of inner) declared = declared?.members?.get(part)?.find(isType);
    return declared ?? (inner.length > 0 ? this.#classes.find(name, scope.file) : undefined);
  }

  /** In the classes around `scope`, then in its static imports. */
  findName(name: string, scope: Declared, accepts: Accepts): Member[] {
    const { members } = this.#resolver;
    const found = members.findInEnclosingTypes(scope, name, accepts);
    if (found.length > 0) return found;
    const { imports } = scope.file.outline;
    const named = imports.filter(({ local }) => local === name);
    return (named.length > 0 ? named : imports.filter(({ local }) => local === "*")).flatMap(({ from }) => {
      const owner = this.#classes.find(from, scope.file);
      return owner ? members.find(ownType(owner), name, accepts) : [];
    });
  }

  fit(given: Type, wanted: Type): number {
    return fit(this.#resolver.types, given, wanted);
  }

  #visibleClass(name: string, scope: Declared): Declared | undefined {
    const { file } = scope;
    const nestedIn = (owner: Declared | undefined): Declared | undefined => owner?.members?.get(name)?.find(isType);
    for (let owner: Declared | undefined = scope; owner; owner = owner.parent) {
      const found = owner.symbol.name === name && isType(owner) ? owner : nestedIn(owner);
      if (found) return found;
    }
    const { imports, namespace } = file.outline;
    const imported = imports.find(({ local }) => local === name);
    if (imported) return this.#classes.find(`${imported.from}.${name}`, file);
    let found = this.#classes.find(`${namespace}.${name}`, file);
    for (const { local, from } of imports) if (local === "*") found ??= this.#classes.find(`${from}.${name}`, file);
    for (let owner: Declared | undefined = scope; owner && !found; owner = owner.parent) {
      for (const ancestor of this.#resolver.types.knownAncestors(owner)) found ??= nestedIn(ancestor.declared);
    }
    return found;
  }
}
