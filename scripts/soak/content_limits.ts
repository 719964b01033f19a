/** Goes past each stated limit on what a KB holds. The KB must say why, and go on serving what it had. */

import assert from "node:assert/strict";
import { appendFileSync, linkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../src/base/limits.ts";
import { DOCUMENT_LIMITS } from "../../src/extractors/limits.ts";
import { docx, pdf, pptx, run, zip } from "../../tests/extractors/samples.ts";
import { writeFiles } from "../../tests/support/files.ts";
import type { LimitTrial } from "./capped.ts";
import { warnings } from "./faults.ts";

/** `write` gets the KB's folder. */
function trial(growthCapMb: number, write: (dir: string) => void, ...expected: RegExp[]): LimitTrial {
  return {
    growthCapMb,
    async exceed(server, { home }): Promise<void> {
      write(join(home, "kb"));
      await (await fetch(`${server.url}/_refresh`, { method: "POST" })).text();
      const said = await warnings(server);
      for (const pattern of expected) assert.match(said, pattern);
    },
  };
}

/** In pieces, since it is more than one string holds. */
function writeGraph(dir: string, head: string, count: number, item: (index: number) => string, tail: string): void {
  const [path, piece] = [join(dir, "graph/graph.json"), 10_000];
  writeFileSync(path, head + item(0));
  for (let first = 1; first < count; first += piece) {
    appendFileSync(
      path,
      Array.from({ length: Math.min(piece, count - first) }, (_, at) => `,${item(first + at)}`).join(""),
    );
  }
  appendFileSync(path, tail);
}

function writeTooMuchSource(dir: string): void {
  const line = "class Filler { int count() { return 1; } }\n";
  const copy = (number: number): string => join(dir, `source/Filler${number}.java`);
  writeFileSync(copy(0), line.repeat(Math.floor(LIMITS.fileBytes / line.length)));
  for (let number = 1; number <= LIMITS.sourceBytes / LIMITS.fileBytes; number++) linkSync(copy(0), copy(number));
}

function writeTooManyNodes(dir: string): void {
  const node = (id: number): string => `{"id":"n${id}","label":"Node${id}","source_file":"a/F${id >> 4}.java"}`;
  writeGraph(dir, '{"nodes":[', LIMITS.graphNodes + 1, node, '],"links":[]}');
}

function writeTooManyLinks(dir: string): void {
  const link = (id: number): string => `{"source":"n${id % 99_991}","target":"n${id % 99_989}","relation":"calls"}`;
  writeGraph(dir, '{"nodes":[],"links":[', LIMITS.graphEdges + 1, link, "]}");
}

/** One node, with an attribute that takes four times its size when it is parsed. */
function writeHeapFiller(dir: string): void {
  const zeros = `[${Array(1_024).fill(0)}]`;
  writeGraph(dir, '{"links":[],"nodes":[{"id":"a","label":[', LIMITS.builderHeapMb * 150, () => zeros, "]}]}");
}

const OVERSIZED_DOCUMENTS: Record<string, [write: () => Uint8Array | string, message: string]> = {
  "unpacked.docx": [() => docx(" ".repeat(DOCUMENT_LIMITS.unpackedBytes)), "bytes when unpacked"],
  "parts.docx": [
    () => zip(Object.fromEntries(Array.from({ length: DOCUMENT_LIMITS.parts + 1 }, (_, at) => [`word/${at}.xml`, ""]))),
    "parts",
  ],
  "characters.docx": [
    () => docx(`<w:p>${run("word ".repeat(2_000))}</w:p>`.repeat(DOCUMENT_LIMITS.characters / 9_000)),
    "characters",
  ],
  "pages.pdf": [() => pdf(Array(DOCUMENT_LIMITS.pages + 1).fill("")), "pages"],
  "slides.pptx": [() => pptx(Array(DOCUMENT_LIMITS.pages + 1).fill("")), "pages"],
  "cells.csv": [() => `${"a,".repeat(99)}a\n`.repeat(DOCUMENT_LIMITS.cells / 100 + 1), "cells"],
  "bytes.pdf": [() => new Uint8Array(LIMITS.documentBytes + 1), "too large"],
};

export const CONTENT_LIMITS: Record<string, LimitTrial> = {
  "A file's size": trial(1_024, (dir) => {
    writeFiles(dir, { "source/huge.txt": "x".repeat(LIMITS.fileBytes + 1) });
  }, /huge\.txt.*too large/),
  "All source text": trial(1_024, writeTooMuchSource, /more than the limit of 2(\.0)? GB of text/),
  "A graph's size": trial(1_024, (dir) => {
    truncateSync(join(dir, "graph/graph.json"), LIMITS.graphBytes + 1);
  }, /graph\.json: .*the limit is/),
  "A graph's nodes": trial(1_536, writeTooManyNodes, /limit of [\d,]+ nodes/),
  "A graph's links": trial(1_536, writeTooManyLinks, /limit of [\d,]+ links/),
  "A builder's heap": trial(LIMITS.builderHeapMb + 2_048, writeHeapFiller, /memory/),
  "The converters' limits": trial(2_048, (dir) => {
    for (const [name, [write]] of Object.entries(OVERSIZED_DOCUMENTS)) {
      writeFiles(dir, { [`source/docs/${name}`]: write() });
    }
  }, ...Object.entries(OVERSIZED_DOCUMENTS).map(([name, [, message]]) => new RegExp(`${name}.*${message}`))),
};
