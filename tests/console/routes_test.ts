import assert from "node:assert/strict";
import { join } from "node:path";
import { serverWith } from "../support/server.ts";
import { PNG } from "./samples.ts";

const ORDERS = `package shop;
import java.util.List;
class Orders {
  Stock stock;
  Cart cart;
  void cancel(List<String> log) {
    stock.release();
    cart.release();
    stock.add();
    log.add("x");
  }
}
`;

Deno.test("the routes that serve the console", async (test) => {
  await using server = await serverWith({
    "kb_registry.json": { a: { exclude: ["private/**"] } },
    "a/source/docs/flow.svg": '<svg xmlns="http://www.w3.org/2000/svg"><!-- mysql://root:hunter2pw@db/x --></svg>',
    "a/source/docs/refund.md": "# 退款\n\n七天内可以退款。\n",
    "a/source/docs/text.png": "password: hunter2pw",
    "a/source/docs/private/note.md": "x",
    "a/source/repos/r/Orders.java": ORDERS,
    "a/source/repos/r/Stock.java": "package shop;\nclass Stock {\n  void release() {}\n  void add() {}\n}\n",
    "a/source/repos/r/Cart.java": "package shop;\nclass Cart {\n  void release() {}\n}\n",
  });
  for (const path of ["source/docs/图.png", "source/docs/private/a.png", "top.png"]) {
    Deno.writeFileSync(join(server.home.path, "a", path), PNG);
  }

  await test.step("an image is served as data, unless it is hidden, outside or no image", async () => {
    const image = async (path) => (await server.raw("/read/image", { path })).body;
    assert.deepEqual((await image("source/docs/图.png")).data, { media_type: "image/png", base64: PNG.toBase64() });
    const svg = atob((await image("source/docs/flow.svg")).data.base64);
    assert.match(svg, /^<svg/);
    assert.doesNotMatch(svg, /hunter2pw/);
    for (const path of ["source/docs/private/a.png", "top.png", "../a/top.png", "source/docs/text.png"]) {
      assert.equal((await image(path)).code, "PATH_REFUSED", path);
    }
    const afar = await server.raw("/read/image", { path: "source/docs/图.png" }, {
      headers: { "x-forwarded-for": "203.0.113.9" },
    });
    assert.equal(afar.body.code, "LOCAL_ONLY");
  });

  await test.step("a name leads to what its own line means, and a mere namesake is a guess", async () => {
    async function meaning(line, name) {
      const { data } = await server.get("/definition", { path: "repos/r/Orders.java", line, name });
      return [data.certainty, ...data.symbols.map(({ symbol }) => symbol)];
    }
    assert.deepEqual(await meaning(7, "release"), ["resolved", "Stock.release"]);
    assert.deepEqual(await meaning(8, "release"), ["resolved", "Cart.release"]);
    assert.deepEqual(await meaning(6, "cancel"), ["resolved", "Orders.cancel"]);
    assert.deepEqual(await meaning(4, "Stock"), ["resolved", "Stock"]);
    assert.equal((await meaning(10, "add"))[0], "guessed");
    assert.deepEqual(await meaning(10, "log"), ["guessed"]);
  });

  await test.step("only a question that the KB cannot answer is unanswered, until it can", async () => {
    const unanswered = async () => (await server.get("/unanswered")).questions.map(({ text }) => text);
    await server.get("/search/source", { text: "退款是怎么实现的" });
    await server.get("/trace", { target: "nothing" });
    await server.get("/ask", { text: "量子纠缠" });
    assert.deepEqual(await unanswered(), ["量子纠缠"]);
    server.home.write({ "a/source/docs/new.md": "# 量子纠缠\n\n量子纠缠的说明。\n" });
    await server.refresh();
    await server.get("/ask", { text: "量子纠缠" });
    assert.deepEqual(await unanswered(), []);
  });
});
