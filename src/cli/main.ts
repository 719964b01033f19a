import { messageOf } from "../base/errors.ts";
import { PRODUCT, VERSION } from "../base/product.ts";
import { parseCommandLine } from "./arguments.ts";
import { helpText } from "./help.ts";
import { acceptLaunch, relaunch } from "./relaunch.ts";
import { UsageError } from "./usage_error.ts";

/** Resolves with the exit code. */
export async function runCommandLine(words: string[], programUrl: string): Promise<number> {
  try {
    const { args, canServe } = acceptLaunch(words, programUrl);
    const line = parseCommandLine(args);
    if (line.wants !== "run") {
      console.log(line.wants === "help" ? helpText(line.commands) : `${PRODUCT} ${VERSION}`);
      return 0;
    }
    if (line.command.name === "" && !canServe) return await relaunch(programUrl, args);
    return await line.command.run({ ...line, programUrl });
  } catch (error) {
    console.error(`${PRODUCT}: ${messageOf(error)}`);
    if (!(error instanceof UsageError)) return 1;
    console.error(`Run ${PRODUCT} --help for the commands and flags.`);
    return 2;
  }
}
