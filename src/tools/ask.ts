import { missingFromAll } from "../text/evidence.ts";
import type { Answer, Strength } from "./ask/answer.ts";
import { renderAnswer } from "./ask/render.ts";
import { keywords } from "./keywords.ts";
import { domainFilter, kbNameOrAll, longText, maxResults, maxTokens, text } from "./parameters.ts";
import { defineTool, loadedOnUse, mergeByRank } from "./tool.ts";

const STRENGTHS: readonly Strength[] = ["strong", "weak", "none"];

export const ask = defineTool({
  name: "ask",
  title: "Ask about the business",
  description: "Start here. Give a business question as it was asked (Chinese or English), an identifier, a URL " +
    "(for its contract), a stack trace or a log line. Returns the document passages, the source of the best-matching code with line numbers, " +
    "the routes, jobs and pages that reach it, and what to read next. It gives evidence, not a prose answer, " +
    "and says when the evidence is weak.",
  route: "/ask",
  parameters: {
    query_text: longText("A question, an identifier, a URL, an error message, a stack trace or log lines."),
    keywords,
    kb: kbNameOrAll,
    max_results: maxResults(8, "Most documents, and most symbols, to return."),
    domain: domainFilter,
    path: text("Only this folder or module.", ""),
    max_tokens: maxTokens(),
  },
  needs: ["source"],
  prefers: ["documents", "code"],

  run: loadedOnUse(async () => (await import("./ask/gather.ts")).gather),
  render: renderAnswer,

  merge(answers, args): Answer {
    const bestOf = (part: "documents" | "code"): Strength =>
      STRENGTHS.find((strength) => answers.some(({ data }) => data.evidence[part] === strength)) ?? "none";
    const evidence = { documents: bestOf("documents"), code: bestOf("code") };
    // Every KB has a best hit, however poor, so weak ones count only when no KB has better.
    const withDocuments = answers.filter(({ data }) => data.evidence.documents === evidence.documents);
    const withCode = answers.filter(({ data }) => data.evidence.code === evidence.code)
      .sort((a, b) => b.data.coverage - a.data.coverage);
    const merged = <Item>(from: typeof answers, pick: (data: Answer) => Item[], limit = args.max_results): Item[] =>
      mergeByRank(from.map(({ kb, data }) => ({ kb, items: pick(data) })), limit);
    const domainIsUnknown = answers.length > 0 && answers.every(({ data }) => data.known_domains);
    return {
      evidence,
      coverage: withCode[0]?.data.coverage ?? 0,
      keywords: withCode.flatMap(({ data }) => data.keywords),
      missing_words: missingFromAll(answers.map(({ data }) => data.missing_words)),
      documents: merged(withDocuments, (data) => data.documents),
      code: merged(withCode, (data) => data.code),
      relations: merged(withCode, (data) => data.relations, Infinity),
      read_next: merged(withCode, (data) => data.read_next),
      ...answers.some(({ data }) => data.endpoints) && { endpoints: merged(withCode, (data) => data.endpoints ?? []) },
      notes: answers.flatMap(({ kb, data }) => data.notes.map((note) => `${kb}: ${note}`)),
      ...domainIsUnknown && { known_domains: [...new Set(answers.flatMap(({ data }) => data.known_domains!))].sort() },
    };
  },

  foundNothing: ({ evidence, known_domains }): boolean =>
    !known_domains && evidence.documents !== "strong" && evidence.code !== "strong",
});
