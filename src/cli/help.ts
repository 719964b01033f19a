import { PRODUCT, VERSION } from "../base/product.ts";
import type { Command } from "./command.ts";
import { COMMAND_FLAGS, type Flag, GENERAL_FLAGS, SERVER_FLAGS } from "./flags.ts";

const FIRST_COLUMN = 30;

function commandWords({ name, operands = [] }: Command): string {
  return [name, ...operands].join(" ");
}

export function usageOf(command: Command): string {
  return `${PRODUCT} ${commandWords(command)}`;
}

function flagWithValue(name: string, { placeholder }: Flag<unknown>): string {
  return `--${name}${placeholder ? ` ${placeholder}` : ""}`;
}

/** Empty for a default that needs no mention. */
function shownDefault(flag: Flag<unknown>): string {
  return flag.placeholder ? String(flag.default) : "";
}

function row(left: string, right: string): string {
  const gap = left.length < FIRST_COLUMN ? "" : `\n${" ".repeat(FIRST_COLUMN)}`;
  return `${left.padEnd(FIRST_COLUMN)}${gap}${right}`;
}

function flagRow(name: string, flag: Flag<unknown>, indent = "  "): string {
  const fallback = shownDefault(flag) && ` (default: ${shownDefault(flag)})`;
  return row(indent + flagWithValue(name, flag), `${flag.help}${fallback}${flag.env ? ` [$${flag.env}]` : ""}`);
}

function flagRows({ flags = [], parameters = {} }: Command, indent: string): string[] {
  const all = [...Object.entries(parameters), ...flags.map((name) => [name, COMMAND_FLAGS[name]] as const)];
  return all.map(([name, flag]) => flagRow(name, flag, indent));
}

function toolHelp(command: Command): string {
  const { details = [], aliases = [] } = command;
  return [
    `Usage: ${usageOf(command)} [FLAGS]`,
    ...details,
    ...aliases.length > 0 ? [`Also called: ${aliases.join(", ")}`] : [],
    ["Flags:", ...flagRows(command, "  ")].join("\n"),
    "The server that runs here is found by --home, --state-dir or --config, as for status.",
  ].join("\n\n");
}

export function helpText(commands: readonly Command[]): string {
  const { tools = [], others = [] } = Object.groupBy(commands, ({ parameters }) => parameters ? "tools" : "others");
  if (others.length === 0) return tools.map(toolHelp).join("\n\n");
  const commandRow = (command: Command): string => row(`  ${commandWords(command) || "(none)"}`, command.help);
  const toolRows = [
    "",
    "Tools, which ask a running server. TOOL --help shows the flags of each.",
    ...tools.map(commandRow),
    ...(tools[0]?.flags ?? []).map((name) => flagRow(name, COMMAND_FLAGS[name], "      ")),
  ];
  return [
    `${PRODUCT} ${VERSION}: serves a team's knowledge bases over MCP, REST and a web page.`,
    "",
    `Usage: ${PRODUCT} [COMMAND] [FLAGS]`,
    "",
    "Commands:",
    ...others.flatMap((command) => [commandRow(command), ...flagRows(command, "      ")]),
    ...tools.length > 0 ? toolRows : [],
    "",
    "Flags:",
    ...Object.entries({ ...SERVER_FLAGS, ...GENERAL_FLAGS }).map(([name, flag]) => flagRow(name, flag)),
  ].join("\n");
}
