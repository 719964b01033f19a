import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { COMMAND, freePort } from "../../tests/support/server.ts";

const POLL_MS = 50;

export function onPath(program: string): string | undefined {
  return Deno.env.get("PATH")?.split(delimiter).map((dir) => join(dir, program)).find(existsSync);
}

/** Gives what the program prints, or throws with its errors. */
export async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, env, stdin: "null" }).output();
  if (!success) throw new Error(`${program} failed: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout);
}

/** A server on loopback, timed from the moment it is spawned. */
export class Served implements AsyncDisposable {
  readonly url: string;
  readonly child: Deno.ChildProcess;
  readonly #spawnedAt = performance.now();
  #running = true;

  constructor(command: (port: string) => string[], env: Record<string, string> = {}) {
    const port = String(freePort());
    const [program, ...args] = command(port);
    this.url = `http://127.0.0.1:${port}`;
    this.child = new Deno.Command(program!, { args, env, stdin: "null", stdout: "null", stderr: "null" }).spawn();
    this.child.status.then(() => this.#running = false);
  }

  /** Milliseconds from the spawn until `path` answers 200. */
  async answers(path: string): Promise<number> {
    while (this.#running) {
      const response = await fetch(this.url + path).catch(() => undefined);
      await response?.arrayBuffer();
      if (response?.ok) return performance.now() - this.#spawnedAt;
      await delay(POLL_MS);
    }
    throw new Error(`The server exited before ${path} answered.`);
  }

  /** Unlike a kill, this also waits for a process that the command has started. */
  async stop(): Promise<void> {
    if (this.#running) this.child.kill("SIGTERM");
    await this.child.status;
  }

  async kill(): Promise<void> {
    if (this.#running) this.child.kill("SIGKILL");
    await this.child.status;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}

/** A build of this server, logging as it does by default. Later flags override earlier ones. */
export function serveBuild(command: string[], home: string, ...flags: string[]): Served {
  const fixed = ["--home", home, "--host", "127.0.0.1", "--log-file", join(home, "server.log")];
  return new Served((port) => [...command, ...fixed, "--port", port, ...flags], { EWANKB_TOKEN: "" });
}

/** The process that serves, which for a bundle is a child of the one that was started. */
export function servingPid(stateDir: string): number {
  return JSON.parse(Deno.readTextFileSync(join(stateDir, "ewankb-server.pid"))).pid;
}

export function serveOurs(home: string, ...flags: string[]): Served {
  return serveBuild(COMMAND, home, ...flags);
}
