/** Picks the best-scoring symbols, by their own words, their file's, and their priors. */

import type { Structure } from "../structure/structure.ts";
import { Best, byScore, type RankedSymbol } from "./best.ts";
import { ASKS_FOR_FRONT_END, ASKS_FOR_VALUES } from "./intent.ts";
import type { RankingSnapshot } from "./snapshot.ts";
import { FILE_PRIOR, PRIOR, RESULT } from "./weights.ts";

export function findCandidates(
  { priors, frontEnd, valueLists }: RankingSnapshot,
  structure: Structure,
  { symbols: scores, files: fileScores }: { symbols: Float32Array; files: Float32Array },
  { question, count, withinFiles }: { question: string; count: number; withinFiles?: ReadonlySet<number> },
): RankedSymbol[] {
  const frontEndPrior = ASKS_FOR_FRONT_END.test(question) ? PRIOR.frontEndWhenAsked : PRIOR.frontEnd;
  const ownShare = 1 - RESULT.fileShare;
  const scoreOf = (id: number, prior: number): number => {
    const file = structure.fileOf(id);
    const side = withinFiles && !withinFiles.has(file) ? 0 : frontEnd[file] ? frontEndPrior : 1;
    return (ownShare * scores[id]! + RESULT.fileShare * fileScores[file]!) * prior * side;
  };
  const best = new Best(count);
  const [mostFromFile, bestSide] = [RESULT.fileShare * highest(fileScores), Math.max(1, frontEndPrior)];
  // No prior is over 1, so nearly every symbol is dismissed by comparing its own score with `needed`.
  let [threshold, needed] = [0, 0];
  for (let id = nextAbove(scores, 0, 0); id < scores.length; id = nextAbove(scores, id + 1, needed)) {
    if ((ownShare * scores[id]! + mostFromFile) * priors[id]! * bestSide <= threshold) continue;
    const score = scoreOf(id, priors[id]!);
    if (score <= threshold) continue;
    threshold = best.offer(id, score);
    needed = Math.max(0, (threshold / bestSide - mostFromFile) / ownShare);
  }
  if (!ASKS_FOR_VALUES.test(question)) return best.list();
  const lists = [...valueLists].filter((id) => scores[id]! > 0)
    .map((id) => ({
      id,
      score: scoreOf(id, RESULT.askedValues * FILE_PRIOR[structure.fileKind(structure.fileOf(id))]),
    }))
    .filter(({ score }) => score > 0).sort(byScore).slice(0, count);
  return [...lists, ...best.list().filter(({ id }) => !lists.some((list) => list.id === id))];
}

function highest(scores: Float32Array): number {
  let best = 0;
  for (let at = 0; at < scores.length; at++) if (scores[at]! > best) best = scores[at]!;
  return best;
}

/** The first place from `start` whose score is over `floor`, or the length. */
function nextAbove(scores: Float32Array, start: number, floor: number): number {
  let at = start;
  while (at < scores.length && scores[at]! <= floor) at++;
  return at;
}
