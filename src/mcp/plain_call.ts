/**
 * Nearly every POST is one well-formed call of one of this server's tools, or a ping. The SDK's dispatch checks a
 * message against seven schemas, which takes longer than most tools do, so these go to their method directly.
 */

import type { RequestId } from "@modelcontextprotocol/sdk/types";
import { isRecord } from "../base/json_file.ts";
import { ALL_TOOLS } from "../service/tool_service.ts";
import type { Exchange } from "./exchange.ts";
import { callTool, type McpClient, type Params, type ProgressNotification } from "./methods.ts";

const TOOL_NAMES: ReadonlySet<unknown> = new Set(ALL_TOOLS.map(({ name }) => name));
const MESSAGE_KEYS = ["jsonrpc", "id", "method", "params"];
const PARAMS_KEYS = ["name", "arguments", "_meta"];
const RELATED_TASK_KEY = "io.modelcontextprotocol/related-task";

interface PlainCall {
  id: RequestId;
  method: "tools/call" | "ping";
  params?: Params;
}

function isRecordWithin(value: unknown, keys: string[]): value is Record<string, unknown> {
  return isRecord(value) && Object.keys(value).every((key) => keys.includes(key));
}

function isId(value: unknown): boolean {
  return typeof value === "string" || Number.isSafeInteger(value);
}

function isPlainMeta(meta: unknown): boolean {
  return isRecord(meta) && (meta.progressToken === undefined || isId(meta.progressToken)) &&
    !(RELATED_TASK_KEY in meta);
}

/** Whatever fails this test is left to the SDK, to answer or to refuse. */
export function isPlainCall(body: unknown): body is PlainCall {
  if (!isRecordWithin(body, MESSAGE_KEYS) || body.jsonrpc !== "2.0" || !isId(body.id)) return false;
  const { method, params = {} } = body;
  if (!isRecordWithin(params, PARAMS_KEYS) || (params._meta !== undefined && !isPlainMeta(params._meta))) return false;
  return method === "ping" ||
    (method === "tools/call" && TOOL_NAMES.has(params.name) && isRecord(params.arguments ?? {}));
}

export async function answerPlainCall(
  { id, method, params }: PlainCall,
  client: McpClient,
  exchange: Exchange,
): Promise<void> {
  if (method === "ping") return exchange.send({ result: {}, jsonrpc: "2.0", id });
  const control = new AbortController();
  exchange.onclose = () => control.abort();
  const notify = (notification: ProgressNotification): Promise<void> =>
    exchange.send({ ...notification, jsonrpc: "2.0" });
  exchange.send({ result: await callTool(client, params!, { signal: control.signal, notify }), jsonrpc: "2.0", id });
}
