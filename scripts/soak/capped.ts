import { join } from "node:path";
import { folderWith } from "../../tests/support/files.ts";
import { generateKb } from "../bench/generate.ts";
import { memoryMb } from "../bench/measure.ts";
import { run, type Served, serveOurs, servingPid } from "../bench/processes.ts";
import { answersRightly, type Fixture } from "./faults.ts";

export interface LimitTrial {
  /** The cap counts reserved memory too, of which a runtime has much, so it is set this far above the level at rest. */
  growthCapMb: number;
  /** Goes past a limit, and checks the refusal. */
  exceed(server: Served, fixture: Fixture): Promise<void>;
}

/** Runs a trial on a new server whose memory is capped, which must then still answer rightly. Returns a summary. */
export async function underMemoryCap({ growthCapMb, exceed }: LimitTrial): Promise<string> {
  using home = folderWith({ "kb_registry.json": { kb: {} } });
  const fixture = { home: home.path, modules: generateKb(join(home.path, "kb"), 0.1, 1) };
  // Without watching, a trial's files are seen only when they are whole.
  await using server = serveOurs(home.path, "--reload-interval", "0");
  await server.answers("/ready");
  const [pid, startedAt] = [servingPid(home.path), Date.now()];
  await run("prlimit", [`--pid=${pid}`, `--data=${Math.round(memoryMb(pid, "VmData") + growthCapMb) * 2 ** 20}`]);
  await exceed(server, fixture);
  const seconds = Math.round((Date.now() - startedAt) / 1_000);
  await answersRightly(server, fixture);
  return `refused, in ${seconds} s and a peak of ${Math.round(memoryMb(pid, "VmHWM"))} MB`;
}
