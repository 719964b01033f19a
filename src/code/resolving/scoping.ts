/** A language's rules for names. The resolver does the rest: inheritance, generics, inference and constants. */

import type { Expression } from "./expression.ts";
import type { Meaning } from "./meanings.ts";
import type { Accepts, Member } from "./members.ts";
import type { Declared } from "./program.ts";
import type { Type } from "./types.ts";

export interface Scoping {
  /** A field and a method of one name are different things, as in Java and PHP. */
  readonly separatesMethods?: boolean;
  /** Wrappers that stand for their first type argument, such as `Promise` and `Task`. */
  readonly transparentTypes?: RegExp;

  /**
   * It finds other files' symbols only by lookups that it notes as dependencies, and no result depends on
   * the order of the questions. An edit then leaves the files that do not depend on it as they were linked.
   */
  readonly notesDependencies?: boolean;

  /** The type that a name, which may be dotted, means in the code of `scope`, with `arity` type arguments. */
  findType(name: string, scope: Declared, arity?: number): Declared | undefined;

  /** The type for a name that `findType` does not find, if the language can tell more of it, such as its `library`. */
  libraryType?(name: string, scope: Declared): Type | undefined;

  /** What a bare name means in the code of `scope`, nearest first. Types need not be found here. */
  findName(name: string, scope: Declared, accepts: Accepts): Member[];

  /** Replaces `owner.members`: for a module's imports, a package's files, or the parts of a partial class. */
  membersOf?(owner: Declared, name: string): readonly Declared[];

  /** Replaces the supertypes as written. */
  supertypesOf?(declared: Declared): Type[];

  /** A use that nothing declares: a generated accessor, an extension method, or a library's name. */
  undeclared?(use: Expression, receiver: Type | undefined): Meaning | undefined;

  /** The type of a lambda's parameter, in a call of a library's function. */
  lambdaParameter?(call: Expression, argument: number, position: number): Type | undefined;

  /** The type of a parameter that declares none. */
  parameterType?(callable: Declared, position: number): Type | undefined;

  /** What a library's call or name evaluates to, such as `String.format`; or a field that has no value. */
  evaluate?(use: Expression): Expression | undefined;

  /** For a language with overloads: how well an argument fits a parameter. 0 is unknown, and less is a misfit. */
  fit?(given: Type, wanted: Type): number;

  /** Whether a name is so particular that, on a receiver of unknown type, it likely means the project's only one. */
  isDistinctive?(name: string): boolean;

  /** Adds links that no declaration states, such as those of Go's interfaces. Runs once inheritance is linked. */
  link?(): void;
}
