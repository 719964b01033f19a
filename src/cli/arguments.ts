/** Turns the words of a command line into a command and its flags. Flags may stand anywhere. */

import { messageOf, quote } from "../base/errors.ts";
import type { Command, Invocation } from "./command.ts";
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

type Flags = Record<string, Flag<unknown>>;

const SHARED_FLAGS: Flags = { ...SERVER_FLAGS, ...COMMAND_FLAGS, ...GENERAL_FLAGS };

/** An abbreviation that the Python server took keeps its meaning, though newer flags begin the same way. */
const PYTHON_SERVER_FLAGS = /^(help|host|port|transport|config|registry|reload-interval|log-(level|file|format))$/;

export type CommandLine =
  | { wants: "help"; commands: readonly Command[] }
  | { wants: "version" }
  | { wants: "run"; command: Command } & Omit<Invocation, "programUrl">;

/** The flags that a typed name may stand for: itself, or those that it abbreviates. */
function flagsMeant(typed: string, flags: Flags): string[] {
  const names = Object.keys(flags);
  const exact = names.find((name) =>
    name === typed || (!(name in SHARED_FLAGS) && name === typed.replaceAll("_", "-"))
  );
  if (exact) return [exact];
  const begun = names.filter((name) => name.startsWith(typed));
  const older = begun.filter((name) => PYTHON_SERVER_FLAGS.test(name));
  return older.length === 1 ? older : begun;
}

/** A word with a space before any `=`, such as a question that begins with a dash, is no flag. */
const FLAG = /^(--?)([^=\d\s-][^=\s]*)(=.*)?$/s;
const SHORT_FLAGS = new Map([["-h", "--help"], ["-V", "--version"], ["-v", "--version"]]);

interface Words {
  values: Record<string, string | string[]>;
  positionals: string[];
  /** The first mistake. Reading goes on, since the command that is found may define the unknown flag. */
  mistake?: string;
}

function splitWords(args: string[], flags: Flags): Words {
  const words: Words = { values: {}, positionals: [] };
  const rest = args.toReversed();
  while (rest.length > 0) {
    const arg = rest.pop()!;
    const [, dashes, typed = "", attached] = FLAG.exec(SHORT_FLAGS.get(arg) ?? arg) ?? [];
    if (!dashes) {
      words.positionals.push(...arg === "--" ? rest.splice(0).reverse() : [arg]);
      continue;
    }
    const meant = dashes === "--" ? flagsMeant(typed, flags) : [];
    const takesNext = attached === undefined && rest.length > 0 && !FLAG.test(rest.at(-1)!) && rest.at(-1) !== "--";
    if (meant.length !== 1) {
      words.mistake ??= meant.length > 1
        ? `--${typed} could be ${meant.map((name) => `--${name}`).join(", ")}.`
        : `Unknown flag ${quote(dashes + typed)}.${didYouMean(typed, Object.keys(flags), "--")}`;
      continue;
    }
    const name = meant[0]!;
    const { placeholder, repeatable } = flags[name]!;
    const value = attached?.slice(1) ?? (!placeholder ? "true" : takesNext ? rest.pop() : undefined);
    if (value === undefined) words.mistake ??= `--${name} needs a value: --${name} ${placeholder}.`;
    else words.values[name] = repeatable ? [...words.values[name] ?? [], value] : value;
  }
  return words;
}

function firstWords({ name, aliases = [] }: Command): string[] {
  return [name.split(" ")[0]!, ...aliases];
}

function commandsBeginning(word: string, commands: readonly Command[]): Command[] {
  const family = commands.filter((command) => firstWords(command).includes(word));
  if (family.length > 0) return family;
  const begun = commands.map(({ name }) => name).filter((name) => name.startsWith(`${word}-`));
  const advice = begun.length > 0 ? ` Use ${begun.join(" or ")}.` : didYouMean(word, commands.flatMap(firstWords));
  throw new UsageError(`Unknown command ${quote(word)}.${advice}`);
}

