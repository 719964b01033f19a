/** Every number that decides the order of documents, and whether they count as evidence. */

/** MiniSearch's defaults: k, b and d. */
export const BM25 = { saturation: 1.2, lengthEffect: 0.7, matchFloor: 0.5 };

export const TERM = {
  /** A pair's characters score as well, so at full weight a Chinese word would count nearly twice. */
  pair: 0.6,
  /** Another wording of a word that no document has, and of one that some have. */
  standIn: 0.5,
  synonym: 0.05,
  keyword: 0.6,
};

export const PASSAGE = {
  /** The refined copy of a page is shown, unless the raw one matches clearly better. */
  refinedPreference: 0.9,
  /** A list of links or files repeats the titles of what it points to, and is short, so it would outscore them. */
  pointerList: 0.5,
  /** Another section is named if it has this share of the best one's score. */
  otherSection: 0.75,
};

/** The share of the question that a passage must have. */
export const COVERAGE = {
  /** What a word counts towards it in a wording that has other meanings too. */
  ambiguous: 0.4,
  /** To be more than a weak match. */
  match: 0.34,
  /** To be strong evidence, in a domain's document. */
  refined: 0.5,
  /** In one sentence of a document that may be about anything, when the code is weak and when it is strong. */
  raw: 0.6,
  rawBesideCode: 0.7,
};
