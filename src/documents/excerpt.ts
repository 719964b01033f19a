import { clipToTokens, estimateTokens } from "../text/budget.ts";
import { foldText } from "../text/variants.ts";

/** A line, or in a long line a sentence or a stretch of one. */
const PIECE = /[^\n]{1,160}(?:\n|$)|[^\n]{1,120}?(?:[。！？；]|[.!?;] )|[^]{1,60}/gu;
const TABLE_RULE = /^[ |:]*-[ |:-]*$/;
const MARK_TOKENS = 1;

/** The part of `text` around its best match for `words` that costs at most `maxTokens`. "…" marks each cut. */
export function excerpt(text: string, words: readonly string[], maxTokens: number): string {
  const pieces = text.match(PIECE) ?? [];
  const best = bestPiece(pieces, words);
  // A passage that opens with a header is all about that table, even if the header has the most words.
  const opening = text.split("\n", 3);
  const inFirstRow = TABLE_RULE.test(opening[1] ?? "") ? opening.slice(0, 2).join("\n").length + 1 : 0;
  const { header, bodyStart } = tableAround(text, Math.max(inFirstRow, pieces.slice(0, best).join("").length)) ?? {};
  const left = maxTokens - estimateTokens(`${header}\n`);
  // Cells mean little without their header, so it stays while it leaves a third of the room.
  if (!header || left < maxTokens / 3) return grownFrom(best, pieces, words, maxTokens);
  const rows = text.slice(bodyStart).match(PIECE) ?? [];
  return `${header}\n${grownFrom(bestPiece(rows, words), rows, words, left)}`;
}

/** The table in whose body `offset` lies. */
function tableAround(text: string, offset: number): { header: string; bodyStart: number } | undefined {
  const above = text.slice(0, offset).split("\n").slice(0, -1);
  const rule = above.findLastIndex((line) => !line.includes("|") || TABLE_RULE.test(line));
  const isInside = rule > 0 && above[rule]!.includes("|") && text.slice(offset).split("\n", 1)[0]!.includes("|");
  if (isInside) return { header: above[rule - 1]!, bodyStart: above.slice(0, rule + 1).join("\n").length + 1 };
}

function bestPiece(pieces: string[], words: readonly string[]): number {
  const folded = pieces.map((piece) => foldText(piece).toLowerCase());
  const whole = folded.join("");
  const scores = pieces.map(() => 0);
  for (const word of words.filter((word) => whole.includes(word))) {
    const having = folded.flatMap((piece, index) => piece.includes(word) ? index : []);
    // A word that is all over the passage says little about where to look.
    for (const index of having) scores[index]! += word.length / Math.sqrt(having.length);
  }
  return scores.indexOf(Math.max(...scores));
}

function grownFrom(best: number, pieces: string[], words: readonly string[], maxTokens: number): string {
  let [first, last] = [best, best];
  let left = maxTokens - MARK_TOKENS - estimateTokens(pieces[first]!);
  if (left < 0) return aroundFirstWord(pieces[first]!, words, maxTokens - MARK_TOKENS);
  const take = (index: number): boolean => {
    const cost = index in pieces ? estimateTokens(pieces[index]!) : Infinity;
    if (cost <= left) left -= cost;
    else return false;
    return true;
  };
  // What follows a match tends to explain it, so the excerpt grows twice as fast that way.
  for (let size = -1; size !== last - first;) {
    size = last - first;
    if (take(last + 1)) last++;
    if (take(first - 1)) first--;
    if (take(last + 1)) last++;
  }
  return `${first > 0 ? "…" : ""}${pieces.slice(first, last + 1).join("").trimEnd()}${
    last < pieces.length - 1 ? "…" : ""
  }`;
}

function aroundFirstWord(piece: string, words: readonly string[], maxTokens: number): string {
  const lower = piece.toLowerCase();
  const found = words.filter((word) => lower.includes(word)).sort((a, b) => b.length - a.length)[0] ?? "";
  const start = Math.max(0, lower.indexOf(found) - Math.floor(maxTokens / 4));
  return `${start > 0 ? "…" : ""}${clipToTokens(piece.slice(start).toWellFormed(), maxTokens).trimEnd()}…`;
}
