/** The shape of a command. Commands import this, and neither the table nor the parser. */

import type { CommandFlagName, CommandFlagValues, Flag, GivenFlags } from "./flags.ts";

export interface Invocation {
  operands: string[];
  options: CommandFlagValues;
  /** Those of the command's own flags that were given. */
  parameters: Record<string, unknown>;
  given: GivenFlags;
  programUrl: string;
}

export interface Command {
  /** One or two words; none for the foreground server. */
  name: string;
  aliases?: string[];
  /** As the help shows them. Those in brackets are optional, and a last one with "..." takes any number of words. */
  operands?: string[];
  flags?: CommandFlagName[];
  /** Flags that this command alone has. They hide any other flag of the same name. */
  parameters?: Record<string, Flag<unknown>>;
  help: string;
  /** Paragraphs for the command's own help. */
  details?: string[];
  /** Resolves with the exit code. A thrown error is printed, and exits 1. */
  run(invocation: Invocation): Promise<number>;
}
