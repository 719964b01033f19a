import assert from "node:assert/strict";
import { LIMITS } from "../../src/base/limits.ts";
import { checkSourceSize } from "../../src/source/size_limit.ts";
import { kbWith } from "../support/kb.ts";

/** Checks small files whose manifest says that together they are just past the limit. */
async function checkCopies(extension: string, content: string | Uint8Array): Promise<number> {
  const count = LIMITS.sourceBytes / LIMITS.fileBytes + 1;
  const paths = Array.from({ length: count }, (_, number) => `source/${number}.${extension}`);
  using kb = await kbWith(Object.fromEntries(paths.map((path) => [path, content])), []);
  const entry = { stamp: `${LIMITS.fileBytes}`, role: "own", hash: "" } as const;
  return checkSourceSize(kb.files.recording(new Map(paths.map((path) => [path, entry]))));
}

Deno.test("too much source is refused by the manifest's sizes", async () => {
  await assert.rejects(checkCopies("java", "class A {}"), /more than the limit of 2 GB of text/);
});

Deno.test("binary files and pictures do not count toward the limit on source", async () => {
  assert.equal(await checkCopies("dat", new Uint8Array(100)), 0);
  assert.equal(await checkCopies("png", "x"), 0);
});
