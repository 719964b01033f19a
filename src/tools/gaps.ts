/** Makes every tool say which files and indexes its reply may have missed, in its data and in a closing note. */

import { adviceFor, distinctGaps, type Gap, type GapCause } from "../files/gaps.ts";
import { clipToTokens, estimateTokens } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import type { GapFilter, IndexName, KbTool } from "./tool.ts";

/** What `data` has beside the tool's own fields, when there are any. */
interface WithGaps {
  gaps?: { total: number; files: (Gap & { kb?: string })[] };
  /** The indexes that did not load, and that the reply would have drawn on. */
  missing_indexes?: IndexName[];
}

const FILES_IN_DATA = 20;
const FILES_EXPLAINED = 6;
const FILES_NAMED = 3;
const NOTE_SHARE = 1 / 3;
const CAUSES: Record<GapCause, string> = {
  skipped: "skipped",
  too_large: "too large",
  encoding: "another encoding",
  unreadable: "cannot be read",
  not_parsed: "not parsed",
  partial: "read in part",
  pending: "not indexed yet",
};

/** A tool that asks the code or the documents takes only their lines from the source index. */
function indexesSearched({ needs, prefers = [] }: KbTool): IndexName[] {
  const used = [...needs, ...prefers];
  return used.some((name) => name !== "source") ? used.filter((name) => name !== "source") : used;
}

/** A wrong encoding leaves ASCII as it is, so only words in a question, or other characters, can be missed. */
function mayMissByDefault(args: Record<string, unknown>): GapFilter {
  const isAscii = !("query_text" in args) && !/[^\0-\x7f]/.test(JSON.stringify({ ...args, kb: "" }));
  return ({ cause }) => cause !== "encoding" || !isAscii;
}

function noteOn({ total, files }: NonNullable<WithGaps["gaps"]>, maxTokens: number): string {
  const inKb = ({ kb }: { kb?: string }, text: string): string => kb === undefined ? text : `${kb}: ${text}`;
  const first = files.slice(0, FILES_NAMED);
  const forms: string[] = [];
  if (total <= FILES_EXPLAINED) {
    // A setting for several KBs at once would mislead.
    const advice = files.every(({ kb }) => kb === files[0]!.kb) ? adviceFor(files) : "";
    // The setting names the misencoded files itself.
    const { inAdvice = [], others = [] } = Object.groupBy(
      files,
      ({ encoding }) => advice && encoding && total > 1 ? "inAdvice" : "others",
    );
    const misencoded = inAdvice.length > 0 ? `Non-ASCII text is garbled in ${plural(inAdvice.length, "file")}.` : "";
    const sentences = [...others.map((gap) => inKb(gap, gap.message)), misencoded, advice];
    forms.push(`This may be incomplete. ${sentences.filter(Boolean).join(" ")}`);
  }
  const next = first[0]?.cause === "pending" ? "Ask again shortly." : "list_kbs says what to do.";
  const names = first.map((gap) => inKb(gap, `${gap.path || "the KB's folder"} (${CAUSES[gap.cause]})`)).join(", ");
  forms.push(
    `This may miss ${plural(total, "file")}: ${names}${total > first.length ? ", …" : "."} ${next}`,
  );
  return forms.map((note) => `[${printable(note)}]`).find((note) => estimateTokens(note) <= maxTokens) ??
    `[May miss ${plural(total, "file")}.]`;
}

export function namingGaps(tool: KbTool): KbTool {
  const { merge, mayMiss = mayMissByDefault } = tool;
  if (tool.readsDisk) return tool;
  const indexes = tool.searches ?? indexesSearched(tool);
  return {
    ...tool,

    async run(kb, args): Promise<unknown> {
      // Taken first, since an index may be replaced while the tool rests.
      const all = kb.gaps(indexes);
      const data = await tool.run(kb, args);
      const gaps = all.length > 0 ? distinctGaps(all.filter(await mayMiss(args))) : all;
      const missing = tool.reliesOn?.(args).filter((name) => !kb[name]) ?? [];
      if (gaps.length + missing.length === 0) return data;
      return {
        ...data as object,
        ...gaps.length > 0 && { gaps: { total: gaps.length, files: gaps.slice(0, FILES_IN_DATA) } },
        ...missing.length > 0 && { missing_indexes: missing },
      };
    },

    render(data, args): string {
      const { gaps, missing_indexes: missing } = data as WithGaps;
      if (!gaps && !missing) return tool.render(data, args);
      const maxTokens = args.max_tokens as number;
      const note =
        (missing ? `\n[Incomplete: the ${missing.join(" and ")} index did not load. list_kbs says why.]` : "") +
        (gaps ? `\n${noteOn(gaps, maxTokens * NOTE_SHARE)}` : "");
      const left = Math.max(1, maxTokens - estimateTokens(note));
      return clipToTokens(tool.render(data, { ...args, max_tokens: left }), left) + note;
    },

    merge: merge && ((answers, args) => {
      const { gaps: _, ...merged } = merge(answers, args) as WithGaps;
      const each = answers.map(({ kb, data }) => ({ kb, total: 0, files: [], ...(data as WithGaps).gaps }));
      const total = each.reduce((sum, { total }) => sum + total, 0);
      const files = each.flatMap(({ kb, files }) => files.map((gap) => ({ ...gap, kb }))).slice(0, FILES_IN_DATA);
      return total > 0 ? { ...merged, gaps: { total, files } } : merged;
    }),
  };
}
