/** Shares one budget among an answer's passages, source, links and pointers. */

import { LIMITS } from "../../base/limits.ts";
import { findingLabel } from "../../code/mentions/finding.ts";
import type { Keyword } from "../../code/ranking/ranker.ts";
import { renderHits, unknownDomainText } from "../../documents/hits.ts";
import { clipToTokens, estimateTokens, TextBudget } from "../../text/budget.ts";
import { missingWordsText } from "../../text/evidence.ts";
import { plural } from "../../text/format.ts";
import { printable } from "../../text/printable.ts";
import type { Answer, CodeHit, Passage, Place } from "./answer.ts";
import { renderContracts } from "./contract.ts";
import { Listing } from "./listing.ts";

/** The most that each part may take of the budget. The source gets whatever is left. */
const SHARE = {
  documents: 0.33,
  passingMentions: 0.1,
  documentsAlone: 0.7,
  calls: 0.06,
  readNext: 0.07,
  contract: 0.6,
};
const TOPIC_SHARE = 0.4;
const TOPIC_LEAD = 1.2;
const PASSAGE_TOKENS = 250;
const WEAK_SYMBOLS = 5;
const WEAK_PASSAGES = 3;
/** The whole reply, when the feature seems absent. */
const ABSENT_TOKENS = 500;
const ABSENT_SHARE = 0.25;
const CLOSING_TOKENS = 55;
const LEAST_LISTING_TOKENS = 70;
/** The most that headers may take of the room for code. */
const HEADER_SHARE = 0.5;
/** A symbol that scores under this share of the best is only named: its source would be padding. */
const LISTED_SCORE_SHARE = 0.45;
const CLAIM_DECAY = 1.2;
const STALE_NAMES = 4;
const SUMMARY_TOKENS = 30;

interface Asked {
  query_text: string;
  keywords: string;
  domain: string;
  path: string;
  max_tokens: number;
}

export function renderAnswer(answer: Answer, args: Asked): string {
  const isAbsent = seemsAbsent(answer);
  const total = isAbsent ? Math.min(args.max_tokens, ABSENT_TOKENS) : args.max_tokens;
  if (answer.known_domains) return clipToTokens(unknownDomainText(args.domain, answer.known_domains, total), total);
  const contracts = renderContracts(answer.endpoints ?? [], total * SHARE.contract);
  const opening = [verdict(answer, args), ...answer.notes, contracts].filter(Boolean).join("\n");
  if (answer.code.length + answer.documents.length === 0) return clipToTokens(opening, total);

  const isSure = answer.evidence.code === "strong";
  const hits = isSure ? answer.code : answer.code.slice(0, WEAK_SYMBOLS)
    .map((hit) => isAbsent ? { ...hit, reached_from: [] } : hit);
  const documents = documentSection(
    answer,
    args.query_text.slice(0, LIMITS.argumentChars),
    total - estimateTokens(opening) - CLOSING_TOKENS,
  );
  const callsAmong = (shown: CodeHit[]): string =>
    listSection("Calls among these", isAbsent ? [] : callLines(answer, shown), total * SHARE.calls);
  const allCalls = callsAmong(hits);
  const suggestions = answer.read_next.map((next) => `${next.symbol}, ${next.reason}: ${locationOf(next)}`);
  const readNext = listSection("Read next", isSure ? suggestions : [], total * SHARE.readNext);
  const spent = estimateTokens([opening, documents.text, allCalls, readNext].join("\n\n"));
  const code = codeSection(hits, answer, total - spent - CLOSING_TOKENS);
  const calls = code.shown === hits.length ? allCalls : callsAmong(hits.slice(0, code.shown));

  const [symbolsLeft, documentsLeft] = [answer.code.length - code.shown, answer.documents.length - documents.shown];
  const closing = [
    symbolsLeft > 0 &&
    `${plural(symbolsLeft, "weaker symbol")} not shown: ${isSure ? "raise max_tokens" : "try query_graph"}.`,
    documentsLeft > 0 && answer.evidence.documents === "strong" &&
    `${plural(documentsLeft, "more document")}: use query_kb.`,
    code.isCut && `read_source_file shows the ${isAbsent ? "source" : "lines left out"}.`,
    code.shown > 0 && !isAbsent && "trace follows callers and callees.",
  ].filter(Boolean).join(" ");
  // The rule comes before its code. A raw document, which may be about anything, comes after.
  const documentsLead = answer.documents.some(({ domain }) => domain) || documentsAnswerBetter(answer);
  const evidence = documentsLead ? [documents.text, code.text, calls] : [code.text, calls, documents.text];
  const sections = [opening, ...evidence, readNext, closing && `[${closing}]`];
  return clipToTokens(sections.filter(Boolean).join("\n\n"), total);
}

