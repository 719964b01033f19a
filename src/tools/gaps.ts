/** Makes every tool say which files its reply may have missed, in its data and in a closing note. */

import { adviceFor, distinctGaps, type Gap } from "../files/gaps.ts";
import { clipToTokens, estimateTokens } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import type { IndexName, KbTool } from "./tool.ts";

/** What `data` has beside the tool's own fields, when there are any. */
interface WithGaps {
  gaps?: { total: number; files: (Gap & { kb?: string })[] };
}

const FILES_IN_DATA = 20;
const FILES_IN_TEXT = 3;
const NOTE_SHARE = 1 / 3;

/** A tool that asks the code or the documents takes only their lines from the source index. */
function indexesSearched({ needs, prefers = [] }: KbTool): IndexName[] {
  const used = [...needs, ...prefers];
  return used.some((name) => name !== "source") ? used.filter((name) => name !== "source") : used;
}

/** A wrong encoding leaves ASCII as it is, so only words in a question, or other characters, can be missed. */
function mayMissByDefault(args: Record<string, unknown>): (gap: Gap) => boolean {
  const isAscii = !("query_text" in args) && !/[^\0-\x7f]/.test(JSON.stringify({ ...args, kb: "" }));
  return ({ cause }) => cause !== "encoding" || !isAscii;
}

function noteOn({ total, files }: NonNullable<WithGaps["gaps"]>, maxTokens: number): string {
  const shown = files.slice(0, FILES_IN_TEXT);
  const rest = total > shown.length ? `And ${total - shown.length} more; list_kbs has the lasting ones.` : "";
  const messages = shown.map(({ kb, message }) => kb === undefined ? message : `${kb}: ${message}`);
  // A setting for some of the files, or for several KBs at once, would mislead.
  const advice = rest || shown.some(({ kb }) => kb !== shown[0]!.kb) ? rest : adviceFor(shown);
  const forms = [
    `This may be incomplete. ${[...messages, advice].join(" ").trimEnd()}`,
    `This may miss ${plural(total, "file")}: ${shown.map(({ path }) => path).join(", ")}. See list_kbs.`,
  ].map((note) => `[${printable(note)}]`);
  return forms.find((note) => estimateTokens(note) <= maxTokens) ?? `[May miss ${plural(total, "file")}.]`;
}

export function namingGaps(tool: KbTool): KbTool {
  const { merge, mayMiss = mayMissByDefault } = tool;
  if (mayMiss === false) return tool;
  const indexes = tool.searches ?? indexesSearched(tool);
  return {
    ...tool,

    async run(kb, args): Promise<unknown> {
      // Taken first, since an index may be replaced while the tool rests.
      const all = kb.gaps(indexes);
      const data = await tool.run(kb, args);
      const gaps = all.length > 0 ? distinctGaps(all.filter(mayMiss(args))) : all;
      if (gaps.length === 0) return data;
      return { ...data as object, gaps: { total: gaps.length, files: gaps.slice(0, FILES_IN_DATA) } };
    },

    render(data, args): string {
      const { gaps } = data as WithGaps;
      if (!gaps) return tool.render(data, args);
      const maxTokens = args.max_tokens as number;
      const note = `\n${noteOn(gaps, maxTokens * NOTE_SHARE)}`;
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
