/** Word 97 to 2003. anydoc reads the body and the notes, and word-extractor the text that stands beside them. */

import CFB from "cfb";
import WordExtractor from "word-extractor";
import { messageOf } from "../../base/errors.ts";
import { ExtractError, type Extraction, passwordError } from "../extractor.ts";
import { comment, linesOf, paragraph } from "../markdown.ts";
import { readModel } from "./model.ts";
import { finished, marginLines, textBlocks } from "./text_document.ts";

/** Places and values from the format's specification, [MS-DOC]. */
const FIB = { version: 0x02, flags: 0x0a, characterPages: 0xfa };
const FLAGS = { encrypted: 0x0100, secondTable: 0x0200 };
const WORD_97 = 0xc0;
const PAGE_BYTES = 512;
const [DELETED, STRUCK] = [0x0800, 0x0837];
/** By the top three bits of a property's code. 0 means that the first byte gives the size. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];

export async function extractDoc(bytes: Uint8Array, container: CFB.CFB$Container): Promise<Extraction> {
  const streamOf = (name: string): Buffer => Buffer.from(CFB.find(container, name)?.content as Uint8Array ?? []);
  const stream = streamOf("/WordDocument");
  const flags = stream.readUInt16LE(FIB.flags);
  if (flags & FLAGS.encrypted) throw passwordError();
  if (stream.readUInt16LE(FIB.version) < WORD_97) {
    throw new ExtractError("unsupported", "it is from Word 95 or earlier. Save it as .docx.");
  }
  const file = Buffer.from(bytes);
  const warnings: string[] = [];
  let hasDeletions = false;
  for (const page of characterPages(stream, streamOf(flags & FLAGS.secondTable ? "/1Table" : "/0Table"))) {
    const changed = withDeletionsStruck(page);
    if (changed.equals(page)) continue;
    const place = file.indexOf(page);
    if (place >= 0) file.set(changed, place);
    else warnings[0] = "Some of its tracked deletions read as live text. Accept the changes, or save it as .docx.";
    hasDeletions = true;
  }
  const document = readModel(file, "doc");
  const blocks = textBlocks(document, { omitStruck: hasDeletions });
  try {
    blocks.push(...await sideBlocks(bytes));
  } catch (error) {
    warnings.push(`Its text boxes, comments, headers and footers could not be read (${messageOf(error)}).`);
  }
  return finished(blocks, document.assets.length > 0, warnings);
}

async function sideBlocks(bytes: Uint8Array): Promise<string[]> {
  const document = await new WordExtractor().extract(Buffer.from(bytes));
  const asTyped = { filterUnicode: false };
  return [
    paragraph(document.getTextboxes(asTyped)),
    ...linesOf(document.getAnnotations(asTyped)).map((line) => paragraph(comment(line))),
    marginLines(document.getHeaders(asTyped)),
  ];
}

/** The pages that hold the properties of runs of characters. */
function* characterPages(stream: Buffer, table: Buffer): Generator<Buffer> {
  const [start, size] = [stream.readUInt32LE(FIB.characterPages), stream.readUInt32LE(FIB.characterPages + 4)];
  // The list is n + 1 offsets, and then n page numbers.
  for (let entry = start + (size + 4) / 2; entry + 4 <= Math.min(start + size, table.length); entry += 4) {
    yield stream.subarray(table.readUInt32LE(entry) * PAGE_BYTES).subarray(0, PAGE_BYTES);
  }
}

/** anydoc would give a tracked deletion as live text. It does report the property "struck". */
function withDeletionsStruck(original: Buffer): Buffer {
  const page = Buffer.from(original);
  const runs = page.at(-1) ?? 0;
  for (const half of page.subarray((runs + 1) * 4, (runs + 1) * 4 + runs).filter(Boolean)) {
    const properties = page.subarray(half * 2 + 1, half * 2 + 1 + page[half * 2]!);
    for (let at = 0; at + 2 < properties.length;) {
      const code = properties.readUInt16LE(at);
      if (code === DELETED && (properties[at + 2]! & 1) === 1) properties.writeUInt16LE(STRUCK, at);
      at += 2 + (OPERAND_BYTES[code >> 13] || properties[at + 2]! + 1);
    }
  }
  return page;
}
