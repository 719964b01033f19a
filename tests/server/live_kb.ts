import { parseArguments } from "../../src/tools/parameters.ts";
import { KB_TOOLS } from "../../src/tools/table.ts";
import type { Builders } from "../../src/worker/builder_pool.ts";
import { KbIndexes } from "../../src/worker/kb_indexes.ts";
import { runTool } from "../../src/worker/run_tool.ts";
import { type Files, folderWith } from "../support/files.ts";
import { BuilderMemory, runBuildJob } from "../../src/worker/build_job.ts";
import { IN_THIS_THREAD, settingsFor } from "../support/kb.ts";

/** A KB's worker in this thread, whose builds can be watched and held. */
export async function liveKb(content: Files) {
  const [folder, cache] = [folderWith(content), folderWith()];
  const seen = { processed: [] as string[], built: [] as string[] };
  const hooks: { beforeBuild?(index: string): unknown; beforeFiles?(): unknown; afterLinks?(): unknown } = {};
  let memory = new BuilderMemory();
  const builders: Builders = {
    async build(job, _request, { onLinked }) {
      await hooks.beforeBuild?.(job.index);
      let held: unknown;
      const answer = structuredClone(
        await runBuildJob(job, memory, {
          onLinked(linked) {
            onLinked?.(structuredClone(linked));
            held = hooks.afterLinks?.();
          },
        }),
      );
      if (!job.savesLater) memory.snapshots.flush();
      await held;
      if ("snapshot" in answer && answer.snapshot) seen.built.push(job.index);
      return answer;
    },
    async processFiles(task, request) {
      await hooks.beforeFiles?.();
      seen.processed.push(...task.manifest.keys());
      return IN_THIS_THREAD.processFiles(task, request);
    },
  };
  const options = { settings: settingsFor(folder.path), cache: { dir: cache.path, programId: "" }, builders };
  const indexes = new KbIndexes({ ...options, watch: false, onChange() {} });
  await indexes.sync("stamps");
  async function call(tool: string, given: Record<string, unknown>) {
    const args = parseArguments(KB_TOOLS.find(({ name }) => name === tool)!.parameters, given);
    return (await runTool(indexes, { tool, args, wantData: true }, new AbortController(), () => {})).text;
  }
  async function workAfter(edit: Files) {
    seen.processed.length = seen.built.length = 0;
    folder.write(edit);
    await indexes.sync("stamps");
    return seen;
  }
  /** As when no edit has come for a while. */
  function endBuilder() {
    memory.snapshots.flush();
    memory = new BuilderMemory();
  }
  function dispose() {
    indexes.close();
    for (const each of [folder, cache]) each[Symbol.dispose]();
  }
  return { folder, cache, indexes, hooks, call, workAfter, endBuilder, [Symbol.dispose]: dispose };
}
