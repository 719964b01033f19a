/** `deno task bench HOME [--kb KEY] [--questions 500] [--peer COMMAND] [--alone]` measures this server beside its peers. */

import { cpSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readRegistry } from "../src/catalog/registry.ts";
import { folderWith } from "../tests/support/files.ts";
import { COMMAND } from "../tests/support/server.ts";
import { measureEdits } from "./bench/edits.ts";
import { measureBuild } from "./bench/ours.ts";
import { measurePython, measureRipgrep, measureZoekt } from "./bench/peers.ts";
import { drawQuestions } from "./bench/questions.ts";
import { renderReport } from "./bench/report.ts";

const { values, positionals: [home] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    kb: { type: "string" },
    questions: { type: "string", default: "500" },
    peer: { type: "string" },
    alone: { type: "boolean" },
  },
});
if (!home) throw new Error("Usage: deno task bench HOME [--kb KEY] [--questions 500] [--peer COMMAND] [--alone]");
const entries = readRegistry(join(home, "kb_registry.json"), resolve(home))?.filter(({ dir }) => dir) ?? [];
const chosen = entries.filter(({ key }) => key === (values.kb ?? key));
if (chosen.length === 0) throw new Error(`No such KB in ${home}. "deno task generate HOME" makes one.`);

console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GB, Deno ${Deno.version.deno}`,
);
for (const { key, dir: original } of chosen) {
  // A copy, because the benchmark edits files and the Python server writes into a KB.
  using scratch = folderWith();
  const dir = join(scratch.path, "kb");
  cpSync(Deno.realPathSync(original!), dir, { recursive: true, filter: (path) => !/[\\/](\.git|_state)$/.test(path) });
  scratch.write({ "kb_registry.json": { [key]: { dir } } });
  const subject = {
    home: scratch.path,
    kb: key,
    dir,
    questions: await drawQuestions(dir),
    count: Number(values.questions),
  };
  const ours = await measureBuild(subject, COMMAND, "ours");
  const peer = values.peer ? await measureBuild(subject, values.peer.split(" "), "peer") : undefined;
  const zoekt = values.alone ? undefined : await measureZoekt(subject);
  const ripgrep = values.alone ? undefined : await measureRipgrep(subject);
  const python = values.alone ? undefined : await measurePython(subject);
  const edits = await measureEdits(subject, COMMAND, "ours");
  console.log(`\n${key}\n\n${renderReport({ ours, edits, peer, python, ripgrep, zoekt })}`);
}
