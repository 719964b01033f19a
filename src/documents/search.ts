/** From scored passages to hits: a document scores as its best passage, and a page takes one place. */

import { placeAt } from "../extractors/marks.ts";
import { domainMatches } from "./domains.ts";
import type { DocumentHit, DocumentResults, OtherSection } from "./hits.ts";
import type { IndexedDocument, Library } from "./library.ts";
import { passageHas } from "./postings.ts";
import type { DocumentQuery } from "./query.ts";
import type { Scorer, Scores } from "./scorer.ts";
import { isStoredPointerList, storedPassageText, storedPlace } from "./stored.ts";
import { PASSAGE } from "./weights.ts";

export interface SearchOptions {
  limit: number;
  /** A domain's path, leaf or parent. Empty for all. */
  domain?: string;
  isWanted?(path: string): boolean;
}

interface Match {
  document: IndexedDocument;
  /** Its best passage, numbered within its segment. */
  passage: number;
  score: number;
}

/** By document, its best passage through all segments, and that passage's score. 0 is no match. */
interface BestPassages {
  passages: Int32Array;
  scores: Float64Array;
}

const OTHER_SECTIONS = 2;

export function searchLibrary(
  library: Library,
  scorer: Scorer,
  query: DocumentQuery,
  options: SearchOptions,
): DocumentResults {
  const filter = options.domain?.trim() ?? "";
  const domains = filter ? new Set(library.domains.filter((domain) => domainMatches(domain, filter))) : undefined;
  if (domains?.size === 0) return { total: 0, hits: [], known_domains: library.domains };

  const scored = scorer.score(query.terms);
  weighDown(library.pointerLists, scored.scores);
  const best = bestPassages(library, scored.scores);
  if (domains || options.isWanted) {
    for (const { number, domain, path } of library.documents) {
      if (domains?.has(domain) === false || options.isWanted?.(path) === false) best.scores[number] = 0;
    }
  }
  keepOnePerPage(library, best.scores);
  const shown = strongest(best.scores, options.limit);
  return {
    // Nearly every document shares a character with a Chinese question, so those count only when shown.
    total: countWithWord(best, scored.marks) + shown.filter((number) => !scored.marks[best.passages[number]!]).length,
    hits: shown.map((number) => {
      const document = library.documents[number]!;
      const passage = best.passages[number]! - document.passageBase;
      return hitOf({ document, passage, score: best.scores[number]! }, query, scored);
    }),
    ...query.addedTerms.length > 0 && { added_terms: query.addedTerms },
  };
}

function weighDown(pointerLists: Int32Array, scores: Float64Array): void {
  for (let at = 0; at < pointerLists.length; at++) scores[pointerLists[at]!]! *= PASSAGE.pointerList;
}

function bestPassages({ firstPassages, endPassages }: Library, ofPassages: Float64Array): BestPassages {
  const passages = new Int32Array(firstPassages.length);
  const scores = new Float64Array(firstPassages.length);
  for (let document = 0; document < passages.length; document++) {
    let best = 0;
    let score = 0;
    for (let passage = firstPassages[document]!, end = endPassages[document]!; passage < end; passage++) {
      if (ofPassages[passage]! > score) score = ofPassages[best = passage]!;
    }
    passages[document] = best;
    scores[document] = score;
  }
  return { passages, scores };
}

/** Of two twins, the one to show gets the better score and the other none. */
function keepOnePerPage({ twinned }: Library, scores: Float64Array): void {
  for (const { number: refined, twin } of twinned) {
    const raw = twin!.number;
    const score = Math.max(scores[refined]!, scores[raw]!);
    const shown = scores[refined]! >= scores[raw]! * PASSAGE.refinedPreference ? refined : raw;
    scores[refined] = scores[raw] = 0;
    scores[shown] = score;
  }
}

function countWithWord({ passages, scores }: BestPassages, marks: Uint8Array): number {
  let count = 0;
  for (let document = 0; document < scores.length; document++) {
    if (scores[document]! > 0 && marks[passages[document]!] !== 0) count++;
  }
  return count;
}

/** The numbers of the best `limit`, equal scores in order of path, without sorting them all. */
function strongest(scores: Float64Array, limit: number): number[] {
  const best: number[] = [];
  let threshold = 0;
  for (let document = 0; document < scores.length; document++) {
    const score = scores[document]!;
    if (score <= threshold) continue;
    let at = Math.min(best.length, limit - 1);
    for (; at > 0 && scores[best[at - 1]!]! < score; at--) best[at] = best[at - 1]!;
    best[at] = document;
    if (best.length === limit) threshold = scores[best[limit - 1]!]!;
  }
  return best;
}

function hitOf(match: Match, query: DocumentQuery, scored: Scores): DocumentHit {
  const { path, title, domain, type, segment, stored, twin } = match.document;
  const { heading, startLine, endLine } = storedPlace(segment, match.passage);

  const has = (term: string): boolean => passageHas(segment.postings, match.passage, term);
  const coverage = query.coverage(has);
  const hasWord = coverage > 0 || scored.marks[match.document.passageBase + match.passage] !== 0;
  return {
    path,
    title,
    heading,
    domain,
    type,
    start_line: startLine,
    end_line: endLine,
    ...placeAt(stored.marks, startLine),
    score: Number(match.score.toPrecision(5)),
    coverage: Math.max(Number(hasWord), Math.round(coverage * 100)) / 100,
    text: storedPassageText(segment, match.passage),
    other_sections: otherSections(match, heading, scored),
    ...twin && { same_page: twin.path },
  };
}

function otherSections({ document, passage: best }: Match, heading: string, scored: Scores): OtherSection[] {
  const { segment, stored, passageBase } = document;
  const scores = scored.scores.subarray(passageBase);
  const least = scores[best]! * PASSAGE.otherSection;
  const close: number[] = [];
  for (let passage = stored.firstPassage; passage < stored.endPassage; passage++) {
    if (passage === best || scores[passage]! < least || !scored.marks[passageBase + passage]) continue;
    if (!isStoredPointerList(segment, passage)) close.push(passage);
  }
  if (close.length === 0) return [];
  const sections = new Map<string, OtherSection>();
  for (const passage of close.sort((a, b) => scores[b]! - scores[a]!)) {
    if (sections.size === OTHER_SECTIONS) break;
    const place = storedPlace(segment, passage);
    if (place.heading === heading || sections.has(place.heading)) continue;
    sections.set(place.heading, { heading: place.heading, start_line: place.startLine, end_line: place.endLine });
  }
  return [...sections.values()];
}