/** Nothing is strong, and the KB lacks a good part of the question. A server of an earlier release names no words. */
function seemsAbsent({ evidence, keywords, missing_words: missing = [] }: Answer): boolean {
  return !Object.values(evidence).includes("strong") &&
    shareOf(keywords, (text) => missing.includes(text)) >= ABSENT_SHARE;
}

/** The share of the question's own words, whatever keywords came with it. */
function shareOf(keywords: readonly Keyword[], isCounted: (text: string) => boolean): number {
  const weigh = (words: readonly Keyword[]): number => words.reduce((sum, { weight }) => sum + weight, 0);
  const asked = keywords.filter(({ is_guessed }) => !is_guessed);
  return weigh(asked.filter(({ text }) => isCounted(text))) / weigh(asked);
}

function verdict(answer: Answer, args: Asked): string {
  const { evidence, missing_words: missing = [] } = answer;
  const absent = missing.length > 0 ? `Nothing in this KB says ${missingWordsText(missing)}, or a known synonym.` : "";
  if (evidence.code === "strong") return absent && `${absent} What follows matches the rest of the question.`;
  if (evidence.documents === "strong") {
    const ofCode = evidence.code === "none" ? "No code matches." : "Weak evidence in the code: it may be unrelated.";
    return `${absent} ${ofCode}`.trim();
  }
  const advice = [
    !args.keywords && "keywords (the English names that the code may use)",
    "the words on the screen or in an error message",
    args.domain && "no domain",
    args.path && "no path",
  ].filter(Boolean).join(", ");
  const findings = evidence.code === "none" && evidence.documents === "none"
    ? ["No document or code matches.", absent]
    : seemsAbsent(answer)
    ? [absent, "The feature may not exist: what follows shares only the question's other words."]
    : [absent, "Weak evidence: nothing matches most of the question, so anything below may be unrelated."];
  return `${findings.filter(Boolean).join(" ")} Try ${advice}, or search_source.`;
}

/** A reply of `maxTokens` shows no others. */
export function passagesThatMayShow(answer: Answer, maxTokens: number): Passage[] {
  return choosePassages(answer, maxTokens).best;
}

/** Whether a symbol's source may be shown, beside that of the best symbol of its KB. */
export function isListed(score: number, bestScore: number): boolean {
  return score >= bestScore * LISTED_SCORE_SHARE;
}

function documentSection(answer: Answer, question: string, total: number): { text: string; shown: number } {
  const { best, room } = choosePassages(answer, total);
  if (best.length === 0) return { text: "", shown: 0 };
  const addedTerms = answer.keywords.flatMap(({ spellings }) => spellings);
  const { text, shown } = renderHits(best, { question, addedTerms }, room, staleNote);
  return { text: shown > 0 ? `## Documents\n${text}` : "", shown };
}

function choosePassages(answer: Answer, total: number): { best: Passage[]; room: number } {
  const { documents, evidence } = answer;
  const isBesideCode = evidence.code === "strong";
  const passages = evidence.documents === "weak"
    ? documents.filter(({ coverage }) => coverage > 0).slice(0, isBesideCode ? 0 : WEAK_PASSAGES)
    : documents.filter(({ domain, coverage, is_relevant }) => !isBesideCode || is_relevant || (domain && coverage > 0));
  const share = evidence.code === "none"
    ? 1
    : documentsAnswerBetter(answer)
    ? SHARE.documentsAlone
    : passages.some((passage) => passage.domain !== "" || topicShare(passage, answer.keywords) >= TOPIC_SHARE)
    ? SHARE.documents
    : SHARE.passingMentions;
  const room = Math.floor(total * share) - 5;
  return { best: passages.slice(0, Math.max(1, Math.round(room / PASSAGE_TOKENS))), room };
}

/** The share of the question in a passage's title and heading, which shows a subject and not just an example. */
function topicShare({ title, heading }: Passage, keywords: Keyword[]): number {
  const names = `${title} ${heading}`.toLowerCase();
  return shareOf(keywords, (text) => names.includes(text.toLowerCase()));
}

/** The code is weak, or it has only a part of the question and a raw document's heading has far more. */
function documentsAnswerBetter({ evidence, documents, keywords, coverage }: Answer): boolean {
  return evidence.documents === "strong" && (evidence.code !== "strong" ||
    documents.some((passage) => passage.domain === "" && topicShare(passage, keywords) > coverage * TOPIC_LEAD));
}

function staleNote({ stale_mentions: stale }: Passage): string {
  const names = stale.slice(0, STALE_NAMES).map(findingLabel);
  return names.length > 0 ? `May be out of date. Not in the source: ${names.join(", ")}` : "";
}

