import { existsSync } from "node:fs";
import { readJsonFile } from "../../src/base/json_file.ts";
import { type Files, folderWith } from "./files.ts";
import { COMMAND, freePort } from "./server.ts";

export const POSIX_ONLY = { ignore: Deno.build.os === "windows" };
export const LINUX_ONLY = { ignore: Deno.build.os !== "linux" };

/** For a test that runs another program. Without it the test is skipped, except in CI, where it fails. */
export function needs(program: string | undefined) {
  return { ignore: !program && Deno.env.get("CI") !== "true" };
}

const CLEAN_ENV = {
  NO_COLOR: "1",
  EWANKB_TOKEN: "",
  EWANKB_SERVER_KBS: "",
  EWANKB_SERVER_CONFIG: "",
  EWANKB_STATE_DIR: "",
  EWANKB_OPEN: "",
  EWANKB_URL: "",
};

export interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
}

/** Runs the program to its end. `text` is all that it printed. */
export async function cli(args: string[], { env, cwd, input = "" }: RunOptions = {}) {
  const child = new Deno.Command(COMMAND[0]!, {
    args: [...COMMAND.slice(1), ...args],
    env: { ...CLEAN_ENV, ...env },
    cwd,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // A command that reads nothing may have ended first.
  const sent = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), sent]);
  const out = Buffer.from(stdout).toString();
  return { code, out, text: out + Buffer.from(stderr).toString() };
}

/** Runs the program to its end in a terminal, and gives all that it wrote there. Needs Linux. */
export async function inTerminal(args: string[]) {
  const line = [...COMMAND, ...args].map((word) => `'${word}'`).join(" ");
  const options = { args: ["-qec", line, "/dev/null"], env: { ...CLEAN_ENV, TERM: "xterm" } };
  return Buffer.from((await new Deno.Command("script", options).output()).stdout).toString();
}

/** A temporary HOME for commands. Its config keeps every server on loopback, and one left running is stopped. */
export function homeWith(files: Files = {}) {
  const port = freePort();
  const folder = folderWith({ "config.json": { server: { host: "127.0.0.1", port, log_file: "" } }, ...files });
  const pidFile = `${folder.path}/ewankb-server.pid`;
  const run = (args: string[], options: RunOptions = {}) =>
    cli(["--home", folder.path, "--config", `${folder.path}/config.json`, ...args], options);
  return {
    path: folder.path,
    write: folder.write,
    remove: folder.remove,
    port,
    url: `http://127.0.0.1:${port}`,
    pidFile,
    run,
    json: (name: string) => JSON.parse(readJsonFile(`${folder.path}/${name}`)!.text.trim()),
    async [Symbol.asyncDispose]() {
      if (existsSync(pidFile)) await run(["stop"]);
      folder[Symbol.dispose]();
    },
  };
}

export async function statusOf(url: string, token?: string, method = "GET") {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(url, { method, headers }).catch(() => undefined);
  await response?.body?.cancel();
  return response?.status;
}
