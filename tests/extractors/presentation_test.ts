import assert from "node:assert/strict";
import { markdownOf, pptx, root, saved, shape, slide } from "./samples.ts";

const frame = (content: string) =>
  `<p:graphicFrame><a:graphic><a:graphicData>${content}</a:graphicData></a:graphic></p:graphicFrame>`;
const points = (values: Record<number, string>) =>
  Object.entries(values).map(([index, value]) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`).join("");

Deno.test("slides come in their order, title first, with groups, charts, SmartArt, notes and comments", async () => {
  const series = `<c:ser><c:tx><c:v>Refunds</c:v></c:tx><c:cat>${points({ 0: "Jan", 1: "Feb", 2: "Mar" })}</c:cat>` +
    `<c:val>${points({ 0: "3", 2: "7" })}</c:val></c:ser>`;
  const deck = pptx([
    shape("Body") + shape("Refunds", "title"),
    "",
    `<p:grpSp>${shape("Grouped")}</p:grpSp>${frame('<c:chart r:id="chart.xml"/>')}` +
    frame('<dgm:relIds r:dm="diagramData.xml"/>') + shape("Internal", "ftr"),
  ], {
    chart: root("c:chartSpace", `<c:title><a:p><a:r><a:t>By month</a:t></a:r></a:p></c:title>${series}`),
    diagramData: root("dgm:dataModel", "<dgm:pt><dgm:t><a:p><a:r><a:t>Approve</a:t></a:r></a:p></dgm:t></dgm:pt>"),
    notesSlide: slide(shape("Say this"), "p:notes"),
    comments: root("p:cmLst", "<p:cm><p:text>Check March</p:text></p:cm>"),
  });
  assert.deepEqual((await markdownOf("a.pptx", deck)).split("\n\n"), [
    "<!-- page 1 -->",
    "## Refunds",
    "Body",
    "<!-- page 2 -->",
    "<!-- page 3 -->",
    "## Slide 3",
    "Grouped",
    "By month",
    "| Category | Refunds |\n| --- | --- |\n| Jan | 3 |\n| Feb |  |\n| Mar | 7 |",
    "- Approve",
    "Internal",
    "[Comment: Check March]",
    "> Say this",
  ]);
});

Deno.test("the older and the open format are read too", async () => {
  assert.match(await markdownOf("a.ppt", saved("deck.ppt.gz")), /托盘押金.*Paid back in nine days/s);
  assert.match(await markdownOf("a.odp", saved("deck.odp")), /page 1.*托盘押金.*page 2.*Paid back in nine days/s);
});

Deno.test("a chart's dates follow the date system of its workbook", async () => {
  const series = `<c:ser><c:cat><c:formatCode>yyyy-mm-dd</c:formatCode>${points({ 0: "44269" })}</c:cat>` +
    `<c:val>${points({ 0: "3" })}</c:val></c:ser>`;
  const dates = { "": "2021-03-14", '<c:date1904 val="0"/>': "2021-03-14", '<c:date1904 val="1"/>': "2025-03-15" };
  for (const [flag, date] of Object.entries({ ...dates, "<c:date1904/>": "2025-03-15" })) {
    const deck = pptx([frame('<c:chart r:id="chart.xml"/>')], { chart: root("c:chartSpace", flag + series) });
    assert.ok((await markdownOf("a.pptx", deck)).includes(`| ${date} | 3 |`), flag);
  }
});
