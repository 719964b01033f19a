import assert from "node:assert/strict";
import { KbFiles } from "../../src/files/kb_files.ts";
import { Listings } from "../../src/graph/listings.ts";
import { folderWith } from "../support/files.ts";
import { settingsFor } from "../support/kb.ts";

Deno.test("listings find a file behind a link only where a tool may read it", () => {
  using outside = folderWith({ "B.java": "" });
  using folder = folderWith({ "source/repos/a/A.java": "", "source/repos/a/node_modules/x.js": "" });
  const repos = `${folder.path}/source/repos`;
  Deno.symlinkSync(outside.path, `${repos}/out`, { type: "dir" });
  Deno.symlinkSync(`${outside.path}/B.java`, `${repos}/a/B.java`, { type: "file" });
  Deno.symlinkSync(`${repos}/a`, `${repos}/same`, { type: "dir" });
  const listings = new Listings(new KbFiles(settingsFor(folder.path)));
  const paths = ["a/A.java", "same/A.java", "a/Gone.java", "a/B.java", "out/B.java", "a/../a/A.java"];
  assert.deepEqual(paths.filter((path) => listings.exists(`source/repos/${path}`)), ["a/A.java", "same/A.java"]);
  assert.deepEqual(listings.namesIn("source/repos/a").sort(), ["A.java", "B.java", "node_modules"]);
  for (const name of ["out", "gone", "a/node_modules"]) assert.deepEqual(listings.namesIn(`source/repos/${name}`), []);
});