function codeSection(hits: CodeHit[], answer: Answer, room: number): { text: string; shown: number; isCut: boolean } {
  const isOnlyNamed = seemsAbsent(answer);
  const keptForSource = isOnlyNamed ? 0 : room * (1 - HEADER_SHARE);
  let left = room - 5;
  const blocks: { hit: CodeHit; header: string }[] = [];
  for (const [rank, hit] of hits.entries()) {
    const above = hits.slice(0, rank);
    let header = headerOf(hit, above);
    let cost = estimateTokens(header) + 2;
    if (left - cost < keptForSource) {
      header = headerOf({ ...hit, reached_from: [] }, above);
      cost = estimateTokens(header) + 2;
      if (left - cost < keptForSource && (rank > 0 || cost > left)) break;
    }
    left -= cost;
    blocks.push({ hit, header });
  }

  // The best hits get most. What a short one does not need passes to those after it.
  const claims = blocks.map(({ hit }, rank) => {
    const best = hits.find(({ kb }) => kb === hit.kb)!;
    return isOnlyNamed || !isListed(hit.score, best.score) ? 0 : 1 / (rank + 1) ** CLAIM_DECAY;
  });
  const listings = blocks.map(({ hit }, rank) => claims[rank] === 0 ? undefined : new Listing(hit));
  let isCut = false;
  const texts = blocks.map(({ hit, header }, rank) => {
    const allowance = allowanceOf(listings.slice(rank), claims.slice(rank), left);
    const listing = listings[rank]?.print(allowance, answer.keywords) ?? { text: "", isWhole: false };
    left -= estimateTokens(listing.text);
    isCut ||= !listing.isWhole || hit.end_line < hit.last_line;
    return `${header}\n${listing.text}`.trimEnd();
  });
  return { text: texts.length > 0 ? `## Code\n${texts.join("\n\n")}` : "", shown: texts.length, isCut };
}

/** The first listing's part of `room`, given that none of the others takes more than it needs. */
function allowanceOf(listings: (Listing | undefined)[], claims: number[], room: number): number {
  if (claims[0] === 0) return 0;
  let [left, claimed] = [room, claims.reduce((sum, claim) => sum + claim, 0)];
  for (let rank = listings.length - 1; rank > 0; rank--) {
    if (claims[rank] === 0) continue;
    const fair = left * claims[rank]! / claimed;
    left -= Math.min(listings[rank]!.tokens, fair < LEAST_LISTING_TOKENS ? 0 : fair);
    claimed -= claims[rank]!;
  }
  return left < Math.min(LEAST_LISTING_TOKENS, listings[0]!.tokens) ? 0 : Math.floor(left);
}

function headerOf(hit: CodeHit, above: CodeHit[]): string {
  const summary = hit.summary ? ` — ${clipToTokens(hit.summary, SUMMARY_TOKENS)}` : "";
  const focus = hit.focus ? [`${hit.focus.reason}: line ${hit.focus.line}`] : [];
  // A way that passes through a symbol above is told from there on.
  const ways = new Set(
    hit.reached_from.slice(0, above.length === 0 ? undefined : 1).map((way) => {
      const known = way.findLastIndex((step) => above.some(({ symbol }) => symbol === step));
      return `${hit.kind === "constant" ? "Used by" : "Reached from"} ${way.slice(Math.max(0, known)).join(" → ")}`;
    }),
  );
  return [
    `${above.length + 1}. ${hit.symbol}${summary}`,
    locationOf(hit, hit.last_line),
    ...focus,
    ...ways,
  ].map(
    printable,
  ).join("\n   ");
}

function locationOf({ path, start_line, end_line, kb }: Place, lastLine = end_line): string {
  return `${path}:${start_line}-${lastLine}${kb ? ` kb=${kb}` : ""}`;
}

function callLines({ relations }: Answer, hits: CodeHit[]): string[] {
  const isHit = (symbol: string, kb?: string): boolean => hits.some((hit) => hit.symbol === symbol && hit.kb === kb);
  const among = relations.filter(({ from, to, kb }) => from !== to && isHit(from, kb) && isHit(to, kb));
  return [...Map.groupBy(among, ({ from, relation }) => `${from} ${relation}`)].map(([start, group]) =>
    `${start} ${group.map(({ to, certainty }) => certainty === "guessed" ? `${to} (guessed)` : to).join(", ")}`
  );
}

function listSection(title: string, lines: string[], maxTokens: number): string {
  const budget = new TextBudget(maxTokens, estimateTokens(title) + 2);
  return budget.addWhileFits(lines.map((line) => `- ${printable(line)}`)) > 0 ? `## ${title}\n${budget.finish()}` : "";
}
