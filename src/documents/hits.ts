/** What a document search returns, and how it reads as text. Nothing here needs an index. */

import { clipToTokens, estimateTokens } from "../text/budget.ts";
import { printable } from "../text/printable.ts";
import { excerpt } from "./excerpt.ts";
import { Question } from "./question.ts";
import { COVERAGE } from "./weights.ts";

export interface OtherSection {
  heading: string;
  start_line: number;
  end_line: number;
}

export interface DocumentHit {
  path: string;
  title: string;
  heading: string;
  domain: string;
  type: string;
  start_line: number;
  end_line: number;
  /** In a converted document, the page or slide, or else the sheet. */
  page?: number;
  sheet?: string;
  score: number;
  /** The share of the question's words, by rarity, that the passage has. At 0 it has only some of their characters. */
  coverage: number;
  /** The whole passage, as a reader sees it. Rows of a table come with its header. */
  text: string;
  /** Sections of the same document that match almost as well. */
  other_sections: OtherSection[];
  /** The raw source of a refined document, or the other way round. */
  same_page?: string;
  /** Set when several KBs were asked. */
  kb?: string;
}

export interface DocumentResults {
  total: number;
  hits: DocumentHit[];
  /** The keywords and other wordings that were searched for too. */
  added_terms?: string[];
  /** The question's distinctive words that no document has in any wording. */
  missing_words?: string[];
  /** Set when the domain that was asked for does not exist. */
  known_domains?: string[];
}

export interface RenderedHits {
  text: string;
  /** How many of the hits are in `text`, from the first on. */
  shown: number;
}

interface HitText {
  header: string;
  body: string;
  bodyTokens: number;
  frameTokens: number;
}

/** Hits without any of the words show their passages only when there is nothing better, and then only this many. */
const FAINT_PASSAGES = 3;
const LEAST_PASSAGE_TOKENS = 24;
/** With less than this for each passage, the passages need the room more than the pointers do. */
const ROOMY_TOKENS = 200;

/** Whether no passage has much of the question. */
export function isWeak(hits: readonly DocumentHit[]): boolean {
  return hits.every(({ coverage }) => coverage < COVERAGE.match);
}

/** The reply to a `domain` that does not exist. */
export function unknownDomainText(domain: string, known: readonly string[], maxTokens: number): string {
  const opening = `There is no domain "${printable(clipToTokens(domain, 40))}".`;
  if (known.length === 0) return `${opening} These documents have no domains, so leave domain empty.`;
  const lead = `${opening} Leave domain empty, or use one of: `;
  let left = maxTokens - estimateTokens(lead) - 10;
  const names = known.map(printable).filter((name) => (left -= estimateTokens(`${name}, `)) >= 0);
  return lead + [...names, ...names.length < known.length ? [`${known.length - names.length} more`] : []].join(", ");
}

/**
 * Numbers the hits and shares `maxTokens` among their passages: short ones are whole, and long ones show the part
 * that best matches the question and `addedTerms`. `noteFor` adds a line under a hit's header.
 */
export function renderHits<Hit extends DocumentHit>(
  hits: readonly Hit[],
  { question, addedTerms }: { question: string; addedTerms: readonly string[] },
  maxTokens: number,
  noteFor: (hit: Hit) => string = () => "",
): RenderedHits {
  const anyHasWord = hits.some(({ coverage }) => coverage > 0);
  const isRoomy = maxTokens / hits.length >= ROOMY_TOKENS;
  const blocks: HitText[] = [];
  let [left, reserved] = [maxTokens, 0];
  for (const [index, hit] of hits.entries()) {
    const isFaint = hit.coverage === 0 && (anyHasWord || index >= FAINT_PASSAGES);
    const notes = [isFaint ? "Shares only single characters." : isRoomy ? pointers(hit) : "", noteFor(hit)];
    const header = [`${index + 1}. ${nameOf(hit)}`, placeOf(hit), ...notes].filter(Boolean).map(printable).join(
      "\n   ",
    );
    const body = isFaint ? "" : withoutHeading(hit.text);
    const block = { header, body, bodyTokens: estimateTokens(body), frameTokens: estimateTokens(header) + 1 };
    reserved += Math.min(block.bodyTokens, LEAST_PASSAGE_TOKENS);
    if (left - block.frameTokens < reserved) break;
    left -= block.frameTokens;
    blocks.push(block);
  }

  let words: string[] | undefined;
  for (const [done, block] of blocks.toSorted((a, b) => a.bodyTokens - b.bodyTokens).entries()) {
    const share = Math.floor(left / (blocks.length - done));
    if (block.bodyTokens > share) {
      words ??= [...new Set([...new Question(question).words, ...addedTerms])];
      block.body = excerpt(block.body, words, share);
    }
    left -= block.bodyTokens > share ? estimateTokens(block.body) : block.bodyTokens;
  }
  return { text: blocks.map(({ header, body }) => `${header}\n${body}`.trimEnd()).join("\n\n"), shown: blocks.length };
}

function nameOf({ title, heading }: DocumentHit): string {
  return heading ? `${title} > ${heading}` : title;
}

function placeOf({ kb, path, start_line, end_line, page, sheet, domain }: DocumentHit): string {
  const detail = (name: string, value?: string | number): string => value ? ` ${name}=${value}` : "";
  const details = detail("page", page) + detail("sheet", sheet) + detail("kb", kb) + detail("domain", domain);
  return `${path}:${start_line}-${end_line}${details}`;
}

function pointers({ other_sections: sections }: DocumentHit): string {
  const places = sections.map(({ heading, start_line, end_line }) =>
    `${heading.replace(/^.* > /s, "") || "the opening"} (${start_line}-${end_line})`
  );
  return places.length > 0 ? `Also: ${places.join("; ")}` : "";
}

/** The header already has the heading, and blank lines only cost tokens. */
function withoutHeading(text: string): string {
  return text.replace(/^#{1,6}\s.{0,200}\n\s*\n|^#{2,6}\s.{0,200}\n/, "").replace(/\n\s*\n/g, "\n");
}
