/** Collects the evidence for a question from a KB's indexes. */

import { LIMITS } from "../../base/limits.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { staleInPassage } from "../../code/mentions/stale.ts";
import type { RankedSymbol, Ranking } from "../../code/ranking/ranker.ts";
import type { Structure } from "../../code/structure/structure.ts";
import type { DocumentHit } from "../../documents/hits.ts";
import type { DocumentQuery } from "../../documents/query.ts";
import { COVERAGE } from "../../documents/weights.ts";
import type { KbView } from "../tool.ts";
import type { Answer, CodeHit, Passage, Strength } from "./answer.ts";
import { contractOf } from "./contract.ts";
import { findLeads, type Lead } from "./leads.ts";
import { holdersOfLiterals } from "./literals.ts";
import { missingWords } from "./missing_words.ts";
import { Neighbourhood, placeOf } from "./neighbourhood.ts";
import { isListed, passagesThatMayShow } from "./render.ts";
import { scopeOf } from "./scope.ts";

export interface Inquiry {
  query_text: string;
  keywords: string;
  max_results: number;
  domain: string;
  path: string;
  max_tokens: number;
}

type CodeEvidence = Pick<Answer, "coverage" | "keywords" | "code" | "relations" | "read_next"> & { strength: Strength };

const NO_CODE: CodeEvidence = { strength: "none", coverage: 0, keywords: [], code: [], relations: [], read_next: [] };
/** Ranked beyond the limit, to replace hits that overlap and to choose what to read next. */
const SPARE_HITS = 16;
const HITS_WITH_WAYS_IN = 4;
/** A class or page up to this long is shown whole. */
const SHORT_LINES = 80;
const MOST_CONSTANTS = 12;
const LEAD_STEP = 0.05;
const MOST_LINES = 500;
const LONGEST_LINE = 500;

export async function gather(kb: KbView<"source">, inquiry: Inquiry): Promise<Answer> {
  const { source, documents, code, pace } = kb;
  const searched = code && { structure: code.structure, source, pace, includeTests: false };
  const pointed = searched && await findLeads(searched, inquiry.query_text);
  const question = pointed?.question ?? inquiry.query_text.slice(0, LIMITS.argumentChars).toWellFormed();
  const scope = scopeOf(kb, inquiry);
  const query = documents?.read(question, inquiry.keywords);
  const found = query &&
    documents!.search(query, { limit: inquiry.max_results, domain: inquiry.domain, isWanted: scope.hasDocument });
  const notes = Object.entries({ document: documents, code })
    .flatMap(([name, index]) => index ? [] : `The ${name} index is not available; list_kbs says why.`);
  if (pointed?.note) notes.push(pointed.note);

  let [ofCode, lacking] = [NO_CODE, query?.missingWords ?? []];
  if (searched && pointed && !found?.known_domains) {
    if (scope.note) notes.push(scope.note);
    const leads = pointed.leads.filter(({ id }) => scope.hasPath(code.structure.pathOf(id)));
    const ranking = code.rank(question, inquiry.max_results + SPARE_HITS, {
      keywords: inquiry.keywords,
      withinFiles: scope.files,
      holders: leads.length === 0 ? await holdersOfLiterals(searched, question) : [],
    });
    ofCode = gatherCode(code, kb, { ...inquiry, query_text: question }, leads, ranking);
    lacking = leads.length === 0 ? ranking.missingWords : [];
  }
  const { strength, ...codeParts } = ofCode;
  const missing = await missingWords(kb, lacking, (word) => documents?.hasWord(word) ?? false);
  const passages = (found?.hits ?? []).map((hit): Passage =>
    Object.assign(hit, { stale_mentions: [], is_relevant: isRelevant(hit, query!, strength) })
  );
  const answer: Answer = {
    evidence: { documents: strengthOf(passages, !passages.some(({ is_relevant }) => is_relevant)), code: strength },
    missing_words: missing.map(({ text }) => text),
    documents: passages,
    ...codeParts,
    ...pointed?.routes.length &&
      { endpoints: pointed.routes.map((route) => contractOf(code!.structure, source, route)) },
    notes,
    ...found?.known_domains && { known_domains: found.known_domains },
  };
  if (!documents || !code) return answer;
  for (const passage of kb.isTextOnly ? passagesThatMayShow(answer, inquiry.max_tokens) : passages) {
    passage.stale_mentions = await staleInPassage({ source, documents, code, pace }, passage);
  }
  return answer;
}

function strengthOf(hits: readonly unknown[], weak: boolean): Strength {
  return hits.length === 0 ? "none" : weak ? "weak" : "strong";
}

