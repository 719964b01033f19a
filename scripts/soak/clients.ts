/** Many real clients that ask questions with known answers. */

import { connect, textOf } from "../../tests/support/mcp.ts";
import { Random } from "../bench/random.ts";
import { javaPath, type SyntheticModule } from "../bench/synthetic_module.ts";

const CALLS_PER_CONNECTION = 200;

export interface Question {
  name: string;
  arguments: Record<string, unknown>;
  /** A right answer holds this, and no other question's does by accident. */
  expected: string;
}

export function drawQuestion(random: Random, modules: SyntheticModule[]): Question {
  const module = random.pick(modules);
  const { name, comment } = random.pick(module.methods);
  const implementation = javaPath(module, "ServiceImpl");
  const [tool, args, expected] = random.pick<[string, Record<string, unknown>, string]>([
    ["search_source", { query_text: name }, `${implementation}:`],
    ["search_source", { query_text: `void ${name}\\(`, regex: true }, `${implementation}:`],
    ["query_kb", { query_text: comment }, `source/docs/${module.name}.md`],
    ["query_graph", { query_text: name }, `${module.name}Service`],
    ["ask", { query_text: comment }, name],
    ["trace", { target: `${module.name}ServiceImpl.${name}` }, `${module.name}Controller`],
    // A read gives the file as it is on disk, so it must be one that git is not replacing.
    ["read_source_file", { path: javaPath(module, "Record") }, `public class ${module.name}Record`],
  ]);
  return { name: tool, arguments: args, expected };
}

export interface Tally {
  calls: number;
  faults: string[];
}

/** Half of the clients use each transport. They reconnect now and then, so that leaked sessions would show. */
export async function runClients(
  url: string,
  modules: SyntheticModule[],
  count: number,
  stop: AbortSignal,
): Promise<Tally> {
  const tally: Tally = { calls: 0, faults: [] };
  await Promise.all(Array.from({ length: count }, async (_, number) => {
    const random = new Random(number);
    while (!stop.aborted) {
      await using client = await connect(number % 2 ? "sse" : "http", `${url}/${number % 2 ? "sse" : "mcp"}`);
      for (let asked = 0; asked < CALLS_PER_CONNECTION && !stop.aborted; asked++, tally.calls++) {
        const { expected, ...call } = drawQuestion(random, modules);
        const text = await client.callTool(call).then(textOf, String);
        if (!text.includes(expected)) tally.faults.push(`${JSON.stringify(call)} gave: ${text.slice(0, 300)}`);
      }
    }
  }));
  return tally;
}
