/** Finds the classes, methods, files and endpoints that a document mentions and the source no longer has. */

import type { Pace } from "../../base/pace.ts";
import type { DocumentIndex } from "../../documents/document_index.ts";
import type { DocumentHit } from "../../documents/hits.ts";
import { type IndexedDocument, isRaw } from "../../documents/library.ts";
import { type Mention, type MentionKind, storedMentions } from "../../documents/stored.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import type { CodeIndex } from "../code_index.ts";
import { isOutlined } from "../languages/table.ts";
import { judgeEndpoint } from "./endpoints.ts";
import { judgeFile } from "./files.ts";
import type { Finding } from "./finding.ts";
import { judgeSymbol } from "./symbols.ts";
import type { CheckedCode, Verdict } from "./verdict.ts";

export interface CheckedKb {
  documents: DocumentIndex;
  code: CodeIndex;
  source: SourceIndex;
  pace: Pace;
}

const JUDGES: Record<MentionKind, (checked: CheckedCode, mention: string) => Verdict> = {
  symbol: judgeSymbol,
  file: judgeFile,
  endpoint: judgeEndpoint,
};

/** `Order.java` is a file, and `Order.cancel` a symbol. */
function kindOf({ kind, text }: Mention): MentionKind {
  return kind === "symbol" && /^\w+\.[a-z]+$/.test(text) && isOutlined(text) ? "file" : kind;
}

/** The stale mentions in one hit's passage. A passage without names from the code costs next to nothing. */
export async function staleInPassage(
  kb: CheckedKb,
  hit: Pick<DocumentHit, "path" | "start_line" | "end_line">,
): Promise<Finding[]> {
  const document = kb.documents.get(hit.path);
  if (!document) return [];
  const mentions = storedMentions(document, hit.start_line, hit.end_line);
  if (mentions.length === 0) return [];
  return (await new MentionChecker(kb).check(document, mentions)).map((describe) => describe());
}

/** Serves one call, and judges each distinct mention once. */
export class MentionChecker {
  readonly #checked: CheckedCode;
  readonly #verdicts = new Map<string, Verdict>();
  readonly #inText = new Map<Verdict, boolean>();

  constructor({ code, source, pace }: CheckedKb) {
    this.#checked = { structure: code.structure, source, pace };
  }

  /** Each finding comes as a function, since suggestions are worth working out only for those that are shown. */
  async check(document: IndexedDocument, mentions = storedMentions(document)): Promise<(() => Finding)[]> {
    const { pace } = this.#checked;
    const findings: (() => Finding)[] = [];
    let isAboutCode: boolean | undefined;
    for (const mention of mentions) {
      if (pace.due) await pace.rest();
      const verdict = this.#judge(mention);
      if (verdict.status !== "missing") continue;
      const isClaim = verdict.confidence === "sure" || !isRaw(document) || document.twin !== undefined ||
        (verdict.confidence === "likely" && (isAboutCode ??= await this.#isAboutCode(document)));
      if (!isClaim) continue;
      if (!this.#inText.has(verdict)) this.#inText.set(verdict, await verdict.isInText?.() ?? false);
      if (this.#inText.get(verdict)) continue;
      const { text, lines: [line, ...other_lines] } = mention;
      findings.push(() => ({
        path: document.path,
        line: line!,
        kind: kindOf(mention),
        mention: text,
        suggestions: verdict.suggest(),
        other_lines,
      }));
    }
    return findings;
  }

  #judge(mention: Mention): Verdict {
    const { text } = mention;
    let verdict = this.#verdicts.get(text);
    if (!verdict) this.#verdicts.set(text, verdict = JUDGES[kindOf(mention)](this.#checked, text));
    return verdict;
  }

  /** Whether at least half of the names that could be this project's certainly are or were. */
  async #isAboutCode(document: IndexedDocument): Promise<boolean> {
    const { pace } = this.#checked;
    let lead = 0;
    for (const mention of storedMentions(document)) {
      if (pace.due) await pace.rest();
      const verdict = this.#judge(mention);
      if (verdict.status !== "foreign") lead += verdict.status !== "missing" || verdict.confidence === "sure" ? 1 : -1;
    }
    return lead >= 0;
  }
}
