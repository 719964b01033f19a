import assert from "node:assert/strict";
import { Gate } from "../../src/access/gate.ts";
import { POSIX_ONLY } from "../support/cli.ts";
import { folderWith, savedByNotepad } from "../support/files.ts";

/** As the first release wrote it. It must stay readable, so it is never regenerated. */
const VERSION_1 = Deno.readTextFileSync(new URL("tokens_v1.json", import.meta.url));
const REFUSED = { code: "UNAUTHORIZED" };

function gateIn(folder: string, token?: string) {
  const gate = new Gate({ token, operatorSecret: "secret", tokensFile: `${folder}/tokens.json` });
  return (presented = "", header = "x-mcp-api-key") =>
    gate.check(new Headers({ [header]: presented }), "address").identify();
}

Deno.test("a version 1 file gives each person their grants, however it was saved", () => {
  for (const content of [VERSION_1, savedByNotepad(VERSION_1)]) {
    using home = folderWith({ "tokens.json": content });
    const identify = gateIn(home.path, "shared-token");
    const { id: readerId, ...reader } = identify("bearer reader-token", "authorization");
    const { id: adminId, ...admin } = identify("admin-token");
    assert.deepEqual(reader, { name: "reader", authenticated: true, admin: false, kbs: ["shop"], servers: [] });
    assert.deepEqual(admin, { name: "管理员", authenticated: true, admin: true, kbs: "all", servers: ["wiki"] });
    assert.notEqual(readerId, adminId);
    assert(identify("shared-token").admin);
    assert.throws(() => identify(JSON.parse(VERSION_1).tokens[0].sha256), REFUSED);
  }
});

Deno.test("a file that is empty, broken or from a later version closes the server until it is mended", () => {
  using home = folderWith();
  const identify = gateIn(home.path);
  assert.equal(identify().authenticated, false);
  const later = VERSION_1.replace('"version": 1', '"version": 2');
  for (const content of ["", "{}", "[]", VERSION_1.slice(0, 200), later, VERSION_1.replace('"all"', '"shop"')]) {
    home.write({ "tokens.json": content });
    for (const token of ["", "reader-token"]) assert.throws(() => identify(token), REFUSED, content);
    assert.equal(identify("secret").name, "operator");
    home.write({ "tokens.json": `${VERSION_1}\n` });
    assert.equal(identify("reader-token").name, "reader");
  }
});

Deno.test("a mistyped grant grants nothing", () => {
  using home = folderWith({ "tokens.json": VERSION_1.replace('"kbs"', '"kb"') });
  assert.deepEqual(gateIn(home.path)("reader-token").kbs, []);
});

Deno.test("a link to nowhere, or a folder, in the file's place closes the server", POSIX_ONLY, () => {
  using home = folderWith({ "folder/tokens.json/a": "" });
  Deno.symlinkSync("missing", `${home.path}/tokens.json`);
  for (const folder of [home.path, `${home.path}/folder`]) assert.throws(() => gateIn(folder)(), REFUSED);
});
