import { PassThrough, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { LIMITS } from "../base/limits.ts";
import { formatBytes } from "../text/format.ts";
import { INVALID_REQUEST } from "./json_rpc.ts";
import { messageLines } from "./message_lines.ts";
import type { McpClient } from "./methods.ts";
import { serveStreams } from "./stateless_server.ts";

const IDLE_CHECK_MS = 50;
const TOO_LONG = { code: INVALID_REQUEST, message: `TOO_LARGE: The message is over ${formatBytes(LIMITS.bodyBytes)}.` };

/** Serves one client on standard input and output. Resolves when the input has ended and its calls are answered. */
export async function serveStdio(client: McpClient): Promise<void> {
  // The input is not ended, because the SDK would then drop the calls that a pipe has just delivered.
  const input = new PassThrough();
  const output = Writable.fromWeb(Deno.stdout.writable as never);
  serveStreams(client, input, output);
  for await (const line of messageLines(Deno.stdin.readable, LIMITS.bodyBytes)) {
    if ("bytes" in line) input.write(line.bytes);
    else output.write(`${JSON.stringify({ jsonrpc: "2.0", id: line.tooLongId, error: TOO_LONG })}\n`);
  }
  do await delay(IDLE_CHECK_MS); while (client.service.admission.inFlight > 0 || output.writableLength > 0);
}
