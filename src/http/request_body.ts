import { KbError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { formatBytes } from "../text/format.ts";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

function tooLarge(): KbError {
  return new KbError("TOO_LARGE", `The body is over ${formatBytes(LIMITS.bodyBytes)}.`);
}

function readBytes(request: Request): Promise<Uint8Array> {
  const declared = request.headers.get("content-length");
  if (Number(declared) > LIMITS.bodyBytes) throw tooLarge();
  return declared !== null && request.headers.get("transfer-encoding") === null ? request.bytes() : readChunks(request);
}

async function readChunks(request: Request): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    if ((size += chunk.length) > LIMITS.bodyBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Undefined for an empty body. Throws TOO_LARGE, or INVALID_ARGUMENT for what is not JSON in UTF-8. */
export async function readJsonBody(request: Request): Promise<unknown> {
  const bytes = await readBytes(request);
  try {
    return bytes.length === 0 ? undefined : JSON.parse(UTF8.decode(bytes));
  } catch (error) {
    const fault = error instanceof SyntaxError ? "valid JSON" : "valid UTF-8";
    throw new KbError("INVALID_ARGUMENT", `The body is not ${fault}.`);
  }
}
