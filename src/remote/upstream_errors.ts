/** Reads the failure of a tool on another ewankb-server, of this kind or the Python one. */

import { ERROR_STATUS, type ErrorCode, KbError, quote } from "../base/errors.ts";
import { clipToTokens } from "../text/budget.ts";
import type { ReplyFilter } from "./reply_filter.ts";

const MESSAGE_TOKENS = 400;
const PYTHON_FAILURES: [RegExp, ErrorCode][] = [
  [/^"?KB '.*' not found/, "KB_NOT_FOUND"],
  [/^(File|Source directory) not found/, "FILE_NOT_FOUND"],
  [/^(Path traversal denied|Not a file)/, "PATH_REFUSED"],
  [/^Unknown tool/, "NOT_SUPPORTED"],
  [/^\d+ validation error|^(Invalid|Unacceptable) pattern/, "INVALID_ARGUMENT"],
];

/** Its message is the other server's own, and may name what this one hides. */
export class ToolFailure extends KbError {}

export function missingKb(label: string, kb: string): KbError {
  return new KbError("KB_NOT_FOUND", `${label} has no KB ${quote(kb)} that this server may see.`);
}

export function upstreamError(text: string, from: { label: string; kb: string; filter: ReplyFilter }): KbError {
  const [, stated = "", rest = ""] = /^([A-Z_]+): (.*?)(?: \(trace_id \w+\))?$/s.exec(text) ?? [];
  const isOurs = Object.hasOwn(ERROR_STATUS, stated);
  const message = isOurs ? rest : text.replace(/^Error calling tool '\w+': /, "");
  const code = isOurs ? stated as ErrorCode : PYTHON_FAILURES.find(([form]) => form.test(message))?.[1] ?? "INTERNAL";
  // Its own message lists the other server's KBs, which this caller may have no right to know of.
  if (code === "KB_NOT_FOUND") return missingKb(from.label, from.kb);
  const shown = message.replace(/ Did you mean: (.*)/, (_all, paths: string) => {
    const near = paths.split(", ").filter((path) => !from.filter.hides(path));
    return near.length > 0 ? ` Did you mean: ${near.join(", ")}` : "";
  });
  return new ToolFailure(code, clipToTokens(from.filter.mask(shown), MESSAGE_TOKENS));
}

/** Whether the server said no, as opposed to being unable to answer just now. */
export function isRefusal(error: unknown): error is KbError {
  return error instanceof KbError && ![429, 500, 503].includes(error.status);
}
