/** Kotlin's syntax, as far as an outline needs it. */

import type { Value, WrittenType } from "../../outline.ts";
import type { Span } from "../../parsing/source_text.ts";
import type { Syntax } from "../../parsing/syntax.ts";

export interface Comment extends Syntax {
  type: "line_comment" | "block_comment";
}

export interface Name {
  name: string;
  at: number;
}

export interface Argument {
  name?: Name;
  value: Code;
}

/** An annotation, or a supertype with the arguments of its constructor. */
export interface TypeUse {
  written: WrittenType;
  at: number;
  arguments?: Argument[];
}

/** A variable, or the variables that a value is taken apart into. */
export interface Pattern extends Name {
  written?: WrittenType;
  parts?: Pattern[];
}

export interface Branch {
  conditions: Code[];
  caught?: Pattern;
  body: Code;
}

/** Its `children` are the comments in it that belong to nothing else. */
export interface Declaration extends Syntax, Name {
  type: "class" | "interface" | "object" | "typealias" | "fun" | "constructor" | "property" | "parameter" | "entry";
  modifiers: string[];
  annotations: TypeUse[];
  /** The declaration itself, without annotations or body. */
  header: Span;
  typeParameters?: string[];
  receiver?: WrittenType;
  parameters?: (Declaration | Comment)[];
  /** Its type, its result's, or the type that an alias stands for. */
  written?: WrittenType;
  supertypes?: TypeUse[];
  /** Those of an enum's value, or of the constructor that a constructor starts with. */
  arguments?: Argument[];
  /** What follows `=` or `by`. */
  value?: Code;
  body?: Code;
  /** A property's getter and setter. */
  accessors?: Declaration[];
  members?: Code[];
  parts?: Pattern[];
}

export type Code =
  | Declaration
  | Comment
  | Span
    & (
      | { type: "name" } & Name
      | { type: "literal"; value: Value }
      | { type: "text"; parts: (string | Code)[] }
      | { type: "self"; word: "this" | "super"; label?: string }
      | { type: "member" | "reference"; on?: Code } & Name
      | { type: "call"; callee: Code; typeArguments: WrittenType[]; arguments: Argument[] }
      /** Also an assignment, an index ("[]") and a list in brackets (","). */
      | { type: "operation"; operator: string; operands: Code[] }
      /** Without an operand, it tests the subject of a `when`. */
      | { type: "as" | "is" | "!is"; operand?: Code; written: WrittenType }
      | { type: "lambda"; parameters?: Pattern[]; body: Code[] }
      | { type: "block"; body: Code[] }
      /** `if`, `when` and `try`. */
      | { type: "choice"; subject?: Code; branches: Branch[] }
      | { type: "loop"; variable?: Pattern; over: Code; body: Code }
      | { type: "return"; isLabelled: boolean; value?: Code }
    );

/** The name of the call that stands for one turn of a loop. */
export const EACH = "iterator().next";

export type CodeOf<Type> = Code & { type: Type };

export function isDeclaration(code: Code): code is Declaration {
  return "modifiers" in code;
}
