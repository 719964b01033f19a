/** Finds the statement that printed a line of a log, by the fixed pieces of its format. */

import { baseName } from "../../files/paths.ts";
import { hasWord } from "../../text/has_word.ts";
import { bareText, fixedLengthIn } from "../ranking/messages.ts";
import { type Searched, visitLines } from "../tracing/text_lines.ts";
import type { CodePlace } from "./own_frames.ts";

const LEVEL =
  /\b(TRACE|DEBUG|INFO|WARN(ING)?|ERROR|FATAL|CRITICAL|INF|WRN|ERR)\b|\[(debug|info|warn|error)\]|level"?[=:]/;
const TIME = /\d{2}:\d{2}:\d{2}/;
const SEVERE = /\b(WARN|ERR|FATAL|CRITICAL)|Exception|Error/;
const WORD_RUN = /[A-Za-z][A-Za-z']*(?: [A-Za-z][A-Za-z']*)*|\p{Script=Han}+/gu;
const STRING = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`([^`]*)`/g;
const HAN = /\p{Script=Han}/gu;
const MOST_PROBES = 10;
const LINES_PER_PROBE = 60;
/** In letters. A Han character counts as three. */
const LEAST_MATCH = 12;
const LOGGER_BONUS = 8;

export function isLogLine(line: string): boolean {
  return LEVEL.test(line) && (TIME.test(line) || /^\W*[A-Z]{3}/.test(line));
}

/** Errors and warnings first. Lines that differ only in their numbers are one. */
export function mostSevereLines(lines: readonly string[], limit: number): string[] {
  const distinct = new Map(lines.map((line) => [line.replace(/\d+/g, ""), line]));
  return [...distinct.values()].sort((a, b) => Number(SEVERE.test(b)) - Number(SEVERE.test(a))).slice(0, limit);
}

export async function printedBy(searched: Searched, logged: string): Promise<CodePlace | undefined> {
  const bare = bareText(logged);
  let [best, bestScore]: [CodePlace | undefined, number] = [undefined, 0];
  for (const literal of probesOf(logged)) {
    await visitLines(searched, { literal, exact: /["'`]|[=:]/, limit: LINES_PER_PROBE }, ({ id, path, line, text }) => {
      const formats = [...text.slice(0, 1_000).matchAll(STRING)].map((match) => match[1] ?? match[2] ?? match[3]!);
      const matched = formats.reduce((sum, format) => {
        const length = fixedLengthIn(bare, format);
        return sum + (length > 0 ? length + 2 * (format.match(HAN)?.length ?? 0) : 0);
      }, 0);
      const score = matched + (hasWord(logged, baseName(path).split(".", 1)[0]!) ? LOGGER_BONUS : 0);
      if (id >= 0 && matched >= LEAST_MATCH / 2 && score >= LEAST_MATCH && score > bestScore) {
        [best, bestScore] = [{ id, line }, score];
      }
    });
  }
  return best;
}

/** Short runs of words or characters, of which some will lie within the format's fixed text. */
function probesOf(logged: string): string[] {
  const probes = (logged.match(WORD_RUN) ?? []).flatMap((run) => {
    const [units, size, gap] = /^[A-Za-z]/.test(run) ? [run.split(" "), 2, " "] : [[...run], 3, ""];
    const starts = Array.from(
      { length: Math.ceil(units.length / size) },
      (_, index) => Math.min(index * size, units.length - size),
    );
    return units.length < 2
      ? []
      : starts.map((start) => units.slice(Math.max(0, start), Math.max(0, start) + size).join(gap));
  });
  const single = probes.length > 0 ? [] : logged.match(/[A-Za-z]{6,}/g)?.reverse() ?? [];
  return [...new Set([...probes, ...single])].filter((probe) => !LEVEL.test(probe)).slice(0, MOST_PROBES);
}
