/** A question as the documents are searched for it: with its other wordings, and its words weighed by rarity. */

import { coverageOf, type WeighedWord } from "../text/evidence.ts";
import type { QuestionReader, QuestionWord } from "../text/question_reader.ts";
import type { Wording } from "../text/wordings.ts";
import { foldText } from "../text/variants.ts";
import { FIT } from "../text/weights.ts";
import type { DocumentHit } from "./hits.ts";
import { Question } from "./question.ts";
import type { Scorer, WeightedTerm } from "./scorer.ts";
import { TERM } from "./weights.ts";

interface FoundWord extends WeighedWord {
  /** Those that say the same, and whose terms the documents have. */
  wordings: Wording[];
}

const SENTENCE_END = /[\n。]|\. /;

export class DocumentQuery {
  readonly terms: WeightedTerm[];
  /** The terms that were searched for beside the question's own. */
  readonly addedTerms: string[];
  readonly #words: FoundWord[];

  constructor(question: string, keywords: string, reader: QuestionReader, scorer: Scorer) {
    const own = new Question(question).terms;
    const terms = new Map(own.map((term) => [term.term, term]));
    const frequencyOf = ({ terms }: Wording): number => Math.min(...terms.map((term) => scorer.frequencyOf(term)));
    this.#words = reader.read(question).filter(({ role }) => role !== "extra").map((word) => {
      const wordings = word.wordings.filter((wording) => wording.sense !== "loose" && frequencyOf(wording) > 0);
      return { word, wordings, idf: scorer.idfAt(Math.max(0, ...wordings.map(frequencyOf))) };
    });
    for (const term of new Question(keywords).terms) {
      terms.getOrInsert(term.term, { ...term, weight: term.weight * TERM.keyword });
    }
    for (const { word, wordings, idf } of this.#words.filter(({ word }) => word.role !== "minor")) {
      const isAbsent = wordings[0] !== word.wordings[0];
      for (const wording of word.wordings.filter((wording) => wording.fit >= FIT.same && frequencyOf(wording) > 0)) {
        // A rare wording of a common word must not outweigh it.
        const damping = Math.min(1, idf / scorer.idfAt(frequencyOf(wording)));
        const share = isAbsent && wording.sense !== "loose" ? TERM.standIn : TERM.synonym;
        const weight = share * wording.fit * damping / wording.terms.length;
        for (const term of wording.terms) {
          terms.getOrInsert(term, { term, weight, mark: Number(wording.terms.length === 1) });
        }
      }
    }
    this.terms = [...terms.values()];
    this.addedTerms = this.terms.slice(own.length).filter(({ mark }) => mark !== 0).map(({ term }) => term);
  }

  /** The question's words that no document has in any wording. */
  get missingWords(): QuestionWord[] {
    return this.#words.filter(({ wordings }) => wordings.length === 0).map(({ word }) => word);
  }

  /** The share of the question that a text has, given which terms it has. */
  coverage(has: (term: string) => boolean): number {
    return coverageOf(this.#words, ({ wordings }) => Number(wordings.some(({ terms }) => terms.every(has))));
  }

  /** Whether a passage has the question's rarest subject, which common words cannot make up for. */
  hasSubject({ title, heading, text }: DocumentHit): boolean {
    const [rarest] = this.#words.filter(({ word }) => word.role === "subject").sort((a, b) => b.idf - a.idf);
    const folded = foldText(`${title} ${heading} ${text}`).toLowerCase();
    return !rarest || rarest.wordings.some(({ terms }) => terms.every((term) => holdsTerm(folded, term)));
  }

  /** The coverage of a passage's best sentence, with its title and heading. Scattered words prove less. */
  sentenceCoverage({ title, heading, text }: DocumentHit): number {
    const [names, body] = [`${title} ${heading}`, text].map((part) => foldText(part).toLowerCase()) as [string, string];
    return body.split(SENTENCE_END).reduce(
      (best, sentence) => Math.max(best, this.coverage((term) => holdsTerm(sentence, term) || holdsTerm(names, term))),
      0,
    );
  }
}

/** A stem starts its word, but for the "i" that stands for a last "y". */
function holdsTerm(folded: string, term: string): boolean {
  return folded.includes(term) || (term.endsWith("i") && folded.includes(`${term.slice(0, -1)}y`));
}
