import assert from "node:assert/strict";
import { shownTexts } from "./support.ts";

const TEXTS: [code: string, text: string][] = [
  ['show(String.format(KEY, id, "x"));', "user:{}:x"],
  ['show(String.format(Locale.ROOT, "%2$s/%1$s 100%%", "a", "b"));', "b/a 100%"],
  ['show("/a/%s".formatted(Topic.PAID.code));', "/a/order.paid"],
  ['show(MessageFormat.format("{1}-{0}", "a", "b"));', "b-a"],
  ['show(StrUtil.format("/a/{}/{}", "b", id));', "/a/b/{}"],
  ["show(Topic.PAID.name());", "PAID"],
  ["show(Plain.SENT.name().toLowerCase());", "sent"],
  ["show(Topic.PAID.getCode());", "order.paid"],
  ['show(String.valueOf(7).concat("/x"));', "7/x"],
  ['show(String.join("/", "a", KEY));', "a/user:%d:%s"],
  ['show(new StringBuilder("/a").append(id).append("/b").toString());', "/a{}/b"],
  ['var b = new StringBuilder(64); b.append("x"); b.append("y"); show(b.toString()); b.append("z");', "xy"],
  [
    'show(UriComponentsBuilder.fromHttpUrl("http://s").path("/a").pathSegment("b").queryParam("c", 1).build().toUri());',
    "http://s/a/b",
  ],
  ['show(URI.create("/a/{id}".replace("{id}", "7")));', "/a/7"],
  ["show(Shop.class.getSimpleName() + Shop.class.getName());", "Shopshop.Shop"],
  ['show("""\n  select \\\n  1\n  """);', "select 1"],
];

Deno.test("a text is followed through the library's calls that build it", async () => {
  const texts = await shownTexts(
    "Shop.java",
    `package shop;
    @Getter @AllArgsConstructor enum Topic { PAID("paid", "order.paid"); final String name; final String code; }
    enum Plain { SENT }
    class Shop {
      static final String KEY = "user:%d:%s";
      ${TEXTS.map(([code], at) => `void m${at}(long id) { ${code} }`).join("\n")}
    }`,
  );
  assert.deepEqual(texts, TEXTS.map(([, text]) => text));
});
