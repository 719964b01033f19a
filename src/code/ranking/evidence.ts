/** Rates whether the best hits answer a question, or only share its common words. */

import { coverageOf } from "../../text/evidence.ts";
import type { QuestionWord } from "../../text/question_reader.ts";
import { FIT } from "../../text/weights.ts";
import { type Concept, shareIn } from "./concepts.ts";
import { STRONG } from "./weights.ts";

export function rateEvidence(asked: Concept[], _guessed: Concept[], hits: { id: number; file: number }[]) {
  const missing = asked.filter(({ word, matches }) =>
    word.role !== "extra" && !matches.some(({ fit }) => fit >= FIT.same)
  );
  const coverage = Math.max(
    0,
    ...hits.slice(0, STRONG.hits).map(({ id, file }) =>
      coverageOf(
        asked,
        (c) =>
          Math.min(
            1,
            Math.max(shareIn(c, "symbols", id), STRONG.inFile * shareIn(c, "files", file)) / STRONG.fullShare,
          ),
      )
    ),
  );
  return {
    coverage,
    isStrong: coverage >= STRONG.coverage && !missing.some(({ word }) => word.role === "subject"),
    missingWords: missing.map(({ word }): QuestionWord => word),
  };
}
