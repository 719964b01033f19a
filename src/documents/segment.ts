/** A segment is some documents, indexed together and never changed. An edit retires the old copy and adds a segment. */

import { Buffer } from "node:buffer";
import type { Pace } from "../base/pace.ts";
import { readForIndex } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { indexPassages } from "./indexer.ts";
import { findMentions } from "./mentions.ts";
import { nameOf, type ParsedDocument, parseDocument } from "./parse.ts";
import { cutPassages, isPointerList } from "./passages.ts";
import type { Postings } from "./postings.ts";
import { PASSAGE_FIELDS, type Segment, type StoredDocument } from "./stored.ts";

const MOST_PASSAGES = 50_000;
/** Front matter that says what a document is about, and is searched with its first passage. */
const SUMMARY_FIELDS = ["summary", "description", "keywords", "tags", "tag", "id"];

export async function buildSegment(
  files: KbFiles,
  paths: readonly string[],
  pace: Pace,
  progress?: (done: number, total: number) => void,
): Promise<Segment> {
  const writer = new SegmentWriter();
  function* searchedTexts(): Generator<string> {
    for (const [done, path] of paths.entries()) {
      progress?.(done, paths.length);
      const text = writer.read(files, path);
      if (text !== undefined) yield* writer.add(parseDocument(path, text));
    }
  }
  return writer.finish(await indexPassages(searchedTexts(), pace));
}

class SegmentWriter {
  readonly #documents: StoredDocument[] = [];
  readonly #passages: number[] = [];
  readonly #problems: Segment["problems"] = [];
  readonly #chunks: Uint8Array[] = [];
  #bytes = 0;

  /** A document's text, or undefined after noting why it has none. */
  read(files: KbFiles, path: string): string | undefined {
    const { text, binary, gap } = readForIndex(path, () => files.readDocument(path));
    if (gap || binary) {
      this.#problems.push(gap ?? { path, cause: "unreadable", message: `Skipped ${path}: it is not text.` });
    }
    return binary ? undefined : text;
  }

  /** Stores a document, and yields what is to be searched for each of its passages. */
  *add(parsed: ParsedDocument): Generator<string> {
    const { path, title, domain, type, pageId, fields, marks } = parsed;
    const passages = cutPassages(parsed).take(MOST_PASSAGES + 1).toArray();
    if (passages.length > MOST_PASSAGES) {
      const { startLine } = passages.splice(MOST_PASSAGES)[0]!;
      const message = `${path} has over ${MOST_PASSAGES} sections, so it is not searched from line ${startLine} on.`;
      this.#problems.push({ path, cause: "partial", message });
    }
    // A document that is all front matter is still found by its title.
    if (passages.length === 0) passages.push({ heading: "", startLine: 1, endLine: 1, text: "" });
    const firstPassage = this.#passages.length / PASSAGE_FIELDS;
    const source = fields.get("source") ?? "";
    const endPassage = firstPassage + passages.length;
    const mentions = findMentions(parsed);
    // Cloned, because a substring keeps its whole file alive.
    this.#documents.push(
      structuredClone({ path, title, domain, type, pageId, source, firstPassage, endPassage, mentions, marks }),
    );
    // An exported page often has its title in the file name alone.
    const name = nameOf(path).replace(/^\d+_?/, "");
    const names = title.includes(name) ? title : `${title}\n${name}`;
    let summary = SUMMARY_FIELDS.map((name) => fields.get(name) ?? "").join("\n");
    for (const { heading, startLine, endLine, text: body } of passages) {
      this.#passages.push(
        startLine,
        endLine,
        ...this.#store(body),
        ...this.#store(heading),
        Number(isPointerList(body)),
      );
      yield `${names}\n${heading}\n${summary}\n${body}`;
      summary = "";
    }
  }

  finish(postings: Postings): Segment {
    const text = new Uint8Array(this.#bytes);
    let offset = 0;
    for (const chunk of this.#chunks) {
      text.set(chunk, offset);
      offset += chunk.length;
    }
    const passages = Uint32Array.from(this.#passages);
    return { documents: this.#documents, text, passages, postings, problems: this.#problems };
  }

  #store(text: string): [startByte: number, endByte: number] {
    const chunk = Buffer.from(text);
    this.#chunks.push(chunk);
    return [this.#bytes, this.#bytes += chunk.length];
  }
}
