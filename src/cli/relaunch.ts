/**
 * Starts this program again as another process. The sandbox needs an unstable flag of Deno, which a checkout has from
 * deno.json and a binary has baked in. A lone bundle cannot ask whether it has it, so it runs itself again to be sure.
 */

import { fileURLToPath } from "node:url";
import { hasPermission } from "../base/permissions.ts";

const IS_WINDOWS = Deno.build.os === "windows";
const PARENT_CHECK_MS = 250;

export const STOP_SIGNALS: Deno.Signal[] = IS_WINDOWS ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM"];
export const RELOAD_SIGNALS: Deno.Signal[] = IS_WINDOWS ? [] : ["SIGUSR1", "SIGHUP"];

const SMALL_HEAP_FLAGS = [
  // Else V8 keeps the heap of a builder that has ended.
  "--no-memory-pool-share-memory-on-teardown",
  // Else a builder's garbage piles up to three times what it holds, and each thread's young objects to 96 MB.
  "--heap-growing-percent=60",
  "--max-semi-space-size=8",
  "--no-allocation-site-pretenuring",
];
/** Another V8 may lack one of them, and would then not start. */
const V8_FLAGS = Deno.version.v8.startsWith("15.0.") ? [`--v8-flags=${SMALL_HEAP_FLAGS}`] : [];

/** What the bundle is run and compiled with. bin/ewankb-server.js has the same list. */
export const RUNTIME_FLAGS = [
  "-A",
  "--no-prompt",
  "--unstable-worker-options",
  "--unstable-no-legacy-abort",
  ...V8_FLAGS,
];

/** As the first argument, says that RUNTIME_FLAGS were given. `=PID` names a parent that only relays. */
const MARK = "--runtime-ready";

export interface Launch {
  args: string[];
  /** False when the program must be run again before it can serve. */
  canServe: boolean;
}

function isBundle(programUrl: string): boolean {
  return !Deno.build.standalone && !programUrl.endsWith(".ts");
}

/** At a terminal, Deno asks the user about whatever the sandbox refuses, unless it was given --no-prompt. */
function wouldPrompt(): boolean {
  const canRelaunch = hasPermission({ name: "run" });
  return !Deno.build.standalone && Deno.stdin.isTerminal() && canRelaunch;
}

/** Takes the mark off the arguments. A relay cannot pass SIGKILL on, so its child ends when it finds it gone. */
export function acceptLaunch(args: string[], programUrl: string): Launch {
  const [mark, relay] = args[0]?.split("=") ?? [];
  if (mark !== MARK) return { args, canServe: !isBundle(programUrl) && !wouldPrompt() };
  if (relay) Deno.unrefTimer(setInterval(() => Deno.ppid === Number(relay) || Deno.exit(1), PARENT_CHECK_MS));
  return { args: args.slice(1), canServe: true };
}

/** The arguments for `Deno.execPath()` that run this program with `args`. */
export function ownArguments(programUrl: string, args: string[], mark = MARK): string[] {
  if (Deno.build.standalone) return args;
  const config = isBundle(programUrl) ? "--no-config" : `--config=${fileURLToPath(new URL("deno.json", programUrl))}`;
  return ["run", ...RUNTIME_FLAGS, config, fileURLToPath(programUrl), mark, ...args];
}

/** Runs the program with the flags that it needs, passes signals on, and resolves with its exit code. */
export async function relaunch(programUrl: string, args: string[]): Promise<number> {
  const child = new Deno.Command(Deno.execPath(), { args: ownArguments(programUrl, args, `${MARK}=${Deno.pid}`) })
    .spawn();
  for (const signal of [...STOP_SIGNALS, ...RELOAD_SIGNALS]) {
    // A Windows console sends Ctrl+C to the child as well, and has no gentle signal to pass on.
    Deno.addSignalListener(signal, () => IS_WINDOWS || child.kill(signal));
  }
  return (await child.status).code;
}
