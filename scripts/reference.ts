/** deno task reference: writes docs/tools.md from the tool table. */

import { ERROR_STATUS, type ErrorCode } from "../src/base/errors.ts";
import { LIMITS } from "../src/base/limits.ts";
import { REPLY_FIELDS } from "../src/http/openapi.ts";
import { isFlat } from "../src/http/tool_routes.ts";
import { ALL_TOOLS, restName } from "../src/service/tool_service.ts";
import type { Parameter } from "../src/tools/parameters.ts";
import type { KbTool, ToolDescription } from "../src/tools/tool.ts";
import { markdownTable } from "./markdown_table.ts";

export const REFERENCE_PAGE = new URL("../docs/tools.md", import.meta.url);

const ERROR_MEANINGS: Record<ErrorCode, string> = {
  INVALID_ARGUMENT: "A parameter is missing or wrong. The message names it and what is allowed.",
  UNAUTHORIZED: "The token is missing, wrong or revoked.",
  FORBIDDEN: "The Host or Origin is not trusted, or the route needs an admin token.",
  LOCAL_ONLY: "The server has no token and was not started with `--open`, so it answers only its own machine.",
  PATH_REFUSED: "The path is outside the tool's part of the KB, hidden, or unreadable.",
  KB_NOT_FOUND: "No KB of that name is visible to the caller. The message lists those that are.",
  FILE_NOT_FOUND: "No such file. The message suggests near names.",
  NOT_FOUND: "No such route, tool or SSE session.",
  METHOD_NOT_ALLOWED: "The route takes another HTTP method.",
  TOO_LARGE: "A request's body or a file is past its limit.",
  RATE_LIMITED: "The caller has too many calls in flight or in one second, or too many streams.",
  CANCELLED: "The caller cancelled the call.",
  INTERNAL: "A fault in the server. The log has the cause under the trace id.",
  REFRESH_FAILED: "The registry cannot be read, or a KB kept its old content. What was last loaded stays in force.",
  NOT_SUPPORTED: "The server behind a remote KB lacks this tool or parameter.",
  KB_LOADING: "The KB was still loading after the call had waited. The message says how far it is.",
  KB_UNAVAILABLE: "The KB, or the index that the tool needs, failed to load. `list_kbs` says why.",
  WORKER_CRASHED: "The KB's worker died and is being started again.",
  BUSY: "The server has too many calls in flight, or too many streams.",
  TIMEOUT: "The call ran past its time limit.",
  UPSTREAM_ERROR: "A remote server answered with an error of its own, which the message repeats.",
  UPSTREAM_UNAVAILABLE: "A remote server cannot be reached, and neither the cache nor a local copy can answer.",
  LOOP_DETECTED: "Remote KBs lead back to this server.",
};

/** Keeps globs and angle brackets in a description from being read as Markdown. */
function asText(description: string): string {
  return description.replace(/[*<|]/g, "\\$&");
}

function parameterRow([name, { schema, allowed, cap, long }]: [string, Parameter<unknown>]): string[] {
  const values = cap === undefined ? allowed : `${allowed}; lowered to ${cap} at most`;
  return [
    restName(name) === name ? `\`${name}\`` : `\`${name}\` (REST: \`${restName(name)}\`)`,
    schema.type === "string" && !schema.enum ? long ? "text, up to a whole request body" : "text" : values,
    schema.default === undefined ? "required" : `\`${JSON.stringify(schema.default)}\``,
    asText(schema.description),
  ];
}

function toolSection(tool: ToolDescription & Partial<KbTool>): string[] {
  const parameters = Object.entries(tool.parameters).map(parameterRow);
  const overRest = [
    `REST: \`GET ${tool.route}\`.`,
    tool.wholeOverRest && "The reply is whole unless `max_tokens` is given.",
    isFlat(tool) && "The fields of `data` are also at the top level.",
  ];
  return [
    `## ${tool.name}`,
    asText(tool.description),
    overRest.filter(Boolean).join(" "),
    parameters.length > 0
      ? markdownTable(["Parameter", "Takes", "Default", "Meaning"], parameters)
      : "It has no parameters.",
  ];
}

export function referencePage(): string {
  const overview = ALL_TOOLS.map(({ name, route, title }) => [`[\`${name}\`](#${name})`, `\`${route}\``, title]);
  const fields = Object.entries(REPLY_FIELDS).map(([name, { description }]) => [`\`${name}\``, description]);
  const errors = Object.entries(ERROR_STATUS)
    .map(([code, status]) => [`\`${code}\``, String(status), ERROR_MEANINGS[code as ErrorCode]]);
  const blocks = [
    "<!-- deno-fmt-ignore-file -->\n<!-- Written by `deno task reference` from src/tools/table.ts. -->",
    "# Tools",
    "Every tool only reads, and is an MCP tool, a [command](commands.md#tools) and a REST route. A route takes a GET, or a POST of the same parameters as a JSON object. `/openapi.json` describes the routes to programs.",
    markdownTable(["Tool", "Route", "Purpose"], overview),
    '```sh\ncurl -G http://127.0.0.1:22902/ask --data-urlencode "text=订单超时取消是怎么实现的" -d kb=shop\n```',
    [
      '- `kb="default"` means the KB of that name, else the only one that the caller can see.',
      "- Source paths are relative to the KB's `source/`, and document paths to the KB. Any path in a reply can be read.",
      "- `max_tokens` counts one token for a Han character and one for four others. Text is cut at whole items, with a note on how to get the rest.",
      "- A reply that may have missed files says so in a closing note, and lists them in `data.gaps`. If an index that it draws on did not load, it says that too; `overview`, `impact`, `list_source` and `query_graph` name it in `data.missing_indexes`.",
      `- Text is at most ${LIMITS.argumentChars} characters, unless its row says otherwise.`,
      "- An unknown argument is ignored, and the reply names it with the nearest known one.",
      '- `"5"` is taken for 5, and null for absent. Finding nothing is not an error.',
    ].join("\n"),
    ...ALL_TOOLS.flatMap(toolSection),
    "## REST replies",
    markdownTable(["Field", "Meaning"], fields),
    "Over MCP a result is the text alone. With `--structured-output`, or `?structured=1` on the URL, it also has `structuredContent` with `result`, `data`, `source` and `trace_id`. So has the result of a bare POST, which names neither a protocol version nor a session.",
    "## Errors",
    'Over REST a failure is `{"error": MESSAGE, "code": CODE, "trace_id": ID}`. Over MCP it is an `isError` result with the same code and trace id.',
    markdownTable(["Code", "Status", "Meaning"], errors),
  ];
  return `${blocks.join("\n\n")}\n`;
}

if (import.meta.main) Deno.writeTextFileSync(REFERENCE_PAGE, referencePage());
