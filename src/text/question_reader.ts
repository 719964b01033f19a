/** Cuts a question into words, and finds the other wordings of each in the lexicon and a team's glossary. */

import { regularForm } from "./irregular_forms.ts";
import { type Lexicon, type LexiconEntry, LISTED, type Synonym } from "./lexicon.ts";
import { type HanCounts, segment, type WordLists } from "./segmenter.ts";
import { isHanTerm, memoized, phraseKey, splitIdentifier, stem, termsOfName } from "./tokens.ts";
import { foldText } from "./variants.ts";
import { FIT, WORD_SHARE } from "./weights.ts";
import { type Wording, wordingsOf } from "./wordings.ts";

export interface QuestionWord {
  /** As it was typed, but folded. */
  readonly text: string;
  /**
   * "subject" is a term of some trade or a proper name, and "general" a word that any question may use.
   * "minor" is a lone character or a word that names no subject. "extra" only adds to what other words say.
   */
  readonly role: "subject" | "unlisted" | "general" | "minor" | "extra";
  readonly share: number;
  /** A name among the caller's keywords. */
  readonly isGuessed?: boolean;
  /** Its own comes first. */
  readonly wordings: readonly Wording[];
}

/** A word, or a part of a name, in its place in the question. */
interface Piece {
  text: string;
  /** The text in lower case, and in its regular form. */
  plain: string;
  key: string;
  isQuestionWord: boolean;
  isMinor: boolean;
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
const CACHED_WORDS = 512;
/** A numeral or a pointing word with its classifier. */
const COUNTED = /^[一两几每这那哪某整][个张条篇笔家台件份本次批位名款项段套只]$/;
/** Such an English word is seldom what a question is about. */
const VERB_OR_ADVERB = /[a-z]{3}(?:ed|ing|ly)$/;
/** What may stand apart from its verb, as in "lock the account out". */
const PARTICLE = /^(?:up|out|off|down|away|back)$/;

export class QuestionReader {
  readonly #lexicon: Lexicon;
  readonly #counts: HanCounts;
  readonly #glossary = new Map<string, Synonym[]>();
  readonly #wordLists: WordLists = {
    isGrammar: (word) => this.#isGrammar(word),
    isListed: (word) =>
      (this.#lexicon.listingsOf(word) & ~LISTED.opening) > 0 || this.#glossary.has(word) ||
      (word.length === 2 && COUNTED.test(word)),
    mayOpenLongWord: (pair) => (this.#lexicon.listingsOf(pair) & LISTED.opening) > 0 || this.#glossary.size > 0,
  };
  /** A word that stands alone is the same object in every question, so an index can remember where it found it. */
  readonly #loneWord = memoized((text) => this.#word(this.#piece(text)), CACHED_WORDS);
  readonly #guessedName = memoized(
    (name): QuestionWord => ({ ...this.#word(this.#piece(name), true), isGuessed: true }),
    CACHED_WORDS / 2,
  );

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
    for (const clause of clauses) {
      this.#markPhrases(clause);
      this.#joinParticles(clause);
      addPairsAcross(clause, extras);
    }
    const pieces = clauses.flat();
    const content = pieces.filter(({ isQuestionWord }) => !isQuestionWord);
    const words = new Map<string, QuestionWord>();
    for (const piece of content.length > 0 ? content : pieces) {
      if (words.size === MOST_WORDS || words.has(piece.key)) continue;
      const isLone = piece.phrases.length === 0 && !piece.isProperName;
      words.set(piece.key, isLone ? this.#loneWord(piece.text) : this.#word(piece));
    }
    for (const extra of extras) if (words.size < 2 * MOST_WORDS) words.getOrInsert(extra.text, extra);
    return [...words.values()];
  }

  /** A name is one keyword, however many parts it has. */
  readKeywords(keywords: string): QuestionWord[] {
    const words = new Map<string, QuestionWord>();
    for (const run of foldText(keywords).match(RUN)?.slice(0, MOST_PIECES) ?? []) {
      if (isHanTerm(run)) this.read(run).forEach((word) => words.set(word.text, word));
      else if (NAME.test(run) && run.length <= LONGEST_RUN) {
        const name = this.#guessedName(run);
        if (name.wordings.length > 0) words.set(name.wordings[0]!.terms.join(), name);
      }
    }
    return [...words.values()].slice(0, MOST_WORDS / 2);
  }

  #has(key: string): boolean {
    return (this.#lexicon.listingsOf(key) & (LISTED.form | LISTED.related)) > 0 || this.#glossary.has(key);
  }

  #lookUp(key: string, written?: string): LexiconEntry | undefined {
    if (!this.#has(key)) return undefined;
    const [entry, own] = [this.#lexicon.lookUp(key, written), this.#glossary.get(key)];
    return own
      ? { synonyms: [...own, ...entry?.synonyms ?? []], isListed: true, isSubject: !entry?.isListed || entry.isSubject }
      : entry;
  }

  #isGrammar(word: string): boolean {
    const isListed = (this.#lexicon.listingsOf(word) & LISTED.questionWord) > 0;
    return (isListed && !this.#glossary.has(word)) || (COUNTED.test(word) && !this.#has(word));
  }

  #piece(text: string, isProperName = false): Piece {
    const lower = text.toLowerCase();
    const isHan = isHanTerm(text);
    const plain = isHan ? text : regularForm(lower, (spelling) => this.#has(stem(spelling)));
    const key = isHan ? text : phraseKey(plain === lower ? text : plain);
    const isMinor = (this.#lexicon.listingsOf(key) & LISTED.minorWord) > 0 && !this.#glossary.has(key);
    return { text, plain, key, isQuestionWord: this.#isGrammar(lower), isMinor, isProperName, phrases: [] };
  }

  #cut(question: string): { clauses: Piece[][]; extras: QuestionWord[] } {
    const clauses: Piece[][] = [[]];
    const extras: QuestionWord[] = [];
    let count = 0;
    const add = (text: string, isProperName?: boolean): void => {
      if (count++ < MOST_PIECES) clauses.at(-1)!.push(this.#piece(text, isProperName));
    };
    let startsSentence = true;
    for (const run of foldText(question).match(RUN) ?? []) {
      if (count >= MOST_PIECES) break;
      if (isHanTerm(run)) {
        for (const word of segment(run.slice(0, LONGEST_RUN), this.#counts, this.#wordLists)) add(word);
      } else if (!NAME.test(run)) clauses.push([]);
      else if (run.length <= LONGEST_RUN) {
        const parts = splitIdentifier(run);
        // K8s, WeChat and 1_002_003 are one word each.
        if (parts.length === 1 || /^[a-z]*\d[\d_]*[a-z]?$/i.test(run) || this.#has(stem(parts.join("")))) {
          add(run, (startsSentence ? /.[A-Z]/ : /[A-Z]/).test(run));
        } else {
          for (const part of parts) add(part);
          const wholes = termsOfName(run).filter((term) => !parts.some((part) => stem(part) === term));
          for (const term of wholes) extras.push(extraWord(term, 1));
        }
      }
      startsSentence = /^[.?!]$/.test(run);
    }
    return { clauses, extras };
  }

  /** Finds the longest listed phrase that starts at each piece. */
  #markPhrases(clause: Piece[]): void {
    for (let start = 0; start < clause.length - 1; start++) {
      let { key } = clause[start]!;
      let written = clause[start]!.text.toLowerCase();
      let longest: { end: number; key?: string } | undefined;
      for (let end = start + 2; end <= Math.min(clause.length, start + LONGEST_PHRASE); end++) {
        key += clause[end - 1]!.key;
        written += clause[end - 1]!.text.toLowerCase();
        if (this.#lexicon.listingsOf(written) & LISTED.questionWord) longest = { end };
        else if (this.#has(key)) longest = { end, key };
      }
      if (!longest) continue;
      const pieces = clause.slice(start, longest.end);
      if (longest.key === undefined) pieces.forEach((piece) => piece.isQuestionWord = true);
      else clause.splice(start, pieces.length, ...this.#asPhrase(pieces, longest.key));
    }
  }

  #joinParticles(clause: Piece[]): void {
    clause.forEach((particle, end) => {
      if (!PARTICLE.test(particle.plain)) return;
      const verb = clause.findLastIndex(({ key }, at) =>
        at < end - 1 && at >= end - LONGEST_PHRASE && this.#has(key + particle.key)
      );
      if (verb >= 0) clause[verb] = this.#asPhrase([clause[verb]!, particle], clause[verb]!.key + particle.key)[0]!;
    });
  }

  /** Each word of a phrase gains its wordings. But "sign in" has little of the meaning of "sign", so it becomes one word. */
  #asPhrase(pieces: Piece[], key: string): Piece[] {
    const isHan = isHanTerm(pieces[0]!.text);
    const words = pieces.filter(({ isQuestionWord }) => !isQuestionWord);
    if (words.length === 0 && !isHan) return pieces;
    const content = words.filter(({ isMinor }) => !isMinor);
    if (content.length > 1 || (content.length === 1 && words.length > 1)) {
      const entry = this.#lookUp(key)!;
      // "Face" may be short for "face recognition", and may not.
      const isPart = (text: string): boolean => words.some(({ key }) => key === phraseKey(text));
      const synonyms = entry.synonyms.map((each) =>
        !isHan && isPart(each.text) ? { ...each, isAmbiguous: true } : each
      );
      for (const piece of words) piece.phrases.push({ ...entry, synonyms });
      return pieces;
    }
    const phrase = this.#piece(pieces.map(({ text }) => text).join(isHan ? "" : " "));
    const synonyms = content.map(({ text }) => ({ text, fit: FIT.related }));
    return [{ ...phrase, key, isQuestionWord: false, phrases: [{ isListed: true, isSubject: false, synonyms }] }];
  }

  #word({ text, plain, key, isMinor, isProperName, phrases }: Piece, isGuessed = false): QuestionWord {
    const isHan = isHanTerm(text);
    const entry = this.#lookUp(key, plain) ?? (isHan ? undefined : this.#lookUp(stem(splitIdentifier(text).join(""))));
    const entries = entry ? [entry, ...phrases] : phrases;
    const synonyms: Synonym[] = [{ text, fit: 1 }];
    if (plain !== text.toLowerCase()) synonyms.push({ text: plain, fit: 1 });
    for (const synonym of entries.flatMap(({ synonyms }) => synonyms)) {
      // Whoever guessed a name has guessed its synonyms too, so only the other language is added.
      if (!isGuessed || synonym.fit >= FIT.translation) synonyms.push(synonym);
    }
    // Where a KB could have said the Chinese word, an ambiguous English one does not show that it does.
    const wordings = wordingsOf(synonyms, this.#counts.isChinese && isHan ? "loose" : "ambiguous");
    if (isMinor && !phrases.some(({ isSubject }) => isSubject)) {
      return { text, role: "minor", share: WORD_SHARE.minor, wordings };
    }
    if (text.length === 1 && phrases.length === 0) {
      return { text, role: "minor", share: WORD_SHARE.loneCharacter, wordings };
    }
    const isListed = entries.some(({ isListed }) => isListed);
    const isSubject = entries.some(({ isSubject }) => isSubject) || (isProperName && !isListed);
    const role = isSubject ? "subject" : isListed || VERB_OR_ADVERB.test(text) ? "general" : "unlisted";
    return { text, role, share: 1, wordings };
  }
}

function extraWord(term: string, share: number): QuestionWord {
  return { text: term, role: "extra", share, wordings: [{ terms: [term], fit: 1, sense: "same" }] };
}

function addPairsAcross(clause: Piece[], extras: QuestionWord[]): void {
  for (let at = 1; at < clause.length; at++) {
    const [before, piece] = [clause[at - 1]!, clause[at]!];
    if (piece.isQuestionWord || before.isQuestionWord || isHanTerm(piece.text) !== isHanTerm(before.text)) continue;
    const pair = isHanTerm(piece.text) ? before.text.at(-1)! + piece.text[0]! : before.key + piece.key;
    extras.push(extraWord(pair, WORD_SHARE.adjacency));
  }
}
