/** How the words of a question are weighed, for code and documents alike. */

/** How well a wording stands in for a word of the question, up to 1. */
export const FIT = {
  glossary: 1,
  translation: 0.9,
  synonym: 0.8,
  /** A term after `~` in the lexicon. */
  related: 0.7,
  /** The other way round. */
  relatedFrom: 0.4,
  /** Multiplies the fit of several English words that need not stand together. */
  scattered: 0.8,
  /** From this fit up, a wording says the same as the word. */
  same: 0.75,
};

/** What a word counts, beside its idf. */
export const WORD_SHARE = {
  /** A character that forms no word with its neighbours. */
  loneCharacter: 0.5,
  /** The pair across two words, which shows that they stand together. */
  adjacency: 0.3,
  /** Words such as 流程 and "only", which name no subject. */
  minor: 0.4,
};

export const SEGMENTING = {
  /** The probability given to a listed word that the KB uses rarely or never. */
  listedWord: 0.001,
  /** A pair of characters that is no dictionary word must be seen more often than this to count as a word. */
  accidentalPairs: 3,
};

/** What a word counts as evidence, by its role, beside its idf. */
export const EVIDENCE = { subject: 1, general: 1, unlisted: 0.8, minor: 0.25, extra: 0 };

/** The share of a question from which a word that the lexicon does not list is taken for a term. */
export const DISTINCTIVE_SHARE = 0.3;
