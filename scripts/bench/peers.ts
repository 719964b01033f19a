/** The Python server, ripgrep and zoekt. Each is measured if it is on PATH. */

import { join } from "node:path";
import { originalCalls } from "./calls.ts";
import { McpSession } from "./mcp_session.ts";
import { type Ask, type Latency, memoryMb, timeEach } from "./measure.ts";
import { onPath, run, Served } from "./processes.ts";
import type { Subject } from "./questions.ts";

/** Its calls take seconds, so it gets only the first of the questions. */
const PYTHON_QUESTIONS = 10;
const RIPGREP_QUESTIONS = 40;

export interface PythonFigures {
  coldMs: number;
  warmMs: number;
  peakMb: number;
  /** By measure. */
  calls: Map<string, Latency>;
}

/** Both servers install a command of the same name, so this one is found as a module of `python3`. */
export async function measurePython(subject: Subject): Promise<PythonFigures | undefined> {
  const { home, kb } = subject;
  const python = onPath("python3");
  if (!python || !await run(python, ["-c", "import ewankb_server"]).then(() => true, () => false)) return undefined;
  const files = ["--registry", join(home, "kb_registry.json"), "--log-file", join(home, "python.log")];
  const command = [python, "-m", "ewankb_server.server", "--host", "127.0.0.1", ...files];
  const serve = (): Served => new Served((port) => [...command, "--port", port], { HOME: home });
  await using cold = serve();
  const coldMs = await cold.answers("/health");
  const session = await McpSession.open(cold.url);
  const calls = new Map<string, Latency>();
  for (const [measure, tool, args] of originalCalls(subject)) {
    calls.set(measure, await timeEach(args, PYTHON_QUESTIONS, (each) => session.call(tool, { kb, ...each })));
  }
  const peakMb = memoryMb(cold.child.pid, "VmHWM");
  await cold[Symbol.asyncDispose]();
  await using warm = serve();
  return { coldMs, warmMs: await warm.answers("/health"), peakMb, calls };
}

export async function measureRipgrep({ dir, questions: { rareNames } }: Subject): Promise<Latency | undefined> {
  const ripgrep = onPath("rg");
  if (!ripgrep) return undefined;
  return await timeEach(rareNames, RIPGREP_QUESTIONS, (name) => run(ripgrep, ["-inF", name, join(dir, "source")]));
}

/** Indexes the subject, and serves it. */
export async function startZoekt(
  { home, dir, questions }: Subject,
): Promise<AsyncDisposable & { search: Ask<string> } | undefined> {
  const [indexer, webserver] = [onPath("zoekt-index"), onPath("zoekt-webserver")];
  if (!indexer || !webserver) return undefined;
  const index = join(home, "zoekt");
  await run(indexer, ["-index", index, "-disable_ctags", join(dir, "source")]);
  const server = new Served((port) => [webserver, "-index", index, "-rpc", "-listen", `127.0.0.1:${port}`]);
  async function search(name: string): Promise<boolean> {
    const body = JSON.stringify({ Q: `case:no content:${name}`, Opts: { TotalMaxMatchCount: 50 } });
    const response = await fetch(`${server.url}/api/search`, { method: "POST", body });
    return (await response.json()).Result.MatchCount > 0;
  }
  // Its port opens before its shards are loaded.
  do await server.answers("/"); while (!await search(questions.rareNames.at(-1)!));
  return { search, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() };
}
