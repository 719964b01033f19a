import * as fc from "fast-check";
import assert from "node:assert/strict";
import { editJsonText } from "../../src/base/json_edit.ts";
import { readJsonObject } from "../../src/base/json_file.ts";
import { editJsonFile } from "../../src/cli/user_files.ts";
import { POSIX_ONLY } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

Deno.test("an edit leaves every other byte as it was", () => {
  const theirs = '\t"9": {"id": 98765432109876543210, "x": 1.50, "y": 1e999, "名": "\\u5546😀"},\r\n\r\n\t"1" : -0';
  const before = `\uFEFF{\r\n${theirs}\r\n}`;
  const content = JSON.parse(before.slice(1));
  const added = editJsonText(before, { ...content, new: { dir: "a" } });
  assert.equal(added, `\uFEFF{\r\n${theirs},\r\n\t"new": {\r\n\t\t"dir": "a"\r\n\t}\r\n}`);
  assert.equal(editJsonText(added, content), before);
  const changed = editJsonText(before, { ...content, 9: { ...content[9], dir: "b" } });
  assert.equal(changed, before.replace('😀"}', '😀", "dir": "b"}'));
});

Deno.test("the elements that stay in a list keep their text", () => {
  const before = '{"list": [\n  {"a": 1},\n  {"n":12345678901234567890123}\n], "k": 1, "k": 2}';
  const content = JSON.parse(before);
  const after = editJsonText(before, { ...content, list: content.list.slice(1) });
  assert.equal(after, '{"list": [\n  {"n":12345678901234567890123}\n], "k": 1, "k": 2}');
});

Deno.test("edited text holds just what was wanted, whatever it held before", () => {
  const value = fc.dictionary(fc.constantFrom("a", "b", "1", "é"), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(value, value, fc.constantFrom("", " ", "\t"), (before, wanted, step) => {
      const edited = editJsonText(JSON.stringify(before, null, step), wanted);
      assert.deepEqual(JSON.parse(edited), JSON.parse(JSON.stringify(wanted)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a file that is not valid UTF-8 is refused with the cause, and is not rewritten", async () => {
  using folder = folderWith({});
  const path = `${folder.path}/a.json`;
  const gbk = Buffer.concat([Buffer.from('{"a": "'), Buffer.from("bfe2b4e6", "hex"), Buffer.from('"}')]);
  Deno.writeFileSync(path, gbk);
  assert.throws(() => readJsonObject(path), /a\.json: it is not valid UTF-8.*save it as UTF-8/);
  await assert.rejects(editJsonFile(path, () => ({})), /not valid UTF-8/);
  assert(gbk.equals(Deno.readFileSync(path)));
});

Deno.test("a file that PowerShell saved as UTF-16 is read, and stays UTF-16", async () => {
  using folder = folderWith({});
  const path = `${folder.path}/a.json`;
  Deno.writeFileSync(path, Buffer.from('\uFEFF{"库": 1}', "utf16le"));
  await editJsonFile(path, (content) => ({ ...content, b: 2 }));
  assert.equal(Buffer.from(Deno.readFileSync(path)).toString("utf16le"), '\uFEFF{"库": 1, "b": 2}');
});

Deno.test("a link whose target is away is not a missing file", POSIX_ONLY, async () => {
  using folder = folderWith({});
  const path = `${folder.path}/a.json`;
  assert.equal(readJsonObject(path), undefined);
  Deno.symlinkSync("volume/a.json", path);
  assert.throws(() => readJsonObject(path), /link that leads nowhere/);
  await assert.rejects(editJsonFile(path, () => ({})), /link that leads nowhere/);
  assert.equal(Deno.readLinkSync(path), "volume/a.json");
});
