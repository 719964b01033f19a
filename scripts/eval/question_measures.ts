/** Scores `ask` against a system's questions: in Chinese, in English, and in Chinese with its keywords. */

import { baseName } from "../../src/files/paths.ts";
import { ask } from "../../src/tools/ask.ts";
import type { Answer } from "../../src/tools/ask/answer.ts";
import type { QuestionLabel } from "./labels.ts";
import type { Measure, Trial } from "./tally.ts";

const FIRST = 5;

async function* answers({ call }: Trial, { zh, en, keywords }: QuestionLabel): AsyncGenerator<[string, Answer]> {
  yield ["Chinese", (await call(ask, { query_text: zh })).data];
  yield ["English", (await call(ask, { query_text: en })).data];
  yield ["with keywords", (await call(ask, { query_text: zh, keywords })).data];
}

/** A label may leave out a function's module, and a hit may be an inline function of the labelled one. */
function isLabelled(symbol: string, labels: readonly string[]): boolean {
  return labels.some((label) => `.${symbol}.`.includes(`.${label}.`));
}

export const QUESTION_MEASURES: Record<string, Measure> = {
  async questions(trial) {
    for (const label of trial.labels.questions ?? []) {
      for await (const [wording, { code, evidence, missing_words: missing }] of answers(trial, label)) {
        const files = [...new Set(code.map(({ path }) => path))].slice(0, FIRST);
        const place = files.findIndex((file) => label.files.includes(file));
        const hasMethod = code.slice(0, FIRST)
          .some(({ path, symbol }) => label.files.includes(path) && isLabelled(symbol, label.symbols));
        const miss = `${label.zh} gives ${files.map(baseName).join(", ")}`;
        const count = (measure: string, isRight: boolean): void =>
          trial.tally.count(`${measure}, ${wording}`, trial.system, isRight, miss);
        count("A right file in the first five", place >= 0);
        count("A right file first", place === 0);
        count("A right method in the first five", hasMethod);
        if (place >= 0) count("Right answers rated strong", evidence.code === "strong");
        trial.tally.count(
          `Real features with no word called missing, ${wording}`,
          trial.system,
          missing.length === 0,
          `${label.zh} lacks ${missing.join(", ")}`,
        );
      }
    }
  },
  async absent(trial) {
    for (const label of trial.labels.absent ?? []) {
      for await (const [wording, { evidence }] of answers(trial, label)) {
        const isHonest = evidence.code !== "strong" && evidence.documents !== "strong";
        trial.tally.count(`Absent features with nothing strong, ${wording}`, trial.system, isHonest, label.zh);
      }
    }
  },
};
