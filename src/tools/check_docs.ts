import { type Finding, findingLabel } from "../code/mentions/finding.ts";
import { unknownDomainText } from "../documents/hits.ts";
import { clipToTokens, estimateTokens, TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { groupedByFile } from "./by_file.ts";
import { type Arguments, domainFilter, kbName, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { defineTool, loadedOnUse } from "./tool.ts";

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
const CLOSING_TOKENS = 20;

const parameters = {
  kb: kbName,
  path: text("Only this document, or the documents in this folder.", ""),
  domain: domainFilter,
  max_results: maxResults(50),
  offset,
  max_tokens: maxTokens(),
};

export type CheckDocsArguments = Arguments<typeof parameters>;

export const checkDocs = defineTool({
  name: "check_docs",
  title: "Check documents against the code",
  description: "List the classes, methods, files and endpoints that documents mention and the source no longer has, " +
    "with near matches. Use it to see which documents are out of date. Names that may be a library's are left out.",
  route: "/check/docs",
  parameters,
  needs: ["documents", "code", "source"],

  run: loadedOnUse(async () => (await import("./check_docs/run.ts")).runCheckDocs),

  render(data: CheckResults, args): string {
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
