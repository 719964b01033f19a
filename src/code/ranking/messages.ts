/** Recognises a message that someone pasted, even with values filled in, by the fixed pieces of its template. */

import { foldText } from "../../text/variants.ts";
import { literalArguments, type OutlineSymbol } from "../outline.ts";
import { HAN } from "./symbol_text.ts";
import { MESSAGE } from "./weights.ts";

const PLACEHOLDER = /\$?\{[^{}]*\}|%(?:\(\w+\))?[\d.$+#]*[sdfvwqr]|\$\w+|(?<![\w:]):[a-z]\w*|\\[nt]/g;
const NOT_A_LETTER = /[^\p{L}\p{N}]+/gu;
const SHORTEST = 4;
const LONGEST = 200;
const MOST_PER_SYMBOL = 60;

/** Letters and digits only, since punctuation rarely survives retyping. */
export function bareText(text: string): string {
  return foldText(text).toLowerCase().replace(NOT_A_LETTER, "");
}

/** The strings of a symbol that read as sentences, each as its bare pieces parted by spaces. */
export function messageTemplates(
  { kind, strings = [], uses = [] }: OutlineSymbol,
  translations: readonly string[] = [],
): string[] {
  if (kind === "window" || strings.length + uses.length + translations.length === 0) return [];
  const rules = uses.filter(({ form, named }) => form === "annotation" && named).flatMap(literalArguments)
    .flatMap(([name, text]) => name === "message" ? text : []);
  return [...strings, ...rules, ...translations]
    .filter((text) => text.length >= SHORTEST && text.length <= LONGEST && (HAN.test(text) || /\w \w+ \w/.test(text)))
    .slice(0, MOST_PER_SYMBOL)
    .map((text) => piecesOf(text).join(" "));
}

/** How surely `pasted`, a bare text, is one of the templates or a part of one: from 0 to 1. */
export function messageFit(pasted: string, templates: string): number {
  if (templates === "") return 0;
  let best = 0;
  for (const template of templates.split("\n")) {
    const pieces = template.split(" ");
    const matched = template.includes(pasted) ? pasted.length : lengthInOrder(pieces, pasted);
    if (matched < SHORTEST) continue;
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

function piecesOf(format: string): string[] {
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
