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

export function helpText(commands: readonly Command[]): string {
  return [
    `${PRODUCT} ${VERSION}: serves a team's knowledge bases over MCP, REST and a web page.`,
    "",
    `Usage: ${PRODUCT} [COMMAND] [FLAGS]`,
    "",
    "Commands:",
    ...commands.flatMap((command) => [
      row(`  ${commandWords(command) || "(none)"}`, command.help),
      ...(command.flags ?? []).map((name) => flagRow(name, COMMAND_FLAGS[name], "      ")),
    ]),
    "",
    "Flags:",
    ...Object.entries({ ...SERVER_FLAGS, ...GENERAL_FLAGS }).map(([name, flag]) => flagRow(name, flag)),
  ].join("\n");
}
