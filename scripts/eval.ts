/** Measures relevance: documents on sets in BEIR layout, and code on a file of questions. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/base/errors.ts";
import { type BeirScore, evaluateBeir } from "./eval/beir.ts";
import { evaluateQuestions } from "./eval/questions.ts";
import { evaluateSystems, isSystemLabels } from "./eval/systems.ts";
import { markdownTable } from "./markdown_table.ts";

const USAGE = `Usage: deno task eval PATH... [--home HOME] [--only KINDS] [--clones DIR] [--misses]
  PATH  a retrieval set in BEIR layout, a folder of them, a JSON file of questions,
        or files of eval/systems, which are reported together
  KINDS  of a system's labels, such as callers,routes
  DIR   has a git clone of each system, for the measure of commits
  HOME  the folder whose kb_registry.json lists the questions' KBs (default: $EWANKB_HOME)`;

async function retrievalReport(path: string): Promise<string> {
  const inside = [...Deno.readDirSync(path)].map(({ name }) => join(path, name)).sort();
  const sets = [path, ...inside].filter((dir) => existsSync(join(dir, "corpus.jsonl")));
  if (sets.length === 0) throw new Error(`Neither ${path} nor a folder in it has a corpus.jsonl`);
  const scores: BeirScore[] = [];
  for (const dir of sets) scores.push(await evaluateBeir(dir));
  const mean = scores.reduce((sum, { ndcg }) => sum + ndcg, 0) / scores.length;
  return markdownTable(["Set", "Documents", "Queries", "nDCG@10"], [
    ...scores.map(({ name, documents, queries, ndcg }) => [name, documents, queries, ndcg.toFixed(1)]),
    ...scores.length > 1 ? [["Mean", "", "", mean.toFixed(1)]] : [],
  ]);
}

async function questionsReport(path: string, home: string | undefined): Promise<string> {
  if (!home) throw new Error(`Give --home, or set EWANKB_HOME, to say where the KBs of ${path} are`);
  const { measures, misses } = await evaluateQuestions(path, home);
  const list = misses.map((miss) => `- ${miss}`).join("\n");
  return markdownTable(["Questions", "Measure", "Result"], measures) + (list && `\n\nMisses:\n${list}`);
}

try {
  const { values, positionals } = parseArgs({
    args: Deno.args,
    options: {
      home: { type: "string", default: Deno.env.get("EWANKB_HOME") ?? "" },
      only: { type: "string" },
      clones: { type: "string" },
      misses: { type: "boolean" },
    },
    allowPositionals: true,
  });
  if (positionals.length === 0) throw new Error(USAGE);
  const systems = positionals.filter(isSystemLabels);
  if (systems.length > 0) {
    const { rows, misses } = await evaluateSystems(systems, values.home, values.only?.split(","), values.clones);
    console.log([markdownTable(["Measure", "Of", "Result", "Count"], rows), ...values.misses ? misses : []].join("\n"));
  }
  for (const path of positionals.filter((path) => !systems.includes(path))) {
    const report = Deno.statSync(path).isDirectory ? retrievalReport(path) : questionsReport(path, values.home);
    console.log(`${path}\n\n${await report}\n`);
  }
} catch (error) {
  console.error(messageOf(error));
  Deno.exit(1);
}
