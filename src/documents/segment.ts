/** A segment is some documents, indexed together and never changed. An edit retires the old copy and adds a segment. */

import type { Pace } from "../base/pace.ts";
import { withRoom } from "../base/with_room.ts";
import { type Gap, readForIndex } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { BlockWriter } from "../source/compress.ts";
import { findMentions } from "./mentions.ts";
import { nameOf, type ParsedDocument, parseDocument } from "./parse.ts";
import { cutPassages, isPointerList, type Passage } from "./passages.ts";
import { MOST_PASSAGES_IN_SEGMENT } from "./postings.ts";
import { PostingsWriter } from "./postings_writer.ts";
import { MENTION_KINDS, PASSAGE_FIELDS, type Segment, type StoredDocument } from "./stored.ts";

/** Less than a segment holds. */
const MOST_PASSAGES = 50_000;
/** Front matter that says what a document is about, and is searched with its first passage. */
const SUMMARY_FIELDS = ["summary", "description", "keywords", "tags", "tag", "id"];
const MOST_BYTES_PER_CHARACTER = 3;
/** Each step takes this much text at a time, so that its code and tables stay in the processor's cache. */
const GROUP_CHARS = 300_000;
const encoder = new TextEncoder();

interface ReadDocument {
  path: string;
  text: string | undefined;
  problems: Gap[];
}

/** One segment, or more if the passages are too many for one. */
export async function buildSegments(
  files: KbFiles,
  paths: readonly string[],
  pace: Pace,
  progress?: (done: number, total: number) => void,
): Promise<Segment[]> {
  const segments: Segment[] = [];
  let writer = new SegmentWriter();
  for (let done = 0; done < paths.length;) {
    progress?.(done, paths.length);
    const group = await readGroup(files, paths, done, pace);
    done += group.length;
    const documents: (ParsedDocument | undefined)[] = [];
    for (const { path, text } of group) {
      if (pace.due) await pace.rest();
      documents.push(text === undefined ? undefined : parseDocument(path, text));
    }
    for (const [at, { problems }] of group.entries()) {
      if (pace.due) await pace.rest();
      const parsed = documents[at];
      if (parsed) {
        const passages = passagesOf(parsed, problems);
        if (writer.passageCount + passages.length > MOST_PASSAGES_IN_SEGMENT) {
          segments.push(await writer.finish(pace));
          writer = new SegmentWriter();
        }
        await writer.add(parsed, passages, pace);
      }
      writer.problems.push(...problems);
    }
    await writer.flush(pace);
  }
  return [...segments, await writer.finish(pace)];
}

async function readGroup(files: KbFiles, paths: readonly string[], first: number, pace: Pace): Promise<ReadDocument[]> {
  const group: ReadDocument[] = [];
  for (let at = first, size = 0; at < paths.length && size < GROUP_CHARS; at++) {
    if (pace.due) await pace.rest();
    const problems: Gap[] = [];
    const text = readText(files, paths[at]!, problems);
    group.push({ path: paths[at]!, text, problems });
    size += text?.length ?? 0;
  }
  return group;
}

/** A document's text, or undefined after noting why it has none. */
function readText(files: KbFiles, path: string, problems: Gap[]): string | undefined {
  const { text, binary, gap } = readForIndex(path, () => files.readDocument(path));
  if (gap || binary) problems.push(gap ?? { path, cause: "unreadable", message: `Skipped ${path}: it is not text.` });
  return binary ? undefined : text;
}

function passagesOf(parsed: ParsedDocument, problems: Gap[]): Passage[] {
  const { path } = parsed;
  const passages = cutPassages(parsed).take(MOST_PASSAGES + 1).toArray();
  if (passages.length > MOST_PASSAGES) {
    const { startLine } = passages.pop()!;
    const message = `${path} has over ${MOST_PASSAGES} sections, so it is not searched from line ${startLine} on.`;
    problems.push({ path, cause: "partial", message });
  }
  // A document that is all front matter is still found by its title.
  return passages.length > 0 ? passages : [{ heading: "", startLine: 1, endLine: 1, text: "" }];
}

class SegmentWriter {
  readonly problems: Gap[] = [];
  readonly #documents: StoredDocument[] = [];
  readonly #postings = new PostingsWriter();
  readonly #passages: number[] = [];
  readonly #mentions: number[] = [];
  readonly #text = new TextWriter();
  readonly #bodies = new BlockWriter();
  /** The passage at hand, in UTF-8. */
  #body = new Uint8Array();

  get passageCount(): number {
    return this.#passages.length / PASSAGE_FIELDS;
  }

  async add(parsed: ParsedDocument, passages: Passage[], pace: Pace): Promise<void> {
    const { path, title, fields } = parsed;
    this.#addDocument(parsed, passages.length);
    // An exported page often has its title in the file name alone.
    const name = nameOf(path).replace(/^\d+_?/, "");
    const names = title.includes(name) ? title : `${title}\n${name}`;
    let summary = SUMMARY_FIELDS.map((field) => fields.get(field) ?? "").join("\n");
    for (const { heading, startLine, endLine, text } of passages) {
      if (pace.due) await pace.rest();
      this.#passages.push(startLine, endLine, ...this.#text.add(heading), Number(isPointerList(text)));
      this.#body = withRoom(this.#body, MOST_BYTES_PER_CHARACTER * text.length);
      this.#bodies.add(this.#body.subarray(0, encoder.encodeInto(text, this.#body).written));
      this.#postings.add(`${names}\n${heading}\n${summary}\n${text}`);
      summary = "";
    }
  }

  async flush(pace: Pace): Promise<void> {
    await this.#postings.flush(pace);
    if (this.#bodies.isFull) await this.#bodies.flush(pace);
  }

  async finish(pace: Pace): Promise<Segment> {
    return {
      documents: this.#documents,
      bodies: await this.#bodies.finish(pace),
      text: this.#text.bytes.slice(),
      passages: new Uint32Array(this.#passages),
      mentions: new Uint32Array(this.#mentions),
      postings: await this.#postings.finish(pace),
      problems: this.problems,
    };
  }

  #addDocument(parsed: ParsedDocument, passageCount: number): void {
    const { path, title, domain, type, pageId, fields, marks } = parsed;
    const { mentions, skipped } = findMentions(parsed);
    const firstMention = this.#mentions.length;
    for (const { kind, text, lines } of mentions) {
      this.#mentions.push(MENTION_KINDS.indexOf(kind), ...this.#text.add(text), lines.length);
      for (const line of lines) this.#mentions.push(line);
    }
    // Cloned, because a substring keeps its whole file alive.
    this.#documents.push(structuredClone({
      path,
      title,
      domain,
      type,
      pageId,
      source: fields.get("source") ?? "",
      firstPassage: this.passageCount,
      endPassage: this.passageCount + passageCount,
      firstMention,
      endMention: this.#mentions.length,
      skippedMentions: skipped,
      marks,
    }));
  }
}

/** Texts in UTF-8, one after another. */
class TextWriter {
  #buffer = new Uint8Array();
  #size = 0;

  get bytes(): Uint8Array {
    return this.#buffer.subarray(0, this.#size);
  }

  /** Returns the range of its bytes. */
  add(text: string): [start: number, end: number] {
    const start = this.#size;
    this.#buffer = withRoom(this.#buffer, start + MOST_BYTES_PER_CHARACTER * text.length);
    this.#size += encoder.encodeInto(text, this.#buffer.subarray(start)).written;
    return [start, this.#size];
  }
}
