/** A question as the documents are searched for it: with its other wordings, and its words weighed by rarity. */

import { coverageOf, distinctiveAmong, type WeighedWord } from "../text/evidence.ts";
import type { QuestionReader, QuestionWord } from "../text/question_reader.ts";
import { isHanTerm } from "../text/tokens.ts";
import { foldText } from "../text/variants.ts";
import { FIT } from "../text/weights.ts";
import { saysWord, type Wording } from "../text/wordings.ts";
import type { DocumentHit } from "./hits.ts";
import { Question } from "./question.ts";
import type { Scorer, WeightedTerm } from "./scorer.ts";
import { COVERAGE, TERM } from "./weights.ts";

interface FoundWord extends WeighedWord {
  /** Those that say the same, and whose terms the documents have. */
  wordings: Wording[];
  /** What is searched for beside the word itself. */
  otherTerms: WeightedTerm[];
}

type HasTerm = (term: string) => boolean;

const SENTENCE_END = /[\n。]|\. /;
/** A word belongs to one reader, and so to one version of the documents. */
const foundWords = new WeakMap<QuestionWord, FoundWord>();

export class DocumentQuery {
  readonly terms: WeightedTerm[];
  /** The terms that were searched for beside the question's own. */
  readonly addedTerms: string[];
  readonly #words: FoundWord[];
  readonly #rarestSubject: FoundWord | undefined;

  constructor(question: string, keywords: string, reader: QuestionReader, scorer: Scorer) {
    const own = new Question(question).terms;
    const terms = new Map(own.map((term) => [term.term, term]));
    this.#words = reader.read(question).filter(({ role }) => role !== "extra")
      .map((word) => foundWords.getOrInsertComputed(word, () => findWord(word, scorer)));
    for (const each of this.#words) {
      if (each.word.role === "subject" && each.idf > (this.#rarestSubject?.idf ?? 0)) this.#rarestSubject = each;
    }
    for (const { term, weight, mark } of keywords ? new Question(keywords).terms : []) {
      terms.getOrInsert(term, { term, weight: weight * TERM.keyword, mark });
    }
    for (const { otherTerms } of this.#words) for (const term of otherTerms) terms.getOrInsert(term.term, term);
    this.terms = [...terms.values()];
    this.addedTerms = this.terms.slice(own.length).filter(({ mark }) => mark !== 0).map(({ term }) => term);
  }

  /** The question's distinctive words that no document has in any wording. */
  get missingWords(): QuestionWord[] {
    return distinctiveAmong(this.#words).filter(({ wordings }) => wordings.length === 0).map(({ word }) => word);
  }

  /** The share of the question that a text has, given which terms it has. */
  coverage(has: HasTerm): number {
    return coverageOf(this.#words, (word) => shareOf(word, has));
  }

  /** Whether a passage has the question's rarest subject, which common words cannot make up for. */
  hasSubject({ title, heading, text }: DocumentHit): boolean {
    return this.#hasSubject(termsIn(foldText(`${title} ${heading} ${text}`)));
  }

  /**
   * Whether one sentence of a passage, with its title and heading, has the rarest subject and `least` of the question.
   * Scattered words prove less.
   */
  isInOneSentence({ title, heading, text }: DocumentHit, least: number): boolean {
    const names = foldText(`${title} ${heading} `);
    return foldText(text).split(SENTENCE_END).some((sentence) => {
      const has = termsIn(names + sentence);
      return this.#hasSubject(has) && this.coverage(has) >= least;
    });
  }

  #hasSubject(has: HasTerm): boolean {
    return !this.#rarestSubject || shareOf(this.#rarestSubject, has) > 0;
  }
}

function findWord(word: QuestionWord, scorer: Scorer): FoundWord {
  const present = word.wordings.filter(({ fit }) => fit >= FIT.same)
    .map((wording) => ({ wording, frequency: Math.min(...wording.terms.map((term) => scorer.frequencyOf(term))) }))
    .filter(({ frequency }) => frequency > 0);
  const saying = present.filter(({ wording }) => saysWord(wording));
  const idf = scorer.idfAt(Math.max(0, ...saying.map(({ frequency }) => frequency)));
  const isAbsent = saying[0]?.wording !== word.wordings[0];
  const otherTerms = word.role === "minor" ? [] : present.flatMap(({ wording, frequency }) => {
    const { terms, fit } = wording;
    // A rare wording of a common word must not outweigh it.
    const damping = Math.min(1, idf / scorer.idfAt(frequency));
    const weight = (isAbsent && saysWord(wording) ? TERM.standIn : TERM.synonym) * fit * damping / terms.length;
    return terms.map((term) => ({ term, weight, mark: Number(terms.length === 1) }));
  });
  return { word, idf, wordings: saying.map(({ wording }) => wording), otherTerms };
}

function shareOf({ wordings }: FoundWord, has: HasTerm): number {
  let share = 0;
  for (const { terms, sense } of wordings) {
    if (!terms.every(has)) continue;
    if (sense === "same") return 1;
    share = COVERAGE.ambiguous;
  }
  return share;
}

/** A stem starts a word or a part of a name, but for the "i" that stands for a last "y". */
function termsIn(folded: string): HasTerm {
  const lower = folded.toLowerCase();
  const startsWord = (stem: string): boolean => {
    for (let at = lower.indexOf(stem); at >= 0; at = lower.indexOf(stem, at + 1)) {
      if (folded[at] !== lower[at] || !/[a-z]/.test(lower.charAt(at - 1))) return true;
    }
    return false;
  };
  return (term) =>
    isHanTerm(term)
      ? lower.includes(term)
      : startsWord(term) || (term.endsWith("i") && startsWord(`${term.slice(0, -1)}y`));
}
