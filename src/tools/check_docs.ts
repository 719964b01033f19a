import { type Finding, findingLabel, MentionChecker } from "../code/mentions/stale.ts";
import { domainMatches } from "../documents/domains.ts";
import { unknownDomainText } from "../documents/hits.ts";
import type { IndexedDocument } from "../documents/library.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { fileNotFound, normalisePath } from "../files/paths.ts";
import { clipToTokens, TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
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
  /** Set when the domain that was asked for does not exist. */
  known_domains?: string[];
}

const LINES_SHOWN = 5;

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
    const documents = documentsUnder(kb.documents.documents, args.path).filter(({ domain }) => isWanted(domain));
    const checker = new MentionChecker(kb);
    const all: (() => Finding)[] = [];
    for (const document of documents) all.push(...await checker.check(document));
    const findings: Finding[] = [];
    for (const describe of all.slice(args.offset, args.offset + args.max_results)) {
      if (kb.pace.due) await kb.pace.rest();
      findings.push(describe());
    }
    const end = args.offset + findings.length;
    const { domains } = kb.documents.summary();
    return {
      documents_checked: documents.length,
      has_code: kb.code.structure.fileCount > 0,
      total: all.length,
      findings,
      next_offset: end < all.length ? end : null,
      ...!isWanted("") && !domains.some(isWanted) && { known_domains: domains },
    };
  },

  render(data, args): string {
    if (data.findings.length === 0) return clipToTokens(nothingText(data, args), args.max_tokens);
    const budget = new TextBudget(args.max_tokens, 20);
    budget.tryAdd(`${plural(data.total, "stale mention")} in ${plural(data.documents_checked, "document")} checked.`);
    const shown = budget.addWhileFits(groupedByFile(data.findings, (finding) => {
      const lines = [finding.line, ...finding.other_lines];
      const place = lines.slice(0, LINES_SHOWN).join(",") + (lines.length > LINES_SHOWN ? ",…" : "");
      return `L${place} ${finding.kind} ${findingLabel(finding)}`;
    }));
    const next = args.offset + shown;
    const advice = shown === 0 ? "raise max_tokens" : `go on with offset=${next}`;
    return clipToTokens(
      budget.finish(next < data.total ? `[${data.total - next} more: ${advice}.]` : ""),
      args.max_tokens,
    );
  },
});

function documentsUnder(documents: readonly IndexedDocument[], given: string): readonly IndexedDocument[] {
  const wanted = normalisePath(given);
  if (wanted === "") return documents;
  for (const form of [wanted, SOURCE_PREFIX + wanted]) {
    const found = documents.filter(({ path }) => path === form || path.startsWith(`${form}/`));
    if (found.length > 0) return found;
  }
  throw fileNotFound(wanted, documents.map(({ path }) => path), "Give a document, a folder of them, or no path.");
}

function nothingText(data: CheckResults, args: { domain: string; offset: number; max_tokens: number }): string {
  if (data.known_domains) return unknownDomainText(args.domain, data.known_domains, args.max_tokens);
  if (data.total > 0) return `offset=${args.offset} is past the last of ${plural(data.total, "stale mention")}.`;
  if (!data.has_code) return "This KB has no source code to check its documents against.";
  return `No stale mentions in ${plural(data.documents_checked, "document")}. ` +
    "Only names that clearly belong to this code are checked, and not what is said about them.";
}
