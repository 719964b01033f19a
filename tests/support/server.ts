// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Files, folderWith } from "./files.ts";

export const MAIN = fileURLToPath(new URL("../../main.ts", import.meta.url));

/** The program under test: main.ts, or what EWANKB_CMD names, such as the bundle or a binary. */
export const COMMAND = Deno.env.get("EWANKB_CMD")?.split(" ") ?? [Deno.execPath(), "run", "-A", MAIN];

export function freePort() {
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  probe.close();
  return probe.addr.port;
}

/** Polls until `check` gives something truthy. The limit only ends a test that would hang. */
export async function eventually<T>(check: () => T | Promise<T>, what = "the condition", limitMs = 120_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await delay(40)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export interface ServerOptions {
  flags?: string[];
  env?: Record<string, string>;
  port?: number;
  /** Sent with every request made through the returned helpers. */
  headers?: Record<string, string>;
  /** The route that must answer 200 before this returns. */
  waitFor?: "/ready" | "/health";
}

/** Runs the real program on loopback, for an `await using` block. */
export async function startServer(home: string, options: ServerOptions = {}) {
  const port = options.port ?? freePort();
  const url = `http://127.0.0.1:${port}`;
  const flags = ["--home", home, "--host", "127.0.0.1", "--port", String(port), "--log-file=", ...options.flags ?? []];
  const child = new Deno.Command(COMMAND[0]!, {
    args: [...COMMAND.slice(1), ...flags],
    env: {
      NO_COLOR: "1",
      EWANKB_TOKEN: "",
      EWANKB_OPEN: "",
      EWANKB_SERVER_KBS: "",
      EWANKB_SERVER_CONFIG: "",
      ...options.env,
    },
    stdin: "null",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  let log = "";
  let running = true;
  const logged = (async () => {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) log += text;
  })();
  const exited = child.status.finally(() => running = false);

  const request = (path: string, init: RequestInit = {}) =>
    fetch(url + path, { ...init, headers: { ...options.headers, ...init.headers as object } });
  async function raw(route: string, params: Record<string, unknown> = {}, init: RequestInit = {}) {
    const response = await request(`${route}?${new URLSearchParams(params as Record<string, string>)}`, init);
    return { status: response.status, body: await response.json() as any };
  }
  async function get(route: string, params: Record<string, unknown> = {}) {
    const { status, body } = await raw(route, params);
    assert.equal(status, 200, JSON.stringify(body));
    return body;
  }
  async function stop(signal: Deno.Signal = "SIGTERM") {
    if (running) child.kill(signal);
    await logged;
    return await exited;
  }

  await eventually(async () => {
    assert(running, `The server exited:\n${log}`);
    return (await raw(options.waitFor ?? "/ready").catch(() => undefined))?.status === 200;
  }, "the server").catch(async (error) => {
    await stop("SIGKILL");
    throw error;
  });
  return {
    url,
    port,
    child,
    request,
    raw,
    get,
    stop,
    log: () => log,
    refresh: () => raw("/_refresh", {}, { method: "POST" }),
    [Symbol.asyncDispose]: async () => void await stop("SIGKILL"),
  };
}

/** The same over a temporary HOME that holds `files`. */
export async function serverWith(files: Files, options: ServerOptions = {}) {
  const home = folderWith(files);
  const server = await startServer(home.path, options);
  return {
    ...server,
    home,
    async [Symbol.asyncDispose]() {
      await server.stop("SIGKILL");
      home[Symbol.dispose]();
    },
  };
}
