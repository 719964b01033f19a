import type { Pace } from "../base/pace.ts";
import { type Finding, findingLabel, MentionChecker } from "../code/mentions/stale.ts";
import { domainMatches } from "../documents/domains.ts";
import { unknownDomainText } from "../documents/hits.ts";
import type { IndexedDocument } from "../documents/library.ts";
import { documentNotFound } from "../documents/not_found.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { normalisePath } from "../files/paths.ts";
import { clipToTokens, estimateTokens, TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { groupedByFile } from "./by_file.ts";
import { domainFilter, kbName, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { defineTool } from "./tool.ts";

export interface CheckResults {
  documents_checked: number;
  /** False when there is nothing to compare the documents with. */
  has_code: boolean;
  total: number;
  findings: Finding[];
  next_offset: number | null;
  /** Set when a limit left parts of some documents out. `documents` has the first few of them. */
  partly_checked?: { total: number; documents: { path: string; skipped: string }[] };
  /** Set when the domain that was asked for does not exist. */
  known_domains?: string[];
}

const LINES_SHOWN = 5;
const PARTLY_CHECKED_SHOWN = 3;
const CLOSING_TOKENS = 20;

export const checkDocs = defineTool({
  name: "check_docs",
  title: "Check documents against the code",
  description: "List the classes, methods, files and endpoints that documents mention and the source no longer has, " +
    "with near matches. Use it to see which documents are out of date. Names that may be a library's are left out.",
  route: "/check/docs",
  parameters: {
    kb: kbName,
    path: text("Only this document, or the documents in this folder.", ""),
    domain: domainFilter,
    max_results: maxResults(50),
    offset,
    max_tokens: maxTokens(),
  },
  needs: ["documents", "code", "source"],

  async run(kb, args): Promise<CheckResults> {
    const isWanted = (domain: string): boolean => args.domain.trim() === "" || domainMatches(domain, args.domain);
    const under = await documentsUnder(kb.documents.documents, args.path, kb.pace);
    const documents = under.filter(({ domain }) => isWanted(domain));
    const checker = new MentionChecker(kb);
    const all: (() => Finding)[] = [];
    for (const document of documents) all.push(...await checker.check(document));
    const findings: Finding[] = [];
    for (const describe of all.slice(args.offset, args.offset + args.max_results)) {
      if (kb.pace.due) await kb.pace.rest();
      findings.push(describe());
    }
    const end = args.offset + findings.length;
    const partly = documents.flatMap(({ path, stored: { skippedMentions: skipped } }) =>
      skipped ? { path, skipped } : []
    );
    const { domains } = kb.documents.summary();
    return {
      documents_checked: documents.length,
      has_code: kb.code.structure.fileCount > 0,
      total: all.length,
      findings,
      next_offset: end < all.length ? end : null,
      ...partly.length > 0 &&
        { partly_checked: { total: partly.length, documents: partly.slice(0, PARTLY_CHECKED_SHOWN) } },
      ...!isWanted("") && !domains.some(isWanted) && { known_domains: domains },
    };
  },

  render(data, args): string {
    const partly = partlyCheckedText(data, args.max_tokens / 4);
    if (data.findings.length === 0) {
      return clipToTokens(`${nothingText(data, args)}\n${partly}`.trim(), args.max_tokens);
    }
    const budget = new TextBudget(args.max_tokens, CLOSING_TOKENS + estimateTokens(partly));
    budget.tryAdd(`${plural(data.total, "stale mention")} in ${plural(data.documents_checked, "document")} checked.`);
    const shown = budget.addWhileFits(groupedByFile(data.findings, (finding) => {
      const lines = [finding.line, ...finding.other_lines];
      const place = lines.slice(0, LINES_SHOWN).join(",") + (lines.length > LINES_SHOWN ? ",…" : "");
      return `L${place} ${finding.kind} ${findingLabel(finding)}`;
    }));
    const next = args.offset + shown;
    const advice = shown === 0 ? "raise max_tokens" : `go on with offset=${next}`;
    const rest = next < data.total ? `[${data.total - next} more: ${advice}.]` : "";
    return clipToTokens(budget.finish(`${partly}\n${rest}`.trim()), args.max_tokens);
  },
});

async function documentsUnder(
  documents: readonly IndexedDocument[],
  given: string,
  pace: Pace,
): Promise<readonly IndexedDocument[]> {
  const wanted = normalisePath(given);
  if (wanted === "") return documents;
  for (const form of [wanted, SOURCE_PREFIX + wanted]) {
    const found = documents.filter(({ path }) => path === form || path.startsWith(`${form}/`));
    if (found.length > 0) return found;
  }
  throw await documentNotFound(documents, wanted, "Give a document, a folder of them, or no path.", pace);
}

/** Names the documents only if that fits in `maxTokens`. */
function partlyCheckedText({ has_code, partly_checked }: CheckResults, maxTokens: number): string {
  if (!partly_checked || !has_code) return "";
  const { total, documents } = partly_checked;
  const opening = `${plural(total, "document")} checked only in part.`;
  const named = documents.map(({ path, skipped }) => `${printable(path)} (${skipped})`).join(", ");
  const more = total > documents.length ? `, and more in ${total - documents.length}` : "";
  const whole = `[${opening} Left out: ${named}${more}.]`;
  return estimateTokens(whole) <= maxTokens ? whole : `[${opening}]`;
}

function nothingText(data: CheckResults, args: { domain: string; offset: number; max_tokens: number }): string {
  if (data.known_domains) return unknownDomainText(args.domain, data.known_domains, args.max_tokens);
  if (data.total > 0) return `offset=${args.offset} is past the last of ${plural(data.total, "stale mention")}.`;
  if (!data.has_code) return "This KB has no source code to check its documents against.";
  return `No stale mentions in ${plural(data.documents_checked, "document")}. ` +
    "Only names that clearly belong to this code are checked, and not what is said about them.";
}
