/** The shape of a command. Commands import this, and neither the table nor the parser. */

import type { CommandFlagName, CommandFlagValues, GivenFlags } from "./flags.ts";

export interface Invocation {
  operands: string[];
  options: CommandFlagValues;
  given: GivenFlags;
  programUrl: string;
}

export interface Command {
  /** One or two words; none for the foreground server. */
  name: string;
  /** As the help shows them. Those in brackets are optional. */
  operands?: string[];
  flags?: CommandFlagName[];
  help: string;
  /** Resolves with the exit code. A thrown error is printed, and exits 1. */
  run(invocation: Invocation): Promise<number>;
}
