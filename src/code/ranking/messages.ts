/** Recognises a message that someone pasted, even with values filled in, by the fixed pieces of its template. */

import { foldText } from "../../text/variants.ts";
import { MESSAGE } from "./weights.ts";

const PLACEHOLDER = /\$?\{[^{}]*\}|%(?:\(\w+\))?[\d.$+#]*[sdfvwqr]|\$\w+|(?<![\w:]):[a-z]\w*|\\[nt]/g;
const NOT_A_LETTER = /[^\p{L}\p{N}]+/gu;
export const SHORTEST_MESSAGE = 4;

/** Letters and digits only, since punctuation rarely survives retyping. */
export function bareText(text: string): string {
  return foldText(text).toLowerCase().replace(NOT_A_LETTER, "");
}

/** How surely `pasted`, a bare text, is one of the templates or a part of one: from 0 to 1. */
export function messageFit(pasted: string, templates: string): number {
  if (templates === "") return 0;
  let best = 0;
  for (const template of templates.split("\n")) {
    const pieces = template.split(" ");
    const matched = template.includes(pasted) ? pasted.length : lengthInOrder(pieces, pasted);
    if (matched < SHORTEST_MESSAGE) continue;
    const fixedLength = template.length - pieces.length + 1;
    // Values may be long, so a template with gaps need not cover as much of what was pasted.
    const ofPasted = Math.min(1, (pieces.length > 1 ? MESSAGE.withGaps : 1) * matched / pasted.length);
    best = Math.max(best, ofPasted * Math.sqrt(matched / fixedLength) * Math.min(1, matched / MESSAGE.convincingChars));
  }
  return best;
}

/** How much of `pasted`, a bare text, the fixed pieces of one format make up. 0 unless it has them all, in order. */
export function fixedLengthIn(pasted: string, format: string): number {
  return lengthInOrder(piecesOf(format), pasted);
}

/** The bare text between the placeholders of a format. */
export function piecesOf(format: string): string[] {
  return format.split(PLACEHOLDER).map(bareText).filter(Boolean);
}

function lengthInOrder(pieces: string[], text: string): number {
  let [from, length] = [0, 0];
  for (const piece of pieces) {
    const at = text.indexOf(piece, from);
    if (at < 0) return 0;
    from = at + piece.length;
    length += piece.length;
  }
  return length;
}
