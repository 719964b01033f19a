import { messageOf } from "../base/errors.ts";
import { PRODUCT, VERSION } from "../base/product.ts";
import { needsOnly, parseCommandLine } from "./arguments.ts";
import { prepareBinary } from "./binary_runtime.ts";
import { COMMANDS } from "./command_table.ts";
import { helpText } from "./help.ts";
import { acceptLaunch, relaunch } from "./relaunch.ts";
import { terminalText } from "./terminal.ts";
import { UsageError } from "./usage_error.ts";

/** Resolves with the exit code. */
export async function runCommandLine(words: string[], programUrl: string): Promise<number> {
  try {
    prepareBinary();
    const { args, canServe } = acceptLaunch(words, programUrl);
    // A server's launcher lives long, and should not hold the code of every tool.
    const tools = needsOnly(args, COMMANDS) ? [] : (await import("./tool_commands.ts")).TOOL_COMMANDS;
    const line = parseCommandLine(args, [...COMMANDS, ...tools]);
    if (line.wants !== "run") {
      console.log(line.wants === "help" ? helpText(line.commands) : `${PRODUCT} ${VERSION}`);
      return 0;
    }
    if (line.command.name === "" && !canServe) return await relaunch(programUrl, args);
    return await line.command.run({ ...line, programUrl });
  } catch (error) {
    console.error(terminalText(`${PRODUCT}: ${messageOf(error)}`));
    if (!(error instanceof UsageError)) return 1;
    console.error(`Run ${PRODUCT} --help for the commands, and ${PRODUCT} COMMAND --help for one's flags.`);
    return 2;
  }
}
