import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "../../src/catalog/cache_folders.ts";
import { entriesOfFolders, withGivenFolders } from "../../src/catalog/given_folders.ts";
import { parseEntry } from "../../src/catalog/registry.ts";
import { HostGuard } from "../../src/http/host_guard.ts";
import { folderWith } from "../support/files.ts";
import { serverWith } from "../support/server.ts";

const DOCUMENT = { "shop/domains/a/README.md": "退款规则" };

Deno.test("a running server removes the week-old snapshots of a KB that has left the registry", async () => {
  await using server = await serverWith({ ...DOCUMENT, "kb_registry.json": { shop: {} } });
  const folderOf = (key: string) => cacheFolder(join(server.home.path, "cache"), key);
  const longAgo = new Date(Date.now() - 8 * 24 * 3_600_000);
  for (const key of ["left", "recent"]) Deno.mkdirSync(folderOf(key));
  for (const key of ["shop", "left"]) Deno.utimeSync(folderOf(key), longAgo, longAgo);
  await server.refresh();
  assert.deepEqual(["shop", "left", "recent"].map(folderOf).map(existsSync), [true, false, true]);
});

Deno.test("an allowed host may be given as a URL", () => {
  const allowedHosts = ["https://KB.example.com/kb/", "http://wiki.example.com:8080"];
  const guard = new HostGuard({ host: "0.0.0.0", machineName: "box", allowedHosts, allowedOrigins: [] });
  guard.checkHost("kb.example.com");
  guard.checkHost("wiki.example.com:8080");
  assert.throws(() => guard.checkHost("other.example.com"), /--allowed-hosts/);
});

Deno.test("a timeout may be written in quotes", () => {
  const entryWith = (timeout_seconds: unknown) => parseEntry("erp", { url: "http://erp", timeout_seconds }, "/");
  assert.equal(entryWith("5").remote?.timeoutSeconds, 5);
  for (const wrong of ["", "n/a", true]) assert.match(entryWith(wrong).problem!, /"timeout_seconds"/);
});

Deno.test("what the registry hides stays hidden when --dir names a folder above or inside that KB's", () => {
  using root = folderWith({ "git/shop/api/a.txt": "", "git/shopping/a.txt": "" });
  const registered = [parseEntry("shop", { dir: "git/shop", exclude: ["hr/**"] }, root.path)];
  const excludeOf = (dir: string) =>
    withGivenFolders(registered, entriesOfFolders([join(root.path, dir)])).at(-1)!.exclude;
  assert.deepEqual(["git", "git/shop/api", "git/shopping"].map(excludeOf), [["hr/**"], ["hr/**"], []]);
});
