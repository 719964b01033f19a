import assert from "node:assert/strict";
import { isOtherLanguage } from "../../../src/code/languages/settings/translations.ts";
import { savedByNotepad } from "../../support/files.ts";
import { structureOf } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";

async function entriesOf(channel: "config" | "text", files: Record<string, string | Uint8Array>) {
  const { facts } = await structureOf(files);
  return facts.inChannel(channel, "provides").map(({ key, detail, line }) => `${key}=${detail}@${line}`).sort();
}

const FORMATS: [string, string, string[]][] = [
  ["application.yml", "db:\n  password: Xk29dlqPz\n  hosts:\n    - a\n---\nport: @port@\n", [
    "db.hosts.0=a@4",
    "db.password=******@2",
    "port=@port@@6",
  ]],
  ["app.properties", "# note\norder.limit = 5\nlong: a,\\\n  b\n", ["long=a,b@3", "order.limit=5@2"]],
  ["appsettings.json", '{\n // note\n "Order": { "Limit": 5, },\n}', ["Order.Limit=5@3"]],
  ["appsettings.Test.json", '{"Shop": 1234567890123456789, "Rate": 1.10}', [
    "Rate=1.10@1",
    "Shop=1234567890123456789@1",
  ]],
  ["config.toml", '[order]\nlimit = 5 # most\nnote = """\nno = 1\n"""\n', ["order.limit=5@2", "order.note=@3"]],
  ["Web.config", '<configuration>\n<add key="Limit" value="5"/></configuration>', ["Limit=5@2"]],
  ["compose.yaml", "services:\n  api:\n    image: api\n    environment:\n      - LIMIT=5\n", ["LIMIT=5@5"]],
  ["package.json", '{"name": "shop"}', []],
  ["project.config.json", `{"appid": "x"}`, []],
  ["openapi.yaml", "openapi: 3.0.0\ninfo:\n  title: Shop\n", []],
];

Deno.test("settings files provide their keys, however they were saved", async (test) => {
  for (const [name, text, expected] of FORMATS) {
    await test.step(name, async () => {
      assert.deepEqual(await entriesOf("config", { [`shop/${name}`]: text }), expected);
      assert.deepEqual(await entriesOf("config", { [`shop/${name}`]: savedByNotepad(text) }), expected);
    });
  }
});

Deno.test("translations are read in Chinese and English only", async () => {
  const entries = await entriesOf("text", {
    "shop/locales/zh-CN.json": '{"cart": {"empty": "购物车是空的"}}',
    "shop/locales/de/cart.json": '{"empty": "Leer"}',
    "shop/messages_fr.properties": "sold=Vendu",
    "shop/mail_de.properties": "hello=Hallo",
    "shop/messages.properties": "sold=\\u552e\\u7f44",
    "shop/locale/zh_CN/LC_MESSAGES/django.po": 'msgid ""\nmsgstr "x"\n\nmsgid "Too "\n"late"\nmsgstr "已过期"\n',
  });
  assert.deepEqual(entries, ["Too late=已过期@4", "cart.empty=购物车是空的@1", "sold=售罄@1"]);
});

Deno.test("a resource keeps the spaces around an entity", async () => {
  const resources = '<root><data name="Save">\n  <value>Save &amp; close</value>\n</data></root>';
  assert.deepEqual(await entriesOf("text", { "shop/Labels.resx": resources }), ["Save=Save & close@1"]);
});

Deno.test("a value that is cut ends with an ellipsis", async () => {
  const path = "shop/app.properties";
  const outline = await outlineText(path, `hosts=${"a,".repeat(300)}`, "hand-written");
  assert.equal(outline!.entries![0]!.value, `${"a,".repeat(250)}…`);
});

Deno.test("a name of two letters is another language only if it is a language's code", () => {
  const paths = [
    "locales/pay/wx.json",
    "locales/ui/cart.json",
    "locales/de/wx.json",
    "locales/jp.json",
    "locales/cn.json",
  ];
  assert.deepEqual(paths.filter(isOtherLanguage), ["locales/de/wx.json", "locales/jp.json"]);
});
