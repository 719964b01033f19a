import assert from "node:assert/strict";
import { mock } from "node:test";
import { editJsonFile } from "../../src/cli/user_files.ts";
import { homeWith, POSIX_ONLY, statusOf } from "../support/cli.ts";
import { eventually, startServer } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";

type Home = ReturnType<typeof homeWith>;

async function addToken(home: Home, ...args: string[]) {
  const { code, out, text } = await home.run(["token", "add", ...args]);
  assert.equal(code, 0, text);
  return out.trim();
}

Deno.test("tokens are stored hashed, and none is lost when several are made at once", async () => {
  await using home = homeWith({ ...SHOP_HOME, "tokens.json": "" });
  assert.match((await home.run(["token", "list"])).out, /stays closed/);
  const tokens = await Promise.all([
    addToken(home, "a"),
    addToken(home, "张三", "--kb", "shop", "--server", "wiki"),
    addToken(home, "b", "--admin", "--server", "*"),
  ]);
  const stored = Deno.readTextFileSync(`${home.path}/tokens.json`);
  for (const token of tokens) assert(/^ewkb_[0-9a-f]{64}$/.test(token) && !stored.includes(token.slice(5)));
  if (!POSIX_ONLY.ignore) assert.equal(Deno.statSync(`${home.path}/tokens.json`).mode! & 0o777, 0o600);
  const listed: Record<string, unknown>[] = JSON.parse((await home.run(["token", "list", "--json"])).out);
  assert.deepEqual(listed.map(({ name, admin, kbs, servers }) => [name, admin, kbs, servers]).sort(), [
    ["a", false, "all", []],
    ["b", true, "all", "all"],
    ["张三", false, ["shop"], ["wiki"]],
  ]);

  for (const args of [["add", "A"], ["add", "operator"], ["add", "a\nb"], ["revoke", "nobody"]]) {
    assert.notEqual((await home.run(["token", ...args])).code, 0);
  }
  assert.equal(Deno.readTextFileSync(`${home.path}/tokens.json`), stored);
  assert.match((await home.run(["token", "add", "c", "--kb", "shpo"])).text, /warning: .*Did you mean shop\?/);
});

Deno.test("root leaves the token file to the owner of HOME", POSIX_ONLY, async () => {
  await using home = homeWith();
  if (Deno.uid() === 0) Deno.chownSync(home.path, 12345, 12345);
  const { uid, gid } = Deno.statSync(home.path);
  using mocks = new DisposableStack();
  mocks.defer(() => mock.restoreAll());
  mock.method(Deno, "uid", () => 0);
  const chown = mock.method(Deno, "chownSync");
  await editJsonFile(`${home.path}/tokens.json`, () => ({}));
  assert.deepEqual(chown.mock.calls.at(-1)!.arguments, [`${home.path}/tokens.json`, uid, gid]);
  assert.equal(Deno.statSync(`${home.path}/tokens.json`).uid, uid);
});

Deno.test("token add and revoke leave the other tokens' text as it was", async () => {
  const theirs = `{"version":1,"tokens":[{"name":"a","sha256":"${"0".repeat(64)}","badge":12345678901234567891}]}`;
  await using home = homeWith({ "tokens.json": theirs });
  await addToken(home, "b");
  assert.equal(home.json("tokens.json").tokens[1].name, "b");
  await home.run(["token", "revoke", "b"]);
  assert.equal(Deno.readTextFileSync(`${home.path}/tokens.json`), theirs);
});

Deno.test("tokens take effect at once, on open streams too, and revoking the last one opens nothing", async () => {
  await using home = homeWith(SHOP_HOME);
  await using server = await startServer(home.path);
  const anonymous = await server.request("/sse");
  const [reader, admin] = [await addToken(home, "张三"), await addToken(home, "ops", "--admin")];
  assert.match(await anonymous.text(), /event: endpoint/);
  assert.deepEqual([await statusOf(`${server.url}/kbs`), await statusOf(`${server.url}/kbs`, reader)], [401, 200]);
  assert.equal(await statusOf(`${server.url}/_refresh`, reader, "POST"), 403);
  assert.equal(await statusOf(`${server.url}/_refresh`, admin, "POST"), 200);
  await eventually(() => /list_kbs \|.* user=张三 /.test(server.log()));

  const stream = await server.request("/sse", { headers: { authorization: `Bearer ${reader}` } });
  for (const name of ["张三", "ops"]) await home.run(["token", "revoke", name]);
  assert.match(await stream.text(), /event: endpoint/);
  for (const token of [undefined, reader, admin]) assert.equal(await statusOf(`${server.url}/kbs`, token), 401);
  assert.equal((await home.run(["status"])).code, 0);
  assert(!server.log().includes("ewkb_"));
});

Deno.test("nothing that a token is shown bears a trace of a KB that it may not see", async () => {
  await using home = homeWith({
    ...SHOP_HOME,
    "kb_registry.json": { shop: {}, canary: { name: "CANARY", description: "CANARY" }, canary_gone: {} },
    "canary/source/docs/a.md": "# 退款 CANARY\n退款 CANARY",
  });
  const [narrow, wide] = [await addToken(home, "a", "--kb", "shop", "--admin"), await addToken(home, "b")];
  await using server = await startServer(home.path);
  const text = async (token: string, path: string, init: RequestInit = {}) =>
    (await server.request(path, { ...init, headers: { authorization: `Bearer ${token}` } })).text();
  const rpc = (token: string, method: string, params = {}) =>
    text(token, "/mcp", { method: "POST", body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) });
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const revealing = (token: string) =>
    Promise.all([
      ...["/kbs", "/metrics", "/query/kb?text=a&kb=unknown"].map((path) => text(token, path)),
      ...["/query/kb", "/search/source", "/ask"].map((route) => text(token, `${route}?text=退款&kb=*`)),
      rpc(token, "initialize", hello),
      rpc(token, "resources/list"),
      rpc(token, "tools/call", { name: "list_kbs" }),
    ]);

  await text(wide, "/query/kb?text=zzzz&kb=canary");
  for (const reply of await revealing(wide)) assert.match(reply, /canary/i);
  const others = ["/unanswered", "/openapi.json", "/me", "/query/kb?text=退款"].map((path) => text(narrow, path));
  const lists = ["tools/list", "prompts/list", "resources/templates/list"].map((method) => rpc(narrow, method));
  for (const reply of [...await revealing(narrow), ...await Promise.all([...others, ...lists])]) {
    assert.doesNotMatch(reply, /canary/i);
  }

  const { resources } = JSON.parse(await rpc(wide, "resources/list")).result;
  const asked = async (kb: string) =>
    [
      await text(narrow, `/query/kb?text=a&kb=${kb}`),
      await rpc(narrow, "resources/read", { uri: resources[0].uri.replace("shop", kb) }),
    ].join().replaceAll(kb, "KB").replace(/[0-9a-f]{16}/g, "TRACE");
  assert.equal(await asked("canary"), await asked("absent"));

  assert.doesNotMatch(await text(narrow, "/_refresh", { method: "POST" }), /canary/i);
  home.write({ "kb_registry.json": '{"canary": x}' });
  assert.doesNotMatch(await text(narrow, "/_refresh", { method: "POST" }) + await text(narrow, "/kbs"), /canary/i);
});
