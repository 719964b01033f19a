/** Ranks a code base's symbols for a question. */

import { domainMatches } from "../../documents/domains.ts";
import { coverageOf } from "../../text/evidence.ts";
import type { Lexicon } from "../../text/lexicon.ts";
import { QuestionReader, type QuestionWord } from "../../text/question_reader.ts";
import { stringAt } from "../structure/columns.ts";
import type { Structure } from "../structure/structure.ts";
import { byScore, type RankedSymbol } from "./best.ts";
import { findCandidates } from "./candidates.ts";
import { type Concept, conceptOf, ConceptScorer, SCORE_UNIT } from "./concepts.ts";
import { type CodeRating, type RatedHit, rateEvidence } from "./evidence.ts";
import { ASKS_FOR_AMOUNT, ASKS_FOR_VALUES } from "./intent.ts";
import { bareText, messageFit } from "./messages.ts";
import { namedSymbols } from "./named.ts";
import { withPinyin } from "./pinyin.ts";
import { itemOfSymbol, type RankingSnapshot } from "./snapshot.ts";
import { termNumber } from "./vocabulary.ts";
import { KIND_PRIOR, MESSAGE, PRIOR, QUERY, RESULT, STRONG } from "./weights.ts";

export type { RankedSymbol };

/** A word of the question, and the spellings under which it was looked for: Chinese, or lower-case stems. */
export interface Keyword {
  text: string;
  weight: number;
  spellings: string[];
  /** Set for one of the caller's keywords. */
  is_guessed?: true;
}

export interface Ranking extends CodeRating {
  /** Best first. */
  hits: RankedSymbol[];
  keywords: Keyword[];
}

export interface RankOptions {
  /** Words that the caller guesses the code to use. */
  keywords?: string;
  withinFiles?: ReadonlySet<number>;
  /** The symbols that hold a literal of the question, which rank like those that it names. */
  holders?: readonly number[];
}

