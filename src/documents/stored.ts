/** How a segment keeps its documents and passages, and how they are read back. */

import type { Gap } from "../files/gaps.ts";
import type { Mark } from "../extractors/marks.ts";
import type { Mention } from "./mentions.ts";
import type { ParsedDocument, Section } from "./parse.ts";
import type { Postings } from "./postings.ts";

export interface StoredDocument extends Pick<ParsedDocument, "path" | "title" | "domain" | "type" | "pageId"> {
  firstPassage: number;
  endPassage: number;
  /** The file that a refined document says it was made from, or empty. */
  source: string;
  mentions: Mention[];
  marks: Mark[];
}

export interface Segment {
  documents: StoredDocument[];
  /** The passages' text and headings, in UTF-8. */
  text: Uint8Array;
  /** For each passage, three ranges (its lines, the bytes of its text and of its heading) and 1 for a pointer list. */
  passages: Uint32Array;
  postings: Postings;
  problems: Gap[];
}

export const PASSAGE_FIELDS = 7;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function storedText(segment: Segment, startByte: number, endByte: number): string {
  return decoder.decode(segment.text.subarray(startByte, endByte));
}

export function storedPlace(segment: Segment, passage: number): Section {
  const [startLine, endLine, , , startByte, endByte] = segment.passages.subarray(passage * PASSAGE_FIELDS);
  return { heading: storedText(segment, startByte!, endByte!), startLine: startLine!, endLine: endLine! };
}

export function isStoredPointerList(segment: Segment, passage: number): boolean {
  return segment.passages[(passage + 1) * PASSAGE_FIELDS - 1] === 1;
}

export function storedPassageText(segment: Segment, passage: number): string {
  const [, , startByte, endByte] = segment.passages.subarray(passage * PASSAGE_FIELDS);
  return storedText(segment, startByte!, endByte!);
}
