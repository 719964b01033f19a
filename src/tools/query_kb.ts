import { type DocumentResults, isWeak, renderHits, unknownDomainText } from "../documents/hits.ts";
import { clipToTokens, estimateTokens } from "../text/budget.ts";
import { missingFromAll, missingWordsText } from "../text/evidence.ts";
import { plural } from "../text/format.ts";
import { keywords } from "./keywords.ts";
import { domainFilter, kbNameOrAll, maxResults, maxTokens, text } from "./parameters.ts";
import { defineTool, mergeByRank } from "./tool.ts";

const CLOSING_TOKENS = 30;

export const queryKb = defineTool({
  name: "query_kb",
  title: "Search documents",
  description: "Search the business documents (requirements, rules, processes, API notes) in Chinese or English. " +
    "Returns each document's best passage with its heading, path and lines; read_document shows more. " +
    "Identifiers, error codes and versions match as typed. To get the code as well, use ask.",
  route: "/query/kb",
  parameters: {
    query_text: text("Keywords or a question."),
    keywords,
    kb: kbNameOrAll,
    max_results: maxResults(8, "Most documents to return."),
    domain: domainFilter,
    max_tokens: maxTokens(),
  },
  needs: ["documents"],

  run({ documents }, args): DocumentResults {
    const query = documents.read(args.query_text, args.keywords);
    const missing = query.missingWords.map(({ text }) => text);
    const results = documents.search(query, { limit: args.max_results, domain: args.domain });
    return missing.length > 0 ? { ...results, missing_words: missing } : results;
  },

  render({ total, hits, known_domains, added_terms = [], missing_words = [] }, args): string {
    if (known_domains) {
      return clipToTokens(unknownDomainText(args.domain, known_domains, args.max_tokens), args.max_tokens);
    }
    if (hits.length === 0) {
      const wider = args.domain ? "leave domain empty, " : "";
      return clipToTokens(
        `No document matches. Try other words or a synonym, ${wider}or search the code with ask or search_source.`,
        args.max_tokens,
      );
    }
    const verdict = isWeak(hits)
      ? "No passage has most of these words, so the matches below are weak. Try a synonym, or ask for the code."
      : `${plural(total, "document matches", "documents match")}, best first.`;
    const opening = missing_words.length > 0
      ? `${verdict} No document says ${missingWordsText(missing_words)}.`
      : verdict;
    const { text, shown } = renderHits(
      hits,
      { question: args.query_text, addedTerms: added_terms },
      args.max_tokens - estimateTokens(opening) - CLOSING_TOKENS,
    );
    const rest = total > shown
      ? `${total - shown} more not shown: raise ${shown < hits.length ? "max_tokens" : "max_results"}. `
      : "";
    const closing = `[${rest}${shown > 0 ? "read_document shows the lines around a passage." : ""}`.trimEnd() + "]";
    return clipToTokens(shown > 0 ? `${opening}\n\n${text}\n\n${closing}` : closing, args.max_tokens);
  },

  merge(answers, args): DocumentResults {
    const lists = answers.map(({ kb, data }) => ({ kb, items: data.hits }));
    // Every KB has a first hit, however poor, so good hits of any rank go before weak ones.
    const ranked = mergeByRank(lists, Infinity);
    const hits = ranked.toSorted((a, b) => Number(isWeak([a])) - Number(isWeak([b]))).slice(0, args.max_results);
    const total = answers.reduce((sum, { data }) => sum + data.total, 0);
    if (answers.length === 0 || !answers.every(({ data }) => data.known_domains)) {
      const missing = missingFromAll(answers.map(({ data }) => data.missing_words));
      return { total, hits, ...missing.length > 0 && { missing_words: missing } };
    }
    return { total, hits, known_domains: [...new Set(answers.flatMap(({ data }) => data.known_domains!))].sort() };
  },

  foundNothing: ({ hits, known_domains }): boolean => !known_domains && isWeak(hits),
});
