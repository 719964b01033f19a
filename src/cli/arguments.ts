/** Turns the words of a command line into a command and its flags. Flags may stand anywhere. */

import { parseArgs } from "node:util";
import { messageOf, quote } from "../base/errors.ts";
import type { Command, Invocation } from "./command.ts";
import { COMMANDS } from "./command_table.ts";
import {
  COMMAND_FLAGS,
  type CommandFlagName,
  type CommandFlagValues,
  type Flag,
  GENERAL_FLAGS,
  SERVER_FLAGS,
} from "./flags.ts";
import { usageOf } from "./help.ts";
import { didYouMean, UsageError } from "./usage_error.ts";

const ALL_FLAGS: Record<string, Flag<unknown>> = { ...SERVER_FLAGS, ...COMMAND_FLAGS, ...GENERAL_FLAGS };

/** An abbreviation that the Python server took keeps its meaning, though newer flags begin the same way. */
const PYTHON_SERVER_FLAGS = /^(help|host|port|transport|config|registry|reload-interval|log-(level|file|format))$/;

export type CommandLine =
  | { wants: "help"; commands: readonly Command[] }
  | { wants: "version" }
  | { wants: "run"; command: Command } & Omit<Invocation, "programUrl">;

function fullFlagName(typed: string): string {
  const names = Object.keys(ALL_FLAGS);
  if (names.includes(typed)) return typed;
  const begun = names.filter((name) => name.startsWith(typed));
  const older = begun.filter((name) => PYTHON_SERVER_FLAGS.test(name));
  const meant = older.length > 0 ? older : begun;
  if (meant.length === 1) return meant[0]!;
  if (meant.length > 1) throw new UsageError(`--${typed} could be ${begun.map((name) => `--${name}`).join(", ")}.`);
  throw new UsageError(`Unknown flag ${quote(`--${typed}`)}.${didYouMean(typed, names, "--")}`);
}

function spellOut(arg: string): string {
  if (arg === "-h") return "--help";
  if (arg === "-V" || arg === "-v") return "--version";
  const [, dashes, typed, value] = /^(--?)([^-=\d][^=]*)(.*)$/s.exec(arg) ?? [];
  if (dashes === "--") return `--${fullFlagName(typed!)}${value}`;
  if (!dashes) return arg;
  throw new UsageError(`Unknown flag ${quote(dashes + typed)}.${didYouMean(typed!, Object.keys(ALL_FLAGS), "--")}`);
}

function splitArguments(args: string[]): { values: Record<string, unknown>; positionals: string[] } {
  const flagsEnd = args.includes("--") ? args.indexOf("--") : args.length;
  const options = Object.entries(ALL_FLAGS).map((
    [name, { placeholder, repeatable = false }],
  ) => [name, { type: placeholder ? "string" : "boolean", multiple: repeatable }]);
  try {
    const spelled = args.map((arg, position) => position < flagsEnd ? spellOut(arg) : arg);
    return parseArgs({ args: spelled, options: Object.fromEntries(options), allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function firstWord({ name }: Command): string {
  return name.split(" ")[0]!;
}

function commandsBeginning(word: string): Command[] {
  const family = COMMANDS.filter((command) => firstWord(command) === word);
  if (family.length > 0) return family;
  throw new UsageError(`Unknown command ${quote(word)}.${didYouMean(word, COMMANDS.map(firstWord))}`);
}

function findCommand(words: string[]): { command: Command; operands: string[] } {
  const family = commandsBeginning(words[0] ?? "");
  const typed = words.slice(0, 2).join(" ");
  const command = family.find(({ name }) => !name.includes(" ") || name === typed);
  if (!command) {
    const names = family.map(({ name }) => name);
    throw new UsageError(`Use ${names.join(", ")}.${words[1] ? didYouMean(typed, names) : ""}`);
  }
  const operands = words.slice(command.name.split(" ").length);
  const { operands: expected = [] } = command;
  if (operands.length > expected.length) {
    throw new UsageError(`Unexpected ${quote(operands[expected.length])}. Usage: ${usageOf(command)}`);
  }
  const missing = expected.find((name, position) => !name.startsWith("[") && !operands[position]);
  if (missing) throw new UsageError(`${missing} is missing. Usage: ${usageOf(command)}`);
  return { command, operands };
}

function checkedValue(name: string, raw: unknown): unknown {
  try {
    return ALL_FLAGS[name]!.parse(raw);
  } catch (error) {
    throw new UsageError(`--${name} ${messageOf(error)}.`);
  }
}

function commandOption(name: CommandFlagName, raw: unknown, command: Command): unknown {
  if (raw === undefined) return COMMAND_FLAGS[name].default;
  if (!command.flags?.includes(name)) {
    const owners = COMMANDS.filter(({ flags }) => flags?.includes(name)).map((owner) => owner.name);
    throw new UsageError(`--${name} belongs to: ${owners.join(", ")}.`);
  }
  const value = checkedValue(name, raw);
  // An unset shell variable in `--kb "$KBS"` must not come to mean every KB.
  if (Array.isArray(value) && value.length === 0) throw new UsageError(`--${name} is empty.`);
  return value;
}

export function parseCommandLine(args: string[]): CommandLine {
  const { values, positionals } = splitArguments(args);
  if (values.version) return { wants: "version" };
  if (values.help || positionals[0] === "help") {
    const [topic] = positionals.filter((word) => word !== "help");
    return { wants: "help", commands: topic ? commandsBeginning(topic) : COMMANDS };
  }
  const { command, operands } = findCommand(positionals);
  const given = Object.entries(values).filter(([name]) => name in SERVER_FLAGS);
  for (const [name, raw] of given) checkedValue(name, raw);
  const options = (Object.keys(COMMAND_FLAGS) as CommandFlagName[])
    .map((name) => [name, commandOption(name, values[name], command)]);
  return {
    wants: "run",
    command,
    operands,
    options: Object.fromEntries(options) as CommandFlagValues,
    given: Object.fromEntries(given),
  };
}
