import assert from "node:assert/strict";
import { hasWord } from "../../src/text/has_word.ts";
import { queryTerms, splitIdentifier, tokenize } from "../../src/text/tokens.ts";

const shared = (a: string, b: string) => [...new Set(tokenize(a)).intersection(new Set(tokenize(b)))];

Deno.test("Han text gives characters and pairs, and no pair crosses punctuation", () => {
  assert.deepEqual(tokenize("退款，单"), ["退", "退款", "款", "单"]);
});

Deno.test("identifiers split at humps, acronyms, digits and underscores", () => {
  assert.deepEqual(splitIdentifier("getHTTPStatus_v2"), ["get", "http", "status", "v", "2"]);
  assert.deepEqual(splitIdentifier("userIDs"), ["user", "ids"]);
  assert.deepEqual(splitIdentifier("ORDER_NOT_FOUND"), ["order", "not", "found"]);
});

Deno.test("an identifier matches its other spellings and its parts", () => {
  assert.ok(shared("order_item", "OrderItem").includes("orderitem"));
  assert.equal(shared("orderservice", "OrderService").length, 1);
  assert.deepEqual(shared("cancelled", "cancelOrder"), ["cancel"]);
});

Deno.test("versions and error codes are terms as typed", () => {
  assert.ok(shared("2.7.5", "spring-boot-2.7.5.jar").includes("2.7.5"));
  assert.ok(shared("err-1002", "返回ERR-1002。").includes("err-1002"));
  assert.deepEqual(shared("1002003", "1_002_003"), ["1002003"]);
});

Deno.test("full-width letters and digits equal their usual forms, and emoji give no terms", () => {
  assert.deepEqual(tokenize("ＳＫＵ１２ 😀"), tokenize("SKU12"));
});

Deno.test("question words are dropped unless they are all there is", () => {
  assert.deepEqual(queryTerms("请问退款是怎么实现的？"), ["退", "退款", "款"]);
  assert.deepEqual(queryTerms("How does the refund work"), ["refund", "work"]);
  assert.deepEqual(queryTerms("how"), ["how"]);
  assert.ok(queryTerms("is_deleted").includes("isdeleted"));
});

Deno.test("any character gives the same terms as its folded form", () => {
  for (let code = 0; code <= 0xffff; code++) {
    const text = ["a", "b", "单", "据"].join(String.fromCharCode(code));
    assert.deepEqual(tokenize(text), tokenize(text.normalize("NFKC")));
  }
});

Deno.test("a search for an empty word ends", () => {
  assert.equal(hasWord("order failed", ""), false);
});
