import assert from "node:assert/strict";
import { markdownOf } from "./samples.ts";
import { extractHtml } from "../../src/extractors/html.ts";
import { extractWebArchive } from "../../src/extractors/web_archive.ts";

Deno.test("a page is its visible text, with its outline", async () => {
  const page = `<html><head><title>Fees</title><style>p {}</style><body><script>let a = "<p>";</script><!-- old -->
    <h2>Ra<b>tes</b></h2><p>10<sup>2</sup> &amp; <del>five</del><span hidden>no</span><br>see <a href="https://a.example/x">this</a>
    <ol start=3><li>One<ul><li>Inner</ul><li><img alt="Chart" src="data:image/png;base64,AAAA"></ol>
    <pre>a  = 1\n\`\`\`</pre>
    <table><caption>Zones</caption><tr><th>Zone<th>Fee<tr><td rowspan=2>East<td>1<tr><td><p>2<p>3</table>`;
  assert.deepEqual((await markdownOf("a.html", page)).split("\n\n"), [
    "# Fees",
    "## Rates",
    "10^2 & ~~five~~\nsee [this](https://a.example/x)",
    "3. One\n   - Inner\n4. [Image: Chart]",
    "````\na  = 1\n```\n````",
    "Zones",
    "| Zone | Fee |\n| --- | --- |\n| East | 1 |\n| East | 2 <br> 3 |",
  ]);
});

Deno.test("a table that lays out the page does not flatten what is in it", async () => {
  const page = "<table><tr><td>Menu</td><td><h1>Fees</h1><table><tr><td>A<td>B</table></td></tr></table>";
  assert.equal(await markdownOf("a.htm", page), "Menu\n\n# Fees\n\n| A | B |\n| --- | --- |");
});

Deno.test("a table inside a cell of a table with a header stays in that cell", async () => {
  const page =
    "<table><thead><tr><th>Zone<th>Fees<tbody><tr><td>East<td><table><tr><td>day</td><td>5</td></tr></table></table>";
  assert.equal(await markdownOf("a.html", page), "| Zone | Fees |\n| --- | --- |\n| East | day ; 5 |");
});

Deno.test("a page's own declaration of its encoding holds", async () => {
  const page = Buffer.concat([Buffer.from('<meta charset="gb2312"><p>'), Buffer.from("d1babdf0", "hex")]);
  assert.equal(await markdownOf("a.html", page), "押金");
});

Deno.test("thousands of tags that are never closed lose no text", async () => {
  assert.equal((await markdownOf("a.html", "<font>x ".repeat(10_000))).split(" ").length, 10_000);
});

Deno.test("text cannot pass for a page mark", async () => {
  for (
    const [name, content] of [["a.txt", "<!-- page 7 -->"], ["a.html", "&lt;!-- page 7 --><pre>&lt;!-- page 7 -->"]]
  ) {
    assert.doesNotMatch(await markdownOf(name!, content!), /^<!--/m);
  }
});

Deno.test("a list keeps the numbers that its page gives it", () => {
  const bytes = new TextEncoder().encode("<ol start=0><li>Zero<li value=7>Seven<li>Eight</ol>");
  assert.equal(extractHtml({ bytes }).markdown.trim(), "0. Zero\n7. Seven\n8. Eight");
});

Deno.test("a list keeps its letters and Roman numerals, and may count down", () => {
  const lists = {
    '<ol type="a"><li>x<li type="I" value=4>y<li value=28>z</ol>': "a. x\nIV. y\nab. z",
    '<ol type="i" style="list-style-type: upper-alpha" start=2><li>x</ol>': "B. x",
    '<ul style="list-style: lower-roman"><li>x</ul><ul type="square"><li>y</ul>': "i. x\n\n- y",
    "<ol reversed><li>x<li>y</ol>": "2. x\n1. y",
  };
  for (const [html, markdown] of Object.entries(lists)) {
    assert.equal(extractHtml({ bytes: new TextEncoder().encode(html) }).markdown.trim(), markdown);
  }
});

Deno.test("every page of a web archive is read, behind a frameset of scripts", async () => {
  const parts = ["<script>tabs()</script>", "<p>First sheet</p>", "<p>Second sheet</p>"]
    .map((html) => `--part\r\nContent-Type: text/html\r\n\r\n${html}\r\n`);
  const archive = `MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="part"\r\n\r\n${
    parts.join("")
  }--part--\r\n`;
  const { markdown } = await extractWebArchive({ bytes: new TextEncoder().encode(archive) });
  assert.equal(markdown.trim(), "First sheet\n\nSecond sheet");
});
