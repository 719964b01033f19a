import type { Codebase } from "./codebase.ts";

/** Reads what one framework's annotations, calls and conventions mean, and states it as facts. */
export interface Framework {
  /** As an overview of the stack shows it. */
  name: string;
  /** It stands for no one library, so an overview leaves it out. */
  isGeneric?: boolean;
  /** Names in the table of languages. It runs if the KB has a file in one of them, and sees those files. */
  languages: readonly string[];
  read(code: Codebase): void;
}