function findCommand(words: string[], commands: readonly Command[]): { command: Command; operands: string[] } {
  const family = commandsBeginning(words[0] ?? "", commands);
  const typed = words.slice(0, 2).join(" ");
  const command = family.find(({ name }) => !name.includes(" ") || name === typed);
  if (!command) {
    const names = family.map(({ name }) => name);
    throw new UsageError(`Use ${names.join(", ")}.${words[1] ? didYouMean(typed, names) : ""}`);
  }
  const operands = words.slice(command.name.split(" ").length);
  const { operands: expected = [] } = command;
  if (operands.length > expected.length && !expected.at(-1)?.includes("...")) {
    throw new UsageError(`Unexpected ${quote(operands[expected.length])}. Usage: ${usageOf(command)}`);
  }
  const missing = expected.find((name, position) => !name.startsWith("[") && !operands[position]);
  if (missing) throw new UsageError(`${missing} is missing. Usage: ${usageOf(command)}`);
  return { command, operands };
}

function checkedValue(name: string, flag: Flag<unknown>, raw: unknown): unknown {
  try {
    return flag.parse(raw);
  } catch (error) {
    throw new UsageError(`--${name} ${messageOf(error)}.`);
  }
}

function commandOption(name: CommandFlagName, raw: unknown, command: Command, commands: readonly Command[]): unknown {
  if (raw === undefined) return COMMAND_FLAGS[name].default;
  if (!command.flags?.includes(name)) {
    const owners = commands.filter(({ flags, parameters }) => flags?.includes(name) || parameters?.[name]);
    throw new UsageError(`--${name} belongs to: ${owners.map((owner) => owner.name).join(", ")}.`);
  }
  const value = checkedValue(name, COMMAND_FLAGS[name], raw);
  // An unset shell variable in `--kb "$KBS"` must not come to mean every KB.
  if (Array.isArray(value) && value.length === 0) throw new UsageError(`--${name} is empty.`);
  return value;
}

/** Whether a line can be understood, and run, with no other commands than these. */
export function needsOnly(args: string[], commands: readonly Command[]): boolean {
  const { values, positionals: [word = ""], mistake } = splitWords(args, SHARED_FLAGS);
  return !mistake && !values.help && commands.some((command) => firstWords(command).includes(word));
}

export function parseCommandLine(args: string[], commands: readonly Command[]): CommandLine {
  // Which flags there are depends on the command, and they may stand before it.
  const anyFlags = Object.assign({}, ...commands.map(({ parameters }) => parameters), SHARED_FLAGS);
  const [word = ""] = splitWords(args, anyFlags).positionals;
  const own = commands.find((command) => firstWords(command).includes(word))?.parameters ?? {};
  const { values, positionals, mistake } = splitWords(args, { ...SHARED_FLAGS, ...own });
  if (mistake) throw new UsageError(mistake);
  if (values.version) return { wants: "version" };
  if (values.help || positionals[0] === "help") {
    const [topic] = positionals.filter((word) => word !== "help");
    return { wants: "help", commands: topic ? commandsBeginning(topic, commands) : commands };
  }
  const { command, operands } = findCommand(positionals, commands);
  const { parameters = [], shared = [] } = Object.groupBy(
    Object.entries(values),
    ([name]) => name in own ? "parameters" : "shared",
  );
  const given = shared.filter(([name]) => name in SERVER_FLAGS).map(([name, raw]) => {
    const value = checkedValue(name, SHARED_FLAGS[name]!, raw);
    return [name, typeof value === "boolean" ? value : raw];
  });
  const options = (Object.keys(COMMAND_FLAGS) as CommandFlagName[])
    .map((name) => [name, commandOption(name, name in own ? undefined : values[name], command, commands)]);
  return {
    wants: "run",
    command,
    operands,
    options: Object.fromEntries(options) as CommandFlagValues,
    parameters: Object.fromEntries(parameters.map(([name, raw]) => [name, checkedValue(name, own[name]!, raw)])),
    given: Object.fromEntries(given),
  };
}
