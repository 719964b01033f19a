import type { Pace } from "../../base/pace.ts";
import type { Finding } from "../../code/mentions/finding.ts";
import { MentionChecker } from "../../code/mentions/stale.ts";
import type { DocumentIndex } from "../../documents/document_index.ts";
import { domainMatches } from "../../documents/domains.ts";
import type { IndexedDocument } from "../../documents/library.ts";
import { documentNotFound } from "../../documents/not_found.ts";
import { SOURCE_PREFIX } from "../../files/layout.ts";
import { normalisePath } from "../../files/paths.ts";
import type { CheckDocsArguments, CheckResults } from "../check_docs.ts";
import type { KbView } from "../tool.ts";

const PARTLY_CHECKED_SHOWN = 3;

export async function runCheckDocs(
  kb: KbView<"documents" | "code" | "source">,
  args: CheckDocsArguments,
): Promise<CheckResults> {
  const isWanted = (domain: string): boolean => args.domain.trim() === "" || domainMatches(domain, args.domain);
  const under = await documentsUnder(kb.documents, args.path, kb.pace);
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
}

async function documentsUnder(
  index: DocumentIndex,
  given: string,
  pace: Pace,
): Promise<readonly IndexedDocument[]> {
  const { documents } = index;
  const wanted = normalisePath(given);
  if (wanted === "") return documents;
  for (const form of [wanted, SOURCE_PREFIX + wanted]) {
    const [named, folder] = [index.get(form), `${form}/`];
    const found = named ? [named] : documents.filter(({ path }) => path.startsWith(folder));
    if (found.length > 0) return found;
  }
  throw await documentNotFound(documents, wanted, "Give a document, a folder of them, or no path.", pace);
}
