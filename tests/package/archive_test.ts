import assert from "node:assert/strict";
import { join } from "node:path";
import { pack } from "../../scripts/package/archive.ts";
import { isPermitted, notices } from "../../scripts/package/notices.ts";
import { folderWith } from "../support/files.ts";

Deno.test("packed chunks run as modules do, and only when imported", async () => {
  const bytes = Buffer.alloc(6_000_000, "wasm");
  const program = await pack(
    new Map(Object.entries({
      "main.js": `
        import { basename } from "node:path";
        import { count } from "./shared.js";
        const [{ bytes }, { pattern }] = await Promise.all([import("./grammar.js"), import("./words.js")]);
        const refused = await import("/etc/other.js").catch(({ message }) => message);
        console.log(JSON.stringify([count, bytes.length, pattern.test("𠮷码"), basename(import.meta.url), refused]));`,
      "shared.js": "export let count = 0; await 0; export const raise = () => count++;",
      "grammar.js": `import { raise } from "./shared.js"; raise();
        export const bytes = __toBinary("${bytes.toString("base64")}");`,
      "words.js": `import { raise } from "./shared.js"; raise(); export const pattern = /^[密𠮷]码$/u;`,
      "unused.js": "throw new Error('unused');",
    })),
  );
  assert(program.length < 10_000);
  using folder = folderWith({ "lone.js": program });
  const args = ["run", "--no-config", "--no-prompt", join(folder.path, "lone.js")];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  assert.deepEqual(JSON.parse(Buffer.from(stdout).toString()), [
    2,
    bytes.length,
    true,
    "lone.js",
    "The program has no module /etc/other.js",
  ]);
});

Deno.test("the notices name each bundled package with its licence, and a copyleft one stops the build", () => {
  const manifest = (name: string, license: string) => JSON.stringify({ name, version: "1.0.0", license });
  using folder = folderWith({
    "LICENSE": "Our terms",
    "c/npm/host/open/1.0.0/package.json": manifest("open", "ISC"),
    "c/npm/host/open/1.0.0/LICENSE.md": "Open terms",
    "c/npm/host/open/1.0.0/data/LICENSE": "Data terms",
    "c/npm/host/strict/1.0.0/package.json": manifest("strict", "GPL-3.0"),
  });
  const text = notices(["// c/npm/host/open/1.0.0/data/words.txt\nvar words;"], folder.path);
  assert.match(text, /Our terms.*open 1\.0\.0 \(ISC\).*Open terms.*Data terms/s);
  assert.doesNotMatch(text, /strict/);
  assert.throws(() => notices(["// c/npm/host/strict/1.0.0/index.js"], folder.path), /strict is under GPL-3\.0/);
  assert.deepEqual(["(MIT OR GPL-3.0)", "MIT AND GPL-3.0", "undefined"].map(isPermitted), [true, false, false]);
});
