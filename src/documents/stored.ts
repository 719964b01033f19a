/** How a segment keeps its documents, passages and mentions, and how they are read back. */

import type { Mark } from "../extractors/marks.ts";
import type { Gap } from "../files/gaps.ts";
import { BlockReader, type CompressedBlocks } from "../source/compressed_blocks.ts";
import type { ParsedDocument, Section } from "./parse.ts";
import type { Postings } from "./postings.ts";

export const MENTION_KINDS = ["symbol", "file", "endpoint"] as const;
export type MentionKind = typeof MENTION_KINDS[number];

export interface Mention {
  kind: MentionKind;
  /** `OrderService.cancel`, `repo/src/Order.java` or `POST /order/cancel`. */
  text: string;
  /** Ascending. */
  lines: number[];
}

export interface StoredDocument extends Pick<ParsedDocument, "path" | "title" | "domain" | "type" | "pageId"> {
  firstPassage: number;
  endPassage: number;
  /** Its stretch of the segment's `mentions`. */
  firstMention: number;
  endMention: number;
  /** Which of its mentions were not collected, and why. Empty when all were. */
  skippedMentions: string;
  /** The file that a refined document says it was made from, or empty. */
  source: string;
  marks: Mark[];
}

export interface Segment {
  documents: StoredDocument[];
  /** By passage, its text in UTF-8. */
  bodies: CompressedBlocks;
  /** The headings and the mentions, in UTF-8. */
  text: Uint8Array;
  /** For each passage, two ranges (its lines, and the bytes of its heading) and 1 for a pointer list. */
  passages: Uint32Array;
  /** For each mention, its kind, the range of its bytes and the number of its lines, and then those lines. */
  mentions: Uint32Array;
  postings: Postings;
  problems: Gap[];
}

export const PASSAGE_FIELDS = 5;
const MENTION_FIELDS = 4;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const readers = new WeakMap<CompressedBlocks, BlockReader>();

/** `range` holds the first byte at `at`, and the one after the last next to it. */
function storedText(segment: Segment, range: Uint32Array, at: number): string {
  return decoder.decode(segment.text.subarray(range[at], range[at + 1]));
}

export function storedPlace(segment: Segment, passage: number): Section {
  const { passages } = segment;
  const at = passage * PASSAGE_FIELDS;
  return { heading: storedText(segment, passages, at + 2), startLine: passages[at]!, endLine: passages[at + 1]! };
}

export function isStoredPointerList(segment: Segment, passage: number): boolean {
  return segment.passages[(passage + 1) * PASSAGE_FIELDS - 1] === 1;
}

export function storedPassageText({ bodies }: Segment, passage: number): string {
  return decoder.decode(readers.getOrInsertComputed(bodies, () => new BlockReader(bodies)).read(passage));
}

/** A document's mentions on some of its lines, in the order of their first in the whole document. */
export function storedMentions(
  { segment, stored }: { segment: Segment; stored: StoredDocument },
  startLine = 1,
  endLine = Infinity,
): Mention[] {
  const { mentions } = segment;
  const found: Mention[] = [];
  for (let at = stored.firstMention, next: number; at < stored.endMention; at = next) {
    next = at + MENTION_FIELDS + mentions[at + 3]!;
    let lines: number[] | undefined;
    for (let place = at + MENTION_FIELDS; place < next && mentions[place]! <= endLine; place++) {
      if (mentions[place]! >= startLine) (lines ??= []).push(mentions[place]!);
    }
    if (lines) found.push({ kind: MENTION_KINDS[mentions[at]!]!, text: storedText(segment, mentions, at + 1), lines });
  }
  return found;
}