/** How many symbols are reranked. */
const CANDIDATES = 60;
const SET_TO_NUMBER = /=[^"'`]*\b\d[^"'`]*$|=[^"]*"[\d.]+"/;
const QUOTED = /["“‘「『](.{4,})["”’」』]/;

export class Ranker {
  readonly #snapshot: RankingSnapshot;
  readonly #structure: Structure;
  readonly #reader: QuestionReader;
  readonly #symbolScorer: ConceptScorer;
  readonly #fileScorer: ConceptScorer;
  readonly #concepts = new WeakMap<QuestionWord, Concept>();

  constructor(snapshot: RankingSnapshot, structure: Structure, lexicon: Lexicon) {
    this.#snapshot = snapshot;
    this.#structure = structure;
    const { vocabulary, glossary } = snapshot;
    const { characterCount } = vocabulary;
    const isChinese = characterCount > QUERY.chineseCharacters * snapshot.rankedCount;
    const countOf = (term: string): number => vocabulary.counts[termNumber(vocabulary, term)] ?? 0;
    this.#reader = new QuestionReader(lexicon, { countOf, characterCount, isChinese }, glossary);
    this.#symbolScorer = new ConceptScorer("symbols", snapshot.symbolIds.length);
    this.#fileScorer = new ConceptScorer("files", structure.fileCount);
  }

  /** The files of the domains that a filter names. Empty when none of their code is known. */
  filesOfDomain(filter: string): Set<number> {
    const domains = this.#snapshot.domains.filter(({ path }) => domainMatches(path, filter));
    return new Set(domains.flatMap(({ files }) => [...files]));
  }

  rank(question: string, limit: number, { keywords = "", withinFiles, holders = [] }: RankOptions = {}): Ranking {
    const asked = this.#conceptsOf(withPinyin(this.#reader.read(question), this.#snapshot.pinyin));
    const guessed = this.#conceptsOf(this.#reader.readKeywords(keywords));
    const words = [...asked, ...guessed];
    const scores = this.#symbolScorer.score(words);
    const scored = { symbols: scores, files: this.#fileScorer.score(words) };
    const candidates = findCandidates(this.#snapshot, this.#structure, scored, {
      question,
      count: CANDIDATES + limit,
      withinFiles,
    });
    this.#favourLinked(candidates);
    if (ASKS_FOR_AMOUNT.test(question)) this.#favourAmounts(candidates);
    if (ASKS_FOR_VALUES.test(question)) this.#favourValueLists(candidates, asked);
    const bestMessageFit = this.#favourMessages(question, candidates);
    const named = [...namedSymbols(question, this.#structure).union(new Set(holders))]
      .filter((id) => withinFiles?.has(this.#structure.fileOf(id)) ?? true);
    const hits = this.#diversified(this.#withNamedFirst(named, candidates, scores), limit);

    return {
      hits,
      keywords: [
        ...keywordsOf(asked),
        ...keywordsOf(guessed).map((keyword) => ({ ...keyword, is_guessed: true as const })),
      ],
      ...rateEvidence(asked, guessed, hits.slice(0, STRONG.hits).map(({ id }) => this.#ratedHit(id))),
      ...named.length > 0 && { coverage: 1, isStrong: true },
      // The words that a message lacks are the values filled in.
      ...bestMessageFit >= MESSAGE.recognised && { coverage: 1, isStrong: true, missingWords: [] },
    };
  }

  /** The symbols of a name or URL, likeliest first, for a query that is nothing else. No words are scored. */
  rankByName(name: string, limit: number): Ranking {
    const { priors } = this.#snapshot;
    const named = [...namedSymbols(name, this.#structure)].map((id) => ({ id, score: 1 + priors[id]! }));
    return {
      hits: this.#diversified(named, limit),
      keywords: [],
      coverage: Math.min(1, named.length),
      isStrong: named.length > 0,
      missingWords: [],
    };
  }

  #conceptsOf(words: readonly QuestionWord[]): Concept[] {
    return words.map((word) =>
      word.role === "extra"
        ? conceptOf(this.#snapshot, word)
        : this.#concepts.getOrInsertComputed(word, () => conceptOf(this.#snapshot, word))
    );
  }

  #ratedHit(id: number): RatedHit {
    const file = this.#structure.fileOf(id);
    // Only their prior tells the windows of a data file from those of a program in a language without a parser.
    const isData = this.#structure.kindOf(id) === "window" &&
      this.#snapshot.priors[id]! <= Math.fround(KIND_PRIOR.window * PRIOR.notCode);
    const isProgram = !isData && this.#structure.fileKind(file) === "hand-written";
    return { item: itemOfSymbol(this.#snapshot, id), file, isProgram };
  }

  /** Symbols that match and also call one another are more likely the feature than one that matches alone. */
  #favourLinked(candidates: RankedSymbol[]): void {
    const structure = this.#structure;
    const candidatesByTarget = new Map<number, RankedSymbol[]>();
    for (const candidate of candidates) {
      for (const id of [candidate.id, ...structure.overridden(candidate.id)]) {
        const others = candidatesByTarget.get(id);
        if (others) others.push(candidate);
        else candidatesByTarget.set(id, [candidate]);
      }
    }
    const support = new Map<RankedSymbol, number>();
    for (const caller of candidates) {
      for (const { to } of structure.callees(caller.id)) {
        for (const callee of candidatesByTarget.get(to) ?? []) {
          if (callee === caller) continue;
          support.set(callee, Math.max(support.get(callee) ?? 0, caller.score * RESULT.fromLinkedMatch));
          support.set(caller, Math.max(support.get(caller) ?? 0, callee.score * RESULT.fromLinkedMatch));
        }
      }
    }
    for (const [candidate, gain] of support) candidate.score += gain;
  }

  /** "How many" is answered by a constant that is set to a number, more than by the logic that reads it. */
  #favourAmounts(candidates: RankedSymbol[]): void {
    const structure = this.#structure;
    for (const candidate of candidates) {
      if (structure.kindOf(candidate.id) !== "constant") continue;
      if (SET_TO_NUMBER.test(structure.signatureOf(candidate.id))) candidate.score *= RESULT.askedAmount;
    }
  }

  /** Many lists of values share a translation of the words, so one whose comment has the words themselves gains. */
  #favourValueLists(candidates: RankedSymbol[], asked: readonly Concept[]): void {
    for (const candidate of candidates) {
      if (!this.#snapshot.valueLists.includes(candidate.id)) continue;
      const summary = this.#structure.summaryOf(candidate.id).toLowerCase();
      const share = coverageOf(asked, ({ word }) => Number(summary.includes(word.text.toLowerCase())));
      candidate.score *= 1 + RESULT.valuesInOwnWords * share;
    }
  }

  /** Returns how surely the question is a pasted message. */
  #favourMessages(question: string, candidates: RankedSymbol[]): number {
    const pasted = bareText(QUOTED.exec(question)?.[1] ?? question);
    let best = 0;
    for (const candidate of candidates) {
      const fit = messageFit(pasted, stringAt(this.#snapshot.messages, candidate.id));
      const gain = this.#structure.kindOf(candidate.id) === "constant" ? RESULT.messageConstant : RESULT.message;
      candidate.score *= 1 + gain * fit ** 2;
      best = Math.max(best, fit);
    }
    return best;
  }

  #withNamedFirst(named: number[], candidates: RankedSymbol[], scores: Int32Array): RankedSymbol[] {
    if (named.length === 0) return candidates;
    const best = Math.max(1, ...candidates.map(({ score }) => score));
    const first = named.map((id) => {
      const prior = this.#snapshot.priors[id]!;
      const match = Math.max(
        ...[id, ...this.#structure.overridden(id)].map((own) => scores[itemOfSymbol(this.#snapshot, own)] ?? 0),
      );
      return { id, score: best + (best + match * SCORE_UNIT) * prior };
    });
    return [...first, ...candidates.filter(({ id }) => !named.includes(id))];
  }

  /** Damps repeats from one file, and leaves out the tail. */
  #diversified(candidates: RankedSymbol[], limit: number): RankedSymbol[] {
    const floor = (candidates.sort(byScore)[0]?.score ?? 0) * RESULT.cutOff;
    const repeats = new Map<number, number>();
    const kept = candidates.filter(({ score }) => score >= floor);
    for (const candidate of kept) {
      const file = this.#structure.fileOf(candidate.id);
      const earlier = repeats.get(file) ?? 0;
      repeats.set(file, earlier + 1);
      candidate.score *= RESULT.sameFile ** earlier;
    }
    return kept.sort(byScore).slice(0, limit);
  }
}

function keywordsOf(concepts: readonly Concept[]): Keyword[] {
  return concepts.filter(({ word }) => word.role !== "extra")
    .map(({ word: { text }, weight, spellings }) => ({ text, weight, spellings }));
}