function gatherCode(
  code: CodeIndex,
  { source, isTextOnly }: KbView<"source">,
  inquiry: Inquiry,
  leads: Lead[],
  ranking: Ranking,
): CodeEvidence {
  const { structure } = code;
  // What a question points at outright is the answer, and code that only shares its words is not.
  const { hits, keywords, coverage, isStrong } = leads.length === 0 ? ranking : {
    ...ranking,
    coverage: 1,
    isStrong: true,
    hits: leads.map(({ id }, rank) => ({ id, score: 1 - rank * LEAD_STEP })),
  };
  // A file may have gone since the code was last parsed.
  const chosen = withoutOverlaps(hits, structure, inquiry.query_text)
    .filter(({ id }) => source.has(structure.pathOf(id)))
    .take(inquiry.max_results).toArray()
    .map(({ id, score }) => ({ id, score: Number(score.toPrecision(4)) }));
  const neighbourhood = new Neighbourhood(code, chosen.map(({ id }) => id));
  const shown = chosen.map(({ id, score }, rank): CodeHit => {
    const { symbol, path, start_line: firstLine, end_line: endLine } = placeOf(structure, id);
    const kind = structure.kindOf(id);
    const hasSource = !isTextOnly || isListed(score, chosen[0]!.score);
    const focus = leads.find((lead) => lead.id === id)?.focus;
    const startLine = Math.max(firstLine, (focus?.line ?? 0) - MOST_LINES / 2);
    const outline = focus || !hasSource ? [] : outlineOf(structure, id);
    const mostLines = outline.length > 0 ? SHORT_LINES : MOST_LINES;
    const lines = hasSource ? source.lines(path, startLine, Math.min(endLine, startLine + mostLines - 1)) : [];
    return {
      symbol,
      path,
      start_line: startLine,
      end_line: startLine + Math.max(0, lines.length - 1),
      last_line: endLine,
      kind,
      line: structure.lineOf(id),
      summary: structure.summaryOf(id),
      score,
      text: lines.map((text) => text.slice(0, LONGEST_LINE)).join("\n").toWellFormed(),
      outline,
      focus,
      constants: hasSource ? constantsOf(structure, id) : [],
      reached_from: rank < HITS_WITH_WAYS_IN && kind !== "enum" ? neighbourhood.waysInto(id) : [],
    };
  });
  return {
    strength: strengthOf(shown, !isStrong),
    coverage: Number(coverage.toFixed(2)),
    keywords,
    code: shown,
    relations: neighbourhood.relations,
    read_next: neighbourhood.suggestions(hits.map(({ id }) => id)),
  };
}

function isShort(structure: Structure, id: number): boolean {
  return structure.endLineOf(id) - structure.startLineOf(id) < SHORT_LINES;
}

/** A rule's number or message is often declared far from it. An enum's value says no more than its name. */
function constantsOf(structure: Structure, id: number): CodeHit["constants"] {
  return structure.outgoing(id, ["uses"])
    .filter(({ to, certainty }) =>
      certainty === "resolved" && structure.parentOf(to) !== id && !structure.isPlumbing(to)
    )
    .filter(({ to }) => structure.signatureOf(to).includes(`${structure.nameOf(to)} =`))
    .slice(0, MOST_CONSTANTS)
    .map(({ to }) => structure.symbol(to))
    .map(({ name, path, line, signature, summary }) => (
      { name, path, line, text: signature.slice(signature.indexOf(`${name} =`)), summary }
    ));
}

/** A refined document is about this system. A raw one may be about anything, so its words must stand together. */
function isRelevant(hit: DocumentHit, query: DocumentQuery, codeStrength: Strength): boolean {
  const least = hit.domain ? COVERAGE.refined : codeStrength === "strong" ? COVERAGE.rawBesideCode : COVERAGE.raw;
  return hit.coverage >= least && (hit.domain ? query.hasSubject(hit) : query.isInOneSentence(hit, least));
}

function outlineOf(structure: Structure, id: number): CodeHit["outline"] {
  if (isShort(structure, id) || !["class", "interface"].includes(structure.kindOf(id))) return [];
  const methods = structure.childrenOf(id).filter((child) => structure.kindOf(child) === "method");
  return methods.length < 2 ? [] : [id, ...methods].map((member) => {
    const { line, signature } = structure.symbol(member);
    const summary = member === id ? "" : structure.summaryOf(member);
    return { line, text: `${member === id ? "" : "  "}${signature}${summary && ` // ${summary}`}` };
  });
}

/**
 * Leaves out what a better hit already stands for: its class, the members of a short one, and the declaration that
 * it implements, unless that was asked for by name. So are a field whose comment a better one has already, and
 * plumbing, unless nothing matches better.
 */
function withoutOverlaps(hits: RankedSymbol[], structure: Structure, question: string): IteratorObject<RankedSymbol> {
  const [covered, shownWhole] = [new Set<number>(), new Set<number>()];
  const comments = new Set<string>();
  return hits.values().filter(({ id }, rank) => {
    if (covered.has(id) || shownWhole.has(structure.parentOf(id))) return false;
    if (rank > 0 && structure.isPlumbing(id)) return false;
    const kind = structure.kindOf(id);
    if ((kind === "field" || kind === "column") && !question.includes(structure.nameOf(id))) {
      const comment = `${kind} ${structure.summaryOf(id)}`;
      if (comments.has(comment)) return false;
      comments.add(comment);
    }
    if (isShort(structure, id)) shownWhole.add(id);
    for (let owner = structure.parentOf(id); owner >= 0; owner = structure.parentOf(owner)) covered.add(owner);
    if (!question.includes(structure.nameOf(id))) structure.overridden(id).forEach((other) => covered.add(other));
    return true;
  });
}
