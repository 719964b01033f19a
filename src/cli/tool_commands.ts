/** A command for each tool, derived from the tool table. */

import { quote } from "../base/errors.ts";
import { ALL_TOOLS, restName } from "../service/tool_service.ts";
import type { Parameter } from "../tools/parameters.ts";
import type { ToolDescription } from "../tools/tool.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./command_table.ts";
import { callTool, type MainParameter } from "./commands/tool.ts";
import type { Flag } from "./flags.ts";

function dashed(name: string): string {
  return name.replaceAll("_", "-");
}

function firstWord(name: string): string {
  return name.split(/[_ ]/)[0]!;
}

function flagOf({ schema, convert, allowed }: Parameter<unknown>): Flag<unknown> {
  const words = schema.enum as string[] | undefined;
  const placeholders = { boolean: undefined, integer: "N", string: words?.filter(Boolean).join("|") ?? "TEXT" };
  return {
    help: schema.description.replace(/\.$/, ""),
    placeholder: placeholders[schema.type],
    default: schema.default ?? "",
    // What was typed is sent, since the server's limits are the ones that count.
    parse(raw): unknown {
      if (raw === "" || convert(raw) !== undefined) return raw;
      throw new Error(`must be ${allowed}, not ${quote(raw)}`);
    },
  };
}

/** The operand: the parameter that is required, or else the first one that is text. */
function mainParameter({ parameters }: ToolDescription): MainParameter | undefined {
  const texts = Object.entries(parameters).filter(([name, { schema }]) => name !== "kb" && schema.type === "string");
  const [name, parameter] = texts.find(([, { schema }]) => schema.default === undefined) ?? texts[0] ?? [];
  if (!name || !parameter) return undefined;
  // A question may be typed without quotes, and long text, such as a list of paths, has one item to a line.
  const separator = name === "query_text" ? " " : parameter.long ? "\n" : undefined;
  return { name: restName(name), required: parameter.schema.default === undefined, separator };
}

function toolCommand(tool: ToolDescription, otherNames: string[]): Command {
  const isShortUnique = otherNames.every((other) => firstWord(other) !== firstWord(tool.name));
  const [name = "", ...aliases] = new Set([
    ...isShortUnique ? [firstWord(tool.name)] : [],
    dashed(tool.name),
    tool.name,
  ]);
  const main = mainParameter(tool);
  const operand = main?.name.toUpperCase();
  const parameters = Object.entries(tool.parameters).map(([name, parameter]) => [
    dashed(restName(name)),
    flagOf(parameter),
  ]);
  const fromInput = `It is read from standard input if it is -${main?.required ? " or left out" : ""}.`;
  return {
    name,
    aliases,
    operands: main ? [`[${operand}${main.separator ? "..." : ""}]`] : [],
    flags: ["json", "url", "token"],
    parameters: Object.fromEntries(parameters),
    help: tool.title,
    details: [tool.description, ...main ? [`${operand} is the same as --${dashed(main.name)}. ${fromInput}`] : []],
    run: (invocation) => callTool(tool.route, main, invocation),
  };
}

/** A command is named by its tool's first word where that says which: `search`, but `query-kb`. */
export function toolCommands(tools: readonly ToolDescription[]): Command[] {
  return tools.map((tool) =>
    toolCommand(tool, [...COMMANDS, ...tools].filter((other) => other !== tool).map(({ name }) => name))
  );
}

export const TOOL_COMMANDS: readonly Command[] = toolCommands(ALL_TOOLS);
