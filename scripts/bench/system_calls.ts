/** The calls about data and about the whole system. Their targets come from the server's own lists. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Item, LISTS } from "../../src/tools/overview/items.ts";
import type { Calls } from "./calls.ts";
import type { Subject } from "./questions.ts";
import { Random } from "./random.ts";

const CONTEXT_LINES = 3;

/** A kind of target that the KB lacks is left out. */
export async function systemCalls(url: string, { kb, dir, count }: Subject): Promise<Calls[]> {
  const random = new Random(2);
  const listed = async (kind: string): Promise<Item[]> => {
    const reply = await fetch(`${url}/overview?${new URLSearchParams({ kb, kind, max_results: "1000" })}`);
    return random.shuffled((await reply.json()).data.items as Item[]);
  };
  const [modules, endpoints, tables, settings] = [
    await listed(""),
    await listed("endpoints"),
    await listed("tables"),
    await listed("config"),
  ];
  const names = (items: Item[]): string[] => [...new Set(items.map(({ name }) => name))];
  const calls: Calls[] = [
    ["`overview` of a module", "overview", modules.map(({ path }) => ({ path }))],
    [
      "`overview`, a list",
      "overview",
      Array.from({ length: count }, (_, index) => ({ kind: LISTS[index % LISTS.length], offset: index % 20 })),
    ],
    ["`trace` of a table", "trace", names(tables).map((target) => ({ target }))],
    ["`trace` of a setting", "trace", names(settings).map((target) => ({ target }))],
    ["`ask` with a URL", "ask", names(endpoints).map((query_text) => ({ query_text }))],
    ["`ask` with a stack trace", "ask", endpoints.map((handler) => ({ query_text: stackTraceIn(handler) }))],
    ["`impact`", "impact", endpoints.slice(0, count * 2).map((handler) => ({ diff: diffIn(dir, handler) }))],
  ];
  return calls.filter(([, , { length }]) => length > 1);
}

function stackTraceIn({ path, symbol, line }: Item): string {
  const names = path.replace(/^.*\/java\//, "").split("/");
  const library = "\tat org.example.Dispatcher.handle(Dispatcher.java:7)\n".repeat(30);
  return `java.lang.IllegalStateException\n\tat ${names.slice(0, -1).join(".")}.${symbol}(${names.at(-1)}:${
    line + 1
  })\n${library}`;
}

/** Changes the first line of a handler's body. */
function diffIn(dir: string, { path, line }: Item): string {
  const lines = readFileSync(join(dir, "source", path), "utf8").split(/\r?\n/);
  const first = Math.max(0, line - CONTEXT_LINES);
  const [before, old, after] = [
    lines.slice(first, line),
    lines[line] ?? "",
    lines.slice(line + 1, line + 1 + CONTEXT_LINES),
  ];
  const range = `${first + 1},${before.length + 1 + after.length}`;
  const context = (some: string[]): string[] => some.map((text) => ` ${text}`);
  return [
    `--- a/${path}`,
    `+++ b/${path}`,
    `@@ -${range} +${range} @@`,
    ...context(before),
    `-${old}`,
    `+${old} check();`,
    ...context(after),
  ].join("\n");
}
