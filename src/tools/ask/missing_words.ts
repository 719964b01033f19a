/** The distinctive words of a question that a KB has in no form. */

import type { Pace } from "../../base/pace.ts";
import { literalPattern } from "../../source/pattern.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import type { QuestionWord } from "../../text/question_reader.ts";

const MOST_MISSING = 8;

/**
 * `candidates` are missing from one index, and `isElsewhere` asks the other. Neither holds every file, so the source
 * is searched before a word is called missing.
 */
export async function missingWords(
  { source, pace }: { source: SourceIndex; pace: Pace },
  candidates: readonly QuestionWord[],
  isElsewhere: (word: QuestionWord) => boolean,
): Promise<QuestionWord[]> {
  const missing: QuestionWord[] = [];
  for (const word of candidates.filter((word) => !isElsewhere(word)).slice(0, MOST_MISSING)) {
    const whole = new RegExp(`(?<![a-z])${RegExp.escape(word.text)}(?![a-z])`, "i");
    let isFound = false;
    await source.search(literalPattern(word.text), () => true, pace, ({ text }) => {
      isFound = /^\W/.test(word.text) || whole.test(text);
      return !isFound;
    });
    if (!isFound) missing.push(word);
  }
  return missing;
}
