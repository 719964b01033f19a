/** Measures this server beside its peers. */

import { cpSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readRegistry } from "../src/catalog/registry.ts";
import { folderWith } from "../tests/support/files.ts";
import { COMMAND } from "../tests/support/server.ts";
import { Build } from "./bench/build.ts";
import { measureCodegraph } from "./bench/codegraph.ts";
import { measureEdits } from "./bench/edits.ts";
import { measurePython, measureRipgrep, startZoekt } from "./bench/peers.ts";
import { type Latencies, timeQueries } from "./bench/queries.ts";
import { drawQuestions, type Subject } from "./bench/questions.ts";
import { type Figures, renderReport } from "./bench/report.ts";

const USAGE = `Usage: deno task bench HOME [--kb KEY] [--questions 500] [--peer COMMAND] [--starts]
  --peer    runs another build of this server
  --starts  measures only the starts and the memory, of one server that has all the KBs`;

const { values, positionals: [home] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    kb: { type: "string" },
    questions: { type: "string", default: "500" },
    peer: { type: "string" },
    starts: { type: "boolean" },
  },
});

/** Both builds' starts. They rest side by side, and `whileRunning` may then ask them. */
async function measureStarts(
  home: string,
  kb: string,
  whileRunning?: (ours: Build, peer: Build | undefined) => Promise<Latencies>,
  afterRestart?: (ours: Build) => Promise<Figures["edits"]>,
): Promise<Figures> {
  using ourState = folderWith();
  using peerState = folderWith();
  await using ours = new Build(COMMAND, home, ourState.path);
  await using peer = values.peer ? new Build(values.peer.split(" "), home, peerState.path) : undefined;
  const builds = peer ? [ours, peer] : [ours];
  for (const build of builds) await build.startCold(kb);
  const latencies = await whileRunning?.(ours, peer);
  for (const build of builds) await build.noteMemoryAndStop();
  for (const build of builds) await build.timeWarmStarts();
  if (afterRestart) await ours.start();
  return { ours: ours.figures, peer: peer?.figures, latencies, edits: await afterRestart?.(ours) };
}

async function measureKb(kb: string, original: string): Promise<Figures> {
  // A copy, because the benchmark edits files and the peers write into a KB.
  using scratch = folderWith();
  const [home, dir] = [scratch.path, join(scratch.path, "kb")];
  cpSync(Deno.realPathSync(original), dir, { recursive: true, filter: (path) => !/[\\/](\.git|_state)$/.test(path) });
  scratch.write({ "kb_registry.json": { [kb]: { dir } } });
  const subject: Subject = { home, kb, dir, questions: await drawQuestions(dir), count: Number(values.questions) };
  const figures = await measureStarts(home, kb, async (ours, peer) => {
    await using zoekt = await startZoekt(subject);
    return await timeQueries(subject, { url: ours.url, peerUrl: peer?.url, zoekt: zoekt?.search });
  }, (ours) => measureEdits(subject, ours.url));
  return {
    ...figures,
    ripgrep: await measureRipgrep(subject),
    python: await measurePython(subject),
    codegraph: await measureCodegraph(subject),
  };
}

if (!home) throw new Error(USAGE);
const entries = readRegistry(join(home, "kb_registry.json"), resolve(home))?.filter(({ dir }) => dir) ?? [];
const chosen = entries.filter(({ key }) => key === (values.kb ?? key));
if (chosen.length === 0) throw new Error(`No such KB in ${home}. "deno task generate HOME" makes one.`);

const gigabytes = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} cores (${cpus()[0]?.model}), ${gigabytes} GB, Deno ${Deno.version.deno}`);
if (values.starts) console.log(`\n${renderReport(await measureStarts(resolve(home), chosen[0]!.key))}`);
else for (const { key, dir } of chosen) console.log(`\n${key}\n\n${renderReport(await measureKb(key, dir!))}`);
