/** Cuts a question into words, and finds the other wordings of each in the lexicon and a team's glossary. */

import type { Lexicon, LexiconEntry, Synonym } from "./lexicon.ts";
import { plainVerb } from "./irregular_verbs.ts";
import { type HanCounts, segment } from "./segmenter.ts";
import { isHanTerm, phraseKey, splitIdentifier, stem, termsOfName, termsOfPhrase } from "./tokens.ts";
import { foldText } from "./variants.ts";
import { FIT, WORD_SHARE } from "./weights.ts";
import { type Wording, wordingsOf } from "./wordings.ts";

export interface QuestionWord {
  /** As it was typed, but folded. */
  text: string;
  /**
   * "subject" is a term of some trade or a proper name, and "general" a word that any question may use.
   * "minor" is a lone character or a framing word. "extra" only adds to what other words say.
   */
  role: "subject" | "unlisted" | "general" | "minor" | "extra";
  share: number;
  /** Its own comes first. */
  wordings: Wording[];
}

/** A word, or a part of a name, in its place in the question. */
interface Piece {
  text: string;
  key: string;
  isQuestionWord: boolean;
  isProperName: boolean;
  /** The entries of the phrases that it is part of. */
  phrases: LexiconEntry[];
}

/** A run of Han characters, a name, or a mark that no phrase spans. */
const RUN =
  /[\p{Script=Han}\u3041-\u30fa\uac00-\ud7a3]+|[\w\u00c0-\u1fff]+(?:[.-][\w\u00c0-\u1fff]+)*|['’]\w{1,2}\b|[^\s\w]/gu;
const NAME = /^[\w\u00c0-\u1fff]/;
/** A pasted page is cut here, which bounds the time of a query. */
const [MOST_WORDS, MOST_PIECES, LONGEST_RUN] = [64, 200, 100];
const LONGEST_PHRASE = 5;
/** A numeral or a pointing word with its classifier. */
const COUNTED = /^[一两几每这那哪某][个张条篇笔家台件份本次批位名款项段套只]$/;

/** Words that say what kind of answer is wanted, more often than what it is about. */
const FRAMING_WORDS: ReadonlySet<string> = new Set(
  `源码 流程 规则 处理 方法 函数 系统 业务 相关 调用 定义 抛出 报错 位置 决定 确定 前端 后端 页面 界面 代码 code handle rule flow
  process system decide backend frontend`.split(/\s+/).map(phraseKey),
);

export class QuestionReader {
  readonly #lexicon: Lexicon;
  readonly #counts: HanCounts;
  readonly #glossary = new Map<string, Synonym[]>();

  constructor(lexicon: Lexicon, counts: HanCounts, glossary: readonly (readonly string[])[] = []) {
    this.#lexicon = lexicon;
    this.#counts = counts;
    for (const group of glossary.map((terms) => terms.map(foldText))) {
      for (const word of group) {
        const others = group.filter((text) => text !== word).map((text) => ({ text, fit: FIT.glossary }));
        this.#glossary.getOrInsert(phraseKey(word), []).push(...others);
      }
    }
  }

  /** Question words are dropped, unless there is nothing else. */
  read(question: string): QuestionWord[] {
    const { clauses, extras } = this.#cut(question);
    for (const clause of clauses) this.#markPhrases(clause);
    const pieces = clauses.flat();
    const content = pieces.filter(({ isQuestionWord }) => !isQuestionWord);
    const words = new Map<string, QuestionWord>();
    for (const piece of content.length > 0 ? content : pieces) {
      if (words.size < MOST_WORDS) words.getOrInsertComputed(piece.key, () => this.#word(piece));
    }
    for (const extra of [...extras, ...clauses.flatMap(pairsAcross)]) {
      if (words.size < 2 * MOST_WORDS) words.getOrInsert(extra.text, extra);
    }
    return [...words.values()];
  }

  /** A name is one keyword, however many parts it has. */
  readKeywords(keywords: string): QuestionWord[] {
    const words = foldText(keywords).matchAll(RUN).take(MOST_PIECES).flatMap(([run]): QuestionWord[] => {
      if (isHanTerm(run)) return this.read(run);
      const key = NAME.test(run) && run.length <= LONGEST_RUN ? phraseKey(run) : "";
      return key ? [this.#word({ text: run, key, isQuestionWord: false, isProperName: false, phrases: [] }, true)] : [];
    });
    return [...new Map(words.map((word) => [phraseKey(word.text), word])).values()].slice(0, MOST_WORDS / 2);
  }

  #lookUp(key: string): LexiconEntry | undefined {
    const [entry, own] = [this.#lexicon.lookUp(key), this.#glossary.get(key)];
    return own
      ? { synonyms: [...own, ...entry?.synonyms ?? []], isListed: true, isSubject: !entry?.isListed || entry.isSubject }
      : entry;
  }

  #isGrammar(word: string): boolean {
    return this.#lexicon.isQuestionWord(word) || (COUNTED.test(word) && !this.#lookUp(word));
  }

  #cut(question: string): { clauses: Piece[][]; extras: QuestionWord[] } {
    const clauses: Piece[][] = [[]];
    const extras: QuestionWord[] = [];
    let count = 0;
    const add = (text: string, isProperName = false): void => {
      const isQuestionWord = this.#isGrammar(text.toLowerCase()) && !FRAMING_WORDS.has(phraseKey(text));
      if (count++ < MOST_PIECES) {
        clauses.at(-1)!.push({ text, key: phraseKey(plainVerb(text)), isQuestionWord, isProperName, phrases: [] });
      }
    };
    const isGrammar = (word: string): boolean => this.#isGrammar(word);
    const isListed = (word: string): boolean =>
      isGrammar(word) || FRAMING_WORDS.has(word) || this.#lexicon.has(word) || this.#glossary.has(word);
    for (const [run] of foldText(question).matchAll(RUN)) {
      if (count >= MOST_PIECES) break;
      if (isHanTerm(run)) {
        for (const word of segment(run.slice(0, LONGEST_RUN), this.#counts, { isListed, isGrammar })) add(word);
      } else if (!NAME.test(run)) clauses.push([]);
      else if (run.length <= LONGEST_RUN) {
        const parts = splitIdentifier(run);
        if (parts.length === 0) continue;
        // K8s, WeChat and 1_002_003 are one word each.
        if (parts.length === 1 || /^[a-z]*\d[\d_]*[a-z]?$/i.test(run) || this.#lookUp(stem(parts.join("")))) {
          add(run, count > 0 ? /[A-Z]/.test(run) : /.[A-Z]/.test(run));
          continue;
        }
        for (const part of parts) add(part);
        const wholes = termsOfName(run).filter((term) => !parts.some((part) => stem(part) === term));
        for (const term of wholes) {
          extras.push({ text: term, role: "extra", share: 1, wordings: [{ terms: [term], fit: 1, sense: "same" }] });
        }
      }
    }
    return { clauses, extras };
  }

  /** Finds the longest listed phrase that starts at each piece. */
  #markPhrases(clause: Piece[]): void {
    for (let start = 0; start < clause.length; start++) {
      for (let end = Math.min(clause.length, start + LONGEST_PHRASE); end > start + 1; end--) {
        const pieces = clause.slice(start, end);
        if (this.#lexicon.isQuestionWord(pieces.map(({ text }) => text).join("").toLowerCase())) {
          for (const piece of pieces) piece.isQuestionWord = true;
          break;
        }
        const key = pieces.map(({ key }) => key).join("");
        const entry = this.#lookUp(key);
        if (!entry) continue;
        const text = pieces.map((piece) => piece.text).join(isHanTerm(pieces[0]!.text) ? "" : " ");
        const content = pieces.filter(({ isQuestionWord }) => !isQuestionWord);
        if (content.length === 0 && !isHanTerm(text)) continue;
        // "Sign in" has little of the meaning of "sign", so it becomes one word.
        if (content.length <= 1 || FRAMING_WORDS.has(key)) {
          clause.splice(start, pieces.length, {
            ...pieces[0]!,
            text,
            key: phraseKey(text),
            isQuestionWord: false,
            phrases: [{
              isListed: true,
              isSubject: false,
              synonyms: content.map(({ text }) => ({ text, fit: FIT.related })),
            }],
          });
        } else for (const piece of content) piece.phrases.push(entry);
        break;
      }
    }
  }

  #word({ text, key, isProperName, phrases }: Piece, isGuessed = false): QuestionWord {
    const whole = isHanTerm(text) ? text : stem(splitIdentifier(text).join(""));
    const entry = this.#lookUp(key) ?? this.#lookUp(whole);
    const listed = [entry, ...phrases].flatMap((each) => each?.synonyms ?? [])
      // Whoever guessed a name has guessed its synonyms too, so only the other language is added.
      .filter(({ fit }) => !isGuessed || fit >= FIT.translation);
    const synonyms = [{ text, fit: 1 }, { text: plainVerb(text), fit: 1 }, ...listed];
    if (isHanTerm(text) && text.length === 1 && !entry?.isListed) {
      for (const verb of this.#lexicon.verbsShortenedTo(text)) synonyms.push({ text: verb, fit: FIT.shortened });
    }
    if (isHanTerm(text) && text.length > 2) {
      for (const pair of termsOfPhrase(text)) {
        const ofPair = [{ text: pair, fit: 1 }, ...this.#lookUp(pair)?.synonyms ?? []];
        for (const { text, fit } of ofPair) synonyms.push({ text, fit: fit * FIT.part });
      }
    }
    // Where a KB could have said the Chinese word, an ambiguous English one does not show that it does.
    const ambiguous = this.#counts.isChinese && isHanTerm(text) ? "loose" : "ambiguous";
    const isListed = [entry, ...phrases].some((each) => each?.isListed);
    const isLone = text.length === 1 && phrases.length === 0;
    const isFraming = FRAMING_WORDS.has(key) && !phrases.some(({ isSubject }) => isSubject);
    const isSubject = [entry, ...phrases].some((each) => each?.isSubject) || (isProperName && !isListed);
    return {
      text,
      role: isLone || isFraming ? "minor" : isSubject ? "subject" : isListed ? "general" : "unlisted",
      share: isFraming ? WORD_SHARE.framing : isLone ? WORD_SHARE.loneCharacter : 1,
      wordings: wordingsOf(synonyms, ambiguous),
    };
  }
}

function pairsAcross(clause: Piece[]): QuestionWord[] {
  return clause.slice(1).flatMap((piece, at): QuestionWord[] => {
    const before = clause[at]!;
    if (piece.isQuestionWord || before.isQuestionWord || isHanTerm(piece.text) !== isHanTerm(before.text)) return [];
    const text = isHanTerm(piece.text) ? before.text.at(-1)! + piece.text[0]! : before.key + piece.key;
    return [{ text, role: "extra", share: WORD_SHARE.adjacency, wordings: [{ terms: [text], fit: 1, sense: "same" }] }];
  });
}
