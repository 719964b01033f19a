import assert from "node:assert/strict";
import { Gate } from "../../src/access/gate.ts";
import { cli, homeWith, statusOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { post, rpc } from "../support/mcp.ts";
import { eventually, serverWith, startServer } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";
import { appWith } from "../support/stub_app.ts";

/** Reserved for documentation. It is only ever a value here. */
const ELSEWHERE = "203.0.113.9";
const FORWARDED = { "x-forwarded-for": ELSEWHERE };
const BOTH_REMEDIES = /token add NAME.*--open/;
const VERSION_1 = Deno.readTextFileSync(new URL("tokens_v1.json", import.meta.url));

async function send({ app }: Awaited<ReturnType<typeof appWith>>, peer: string, path: string, init: RequestInit = {}) {
  const response = await app.handle(new Request(`http://127.0.0.1:22902${path}`, init), peer);
  return { status: response.status, text: await response.text() };
}

Deno.test("with no token, every route but the probes refuses another machine and names both remedies", async () => {
  await using server = await appWith({ host: "0.0.0.0" });
  const gets = ["/kbs", "/ask?text=a", "/sse", "/me", "/metrics", "/unanswered", "/openapi.json", "/unknown"];
  const posts = ["/mcp", "/messages", "/ask", "/_refresh"];
  for (const path of [...gets, ...posts]) {
    // The Host would be refused too, but mending it would not help.
    const headers = { host: "kb.intranet.example", authorization: "Bearer guess" };
    const { status, text } = await send(
      server,
      ELSEWHERE,
      path,
      posts.includes(path) ? post(rpc("ping"), headers) : { headers },
    );
    assert.deepEqual([status, JSON.parse(text).code], [403, "LOCAL_ONLY"], path);
    assert.match(text, BOTH_REMEDIES);
  }
  for (const path of ["/health", "/ready"]) assert.equal((await send(server, ELSEWHERE, path)).status, 200);
});

Deno.test("the machine itself is answered by any of its addresses, unless a proxy's header says otherwise", async () => {
  await using server = await appWith();
  const own = ["127.0.0.1", "127.0.1.1", "::1", "::ffff:127.0.0.1", ...Deno.networkInterfaces().map((i) => i.address)];
  for (const peer of own) assert.equal((await send(server, peer, "/kbs")).status, 200, peer);
  assert.equal((await send(server, `::ffff:${ELSEWHERE}`, "/kbs")).status, 403);
  for (const name of ["Forwarded", "X-Forwarded-For", "X-Real-IP", "X-Forwarded-Prefix"]) {
    for (const value of ["127.0.0.1", ""]) {
      assert.equal((await send(server, "127.0.0.1", "/kbs", { headers: { [name]: value } })).status, 403, name);
    }
  }
});

Deno.test("--open admits everyone, but never beats a token", async () => {
  await using open = await appWith({ open: true });
  assert.equal((await send(open, ELSEWHERE, "/kbs", { headers: FORWARDED })).status, 200);
  await using both = await appWith({ open: true, token: "t" });
  assert.equal((await send(both, "127.0.0.1", "/kbs")).status, 401);
  assert.equal((await send(both, ELSEWHERE, "/kbs", { headers: { ...FORWARDED, "x-mcp-api-key": "t" } })).status, 200);
});

Deno.test("in a container no address is trusted, and the commands still get in", () => {
  using home = folderWith();
  const gate = new Gate({ token: undefined, operatorSecret: "s", tokensFile: `${home.path}/t`, inContainer: true });
  assert.throws(() => gate.check(new Headers(), "127.0.0.1").checkPeer(), { code: "LOCAL_ONLY" });
  gate.check(new Headers({ authorization: "Bearer s" }), "127.0.0.1").checkPeer();
});

Deno.test("a server that has seen tokens stays closed without the file, and takes them again when it is back", () => {
  using home = folderWith({ "tokens.json": VERSION_1 });
  const gate = new Gate({ token: undefined, operatorSecret: "s", tokensFile: `${home.path}/tokens.json`, open: true });
  const identify = (token: string) => gate.check(new Headers({ "x-mcp-api-key": token }), "127.0.0.1").identify();
  home.remove("tokens.json");
  for (const token of ["", "reader-token"]) assert.throws(() => identify(token), { code: "UNAUTHORIZED" });
  assert.equal(gate.mode, "token");
  home.write({ "tokens.json": VERSION_1 });
  assert.equal(identify("reader-token").name, "reader");
});

Deno.test("the log, status and both doctors say who is answered and what to do", async () => {
  await using home = homeWith(SHOP_HOME);
  await using server = await startServer(home.path);
  await eventually(() => BOTH_REMEDIES.test(server.log()));
  for (const command of ["status", "doctor"]) assert.match((await home.run([command])).out, BOTH_REMEDIES);
  await using proxy = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => server.request("/mcp", { method: "POST", headers: FORWARDED, body: await request.text() }),
  );
  const { out } = await cli(["doctor", `127.0.0.1:${proxy.addr.port}/mcp`]);
  assert.match(out, /FAIL authenticate.*\n +Fix: .*token add NAME.*--open/);
});

Deno.test("$EWANKB_OPEN opens a server, restart keeps that, and --open=false ends it", async () => {
  await using home = homeWith();
  const outsider = async () => {
    const response = await fetch(`${home.url}/kbs`, { headers: FORWARDED });
    await response.body?.cancel();
    return response.status;
  };
  assert.equal((await home.run(["start"], { env: { EWANKB_OPEN: "maybe" } })).code, 1);
  await home.run(["start"], { env: { EWANKB_OPEN: "1" } });
  assert.match((await home.run(["doctor"])).out, /WARN access: Anyone/);
  await home.run(["restart"]);
  assert.equal(await outsider(), 200);
  await home.run(["restart", "--open=false"]);
  assert.deepEqual([await outsider(), await statusOf(`${home.url}/kbs`)], [403, 200]);
});

Deno.test("a named config that is missing stops a start", async () => {
  const start = serverWith({}, { flags: ["--config", "no-such-config.json"] });
  await assert.rejects(start, /no-such-config\.json does not exist/);
});
