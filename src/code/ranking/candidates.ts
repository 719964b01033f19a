/** Picks the best-scoring symbols, by their own words, their file's, and their priors. */

import { firstAtLeast } from "../../text/sorted.ts";
import type { Structure } from "../structure/structure.ts";
import { Best, byScore, type RankedSymbol } from "./best.ts";
import { SCORE_UNIT } from "./concepts.ts";
import { ASKS_FOR_FRONT_END, ASKS_FOR_VALUES } from "./intent.ts";
import { itemOfSymbol, type RankingSnapshot } from "./snapshot.ts";
import { FILE_PRIOR, PRIOR, RESULT } from "./weights.ts";

/** In `SCORE_UNIT`s. `symbols` has a score for each item of the snapshot's index of symbols, and `files` for each file. */
export interface Scores {
  symbols: Int32Array;
  files: Int32Array;
}

export function findCandidates(
  snapshot: RankingSnapshot,
  structure: Structure,
  scores: Scores,
  { question, count, withinFiles }: { question: string; count: number; withinFiles?: ReadonlySet<number> },
): RankedSymbol[] {
  const { frontEnd, valueLists } = snapshot;
  const frontEndPrior = ASKS_FOR_FRONT_END.test(question) ? 1 : PRIOR.frontEnd;
  const priorOfFile = (file: number): number =>
    withinFiles && !withinFiles.has(file) ? 0 : frontEnd[file] ? frontEndPrior : 1;
  const best = bestSymbols(snapshot, structure, scores, priorOfFile, count);
  if (!ASKS_FOR_VALUES.test(question)) return best;
  const lists = Array.from(valueLists, (id) => {
    const [own, file] = [scores.symbols[itemOfSymbol(snapshot, id)] ?? 0, structure.fileOf(id)];
    const prior = RESULT.askedValues * FILE_PRIOR[structure.fileKind(file)] * priorOfFile(file);
    return { id, score: own > 0 ? blend(own, scores.files[file]!) * prior : 0 };
  }).filter(({ score }) => score > 0).sort(byScore).slice(0, count);
  return [...lists, ...best.filter(({ id }) => !lists.some((list) => list.id === id))];
}

/** The symbols of the leading files go first, which sets a threshold that few others can reach. */
function bestSymbols(
  { priors, symbolIds }: RankingSnapshot,
  structure: Structure,
  { symbols, files }: Scores,
  priorOfFile: (file: number) => number,
  count: number,
): RankedSymbol[] {
  const best = new Best(count);
  let threshold = 0;
  const offer = (item: number, file: number): void => {
    const id = symbolIds[item]!;
    const score = blend(symbols[item]!, files[file]!) * priors[id]! * priorOfFile(file);
    if (score > threshold) threshold = best.offer(id, score);
  };
  const leadingScore = highest(files) >> 1;
  for (
    let file = nextAbove(files, 0, leadingScore);
    file < files.length;
    file = nextAbove(files, file + 1, leadingScore)
  ) {
    const { start, end } = structure.symbolRange(file);
    for (let item = firstAtLeast(symbolIds, start); item < symbols.length && symbolIds[item]! < end; item++) {
      if (symbols[item]! > 0) offer(item, file);
    }
  }
  // No prior is over 1, so nearly every symbol of the other files is dismissed by its own score.
  const needed = (): number => Math.max(0, (threshold - blend(0, leadingScore)) / blend(1, 0)) | 0;
  for (
    let item = nextAbove(symbols, 0, needed());
    item < symbols.length;
    item = nextAbove(symbols, item + 1, needed())
  ) {
    const file = structure.fileOf(symbolIds[item]!);
    if (files[file]! <= leadingScore) offer(item, file);
  }
  return best.list();
}

function highest(scores: Int32Array): number {
  let best = 0;
  for (let at = 0; at < scores.length; at++) if (scores[at]! > best) best = scores[at]!;
  return best;
}

/** The first place from `start` whose score is over `floor`, or the length. */
function nextAbove(scores: Int32Array, start: number, floor: number): number {
  let at = start;
  while (at < scores.length && scores[at]! <= floor) at++;
  return at;
}

function blend(own: number, ofFile: number): number {
  return (own + RESULT.fileShare * (ofFile - own)) * SCORE_UNIT;
}
