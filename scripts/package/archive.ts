/**
 * Packs the bundler's chunks into the lone file. There is a chunk for each `import()` of a literal, and for the code
 * that several of them share. Nothing is minified: that drops the clean-up of a `using` variable that is read once.
 */

import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { type ArchiveIndex, type Launch, runThread, type Span } from "./loader.ts";

const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };
/** How the bundler writes an import of bytes: in base64, up to the next quote. */
const BYTES_OPENING = '__toBinary("';

/** A chunk's code, and then the bytes that it imports. As text they would stay in memory with the code. */
function partsOf(chunk: string): Uint8Array[] {
  const [opening, ...rest] = chunk.split(BYTES_OPENING);
  const assets: Uint8Array[] = [];
  let code = opening!;
  for (const piece of rest) {
    const end = piece.indexOf('")');
    code += `import.meta.assets[${assets.length}]${piece.slice(end + 2)}`;
    assets.push(Uint8Array.fromBase64(piece.slice(0, end)));
  }
  return [new TextEncoder().encode(asAscii(code)), ...assets];
}

/** One character beyond ASCII would double the text in memory. The bundler leaves them in patterns and comments. */
export function asAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * Runs in the main thread, as its own source text. A worker starts from a data URL of a few lines, and so never holds
 * the lone file. That is the one kind of URL that both a Web Worker and a Node worker take.
 */
async function launch(programUrl: string, loader: string, archive: Uint8Array<ArrayBuffer>): Promise<void> {
  const urlOf = (content: BlobPart): string => URL.createObjectURL(new Blob([content]));
  const shared: Partial<Launch> = { programUrl, archiveUrl: urlOf(archive) };
  // Frees the bytes now, since the main thread is idle for good and would never collect them.
  archive.buffer.transfer(0);
  const thread = `import { resolveObjectURL } from "node:buffer";
    const run = (0, eval)(await resolveObjectURL("${urlOf(loader)}").text());
    await run({ ...${JSON.stringify(shared)}, threadUrl: import.meta.url, importBuiltin: (name) => import(name) });`;
  await import(`data:text/javascript,${encodeURIComponent(thread)}`);
}

/** The program's text, from its chunks by file name. It starts at main.js. */
export async function pack(chunks: Map<string, string>): Promise<string> {
  const compress = (part: Uint8Array): Promise<Uint8Array> => promisify(brotliCompress)(part, BROTLI);
  const packed = await Promise.all(chunks.values().map((chunk) => Promise.all(partsOf(chunk).map(compress))));
  const index: ArchiveIndex = {};
  let size = 0;
  for (const [number, name] of [...chunks.keys()].entries()) {
    index[`./${name}`] = packed[number]!.map((part): Span => [size, size += part.length]);
  }
  const loader = `(launch) => (${runThread})(${JSON.stringify(index)}, launch)`;
  // Read out of a comment, since V8 would copy a string literal into its heap and into its code cache.
  const holder = `()=>{/*${Buffer.concat(packed.flat()).toString("base64")}*/}`;
  const archive = `Uint8Array.fromBase64(String(${holder}).slice("()=>{/*".length, -"*/}".length))`;
  return `await (${launch})(import.meta.url, ${JSON.stringify(loader)}, ${archive});\n`;
}
