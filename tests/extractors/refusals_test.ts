import assert from "node:assert/strict";
import CFB from "cfb";
import { zipSync } from "fflate";
import * as fc from "fast-check";
import { deflateSync } from "node:zlib";
import { ExtractError } from "../../src/extractors/extractor.ts";
import { DOCUMENT_LIMITS } from "../../src/extractors/limits.ts";
import { isLockFile } from "../../src/extractors/table.ts";
import { convert, docx, drawn, pdf, PICTURE, pptx, sampleOfEachKind, saved, zip } from "./samples.ts";

function compoundFile(stream: string) {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, stream, Buffer.alloc(64));
  return CFB.write(container, { type: "buffer" });
}

const zeros = new Uint8Array(DOCUMENT_LIMITS.unpackedBytes + 9);
const key = `<${"ab".repeat(32)}>`;
const PASSWORD = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O ${key} /U ${key} >>`;
const stamped = (page: number) => PICTURE + " " + drawn(9, 9, `Scanned by App ${page}`);

const REFUSED: [name: string, content: string | Uint8Array, kind: string, message: RegExp][] = [
  ["scan.pdf", pdf([PICTURE]), "scanned", /OCR/],
  ["stamped scan.pdf", pdf([stamped(1), stamped(2)]), "scanned", /OCR/],
  ["pictures.docx", docx("<w:p/>", { image: "" }), "scanned", /only pictures/],
  ["locked.pdf", pdf([drawn(9, 9, "a")], PASSWORD), "encrypted", /password/],
  ["locked.xlsx", compoundFile("EncryptedPackage"), "encrypted", /password/],
  ["protected.docx", "%TSD-Header-###%\0\0", "encrypted", /protection software/],
  ["cut.docx", saved("handbook.docx").subarray(0, 3_000), "broken", /cut short/],
  ["cut.doc", saved("handbook.doc").subarray(0, 3_000), "broken", /cut short/],
  ["cut.pdf", saved("handbook.pdf").subarray(0, 3_000), "broken", /damaged/],
  ["empty.pptx", "", "broken", /empty/],
  ["pointer.xlsx", "version https://git-lfs.github.com/spec/v1\n", "broken", /git lfs pull/],
  ["no mark.txt", Buffer.from("text", "utf16le"), "broken", /byte order mark/],
  ["archive.docx", zip({ "a.xml": "" }), "unsupported", /ZIP archive/],
  ["mail.doc", compoundFile("Message"), "unsupported", /holds no Word/],
  ["flow.vsdx", "", "unsupported", /Visio/],
  ["app.html", "<div id=app></div><script src=a.js></script>", "unsupported", /scripts/],
  [
    "bomb.docx",
    zipSync({ "word/document.xml": zeros }, { level: 1 }),
    "too large",
    /unpacked/,
  ],
  [
    "bomb.pdf",
    Buffer.concat([Buffer.from("%PDF-1.4 stream\n"), deflateSync(zeros), Buffer.from("endstream")]),
    "too large",
    /unpacked/,
  ],
  ["long.pdf", pdf(Array(DOCUMENT_LIMITS.pages + 1).fill("")), "too large", /2,000 pages/],
  ["long.pptx", pptx(Array(DOCUMENT_LIMITS.pages + 1).fill("")), "too large", /2,000 pages/],
  ["wide.csv", ",".repeat(DOCUMENT_LIMITS.cells), "too large", /cells/],
  ["spans.html", `<table>${"<tr><td colspan=999 rowspan=999>a".repeat(999)}`, "too large", /cells/],
];

for (const [name, content, kind, message] of REFUSED) {
  Deno.test(`${name} is refused as ${kind}`, () => assert.rejects(convert(name, content), { kind, message }));
}

Deno.test("a file with a few wrong bytes gives text or a cause, and does not harm the next", async () => {
  const samples = Object.entries(sampleOfEachKind());
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), damage, async ([name, content], changes) => {
      const bytes = Buffer.from(content);
      for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
      await convert(name, bytes).catch((error) => assert(error instanceof ExtractError));
    }),
    { seed: 3, numRuns: 60 },
  );
  for (const [name, content] of samples) assert.match((await convert(name, content)).markdown, /押金/, name);
});

Deno.test("the files that editors keep beside an open document are known", () => {
  const names = ["docs/~$rules.docx", ".~lock.rules.docx#", "a/._rules.pdf", "~$docs/rules.docx"];
  assert.deepEqual(names.map(isLockFile), [true, true, true, false]);
});
