/** Streams graph.json, which may be larger than a string can be, in any of the forms that its builders write. */

import { parseChunked } from "@discoveryjs/json-ext";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { messageOf } from "../base/errors.ts";
import { isRecord } from "../base/json_file.ts";
import { LIMITS } from "../base/limits.ts";
import { GRAPH_PATH } from "../files/layout.ts";
import { formatBytes } from "../text/format.ts";

export interface RawNode {
  id: string;
  label: string;
  type: string;
  /** As the builder wrote it. */
  file: string;
  line: number;
  domain: string;
  signature: string;
  docstring: string;
}

export interface RawEdge {
  source: string;
  target: string;
  relation: string;
  confidence: string;
  /** The file that states the relation. */
  file: string;
}

export interface RawGraph {
  nodes: RawNode[];
  edges: RawEdge[];
  /** Entries that are not objects, or lack their ids. */
  skipped: number;
}

/** A longer string would be kept among the large objects, which cost more to make and to collect. */
const CHUNK_BYTES = 48 * 1024;

type Entry = Record<string, unknown>;

/** Empty for all but a number or a string. */
function textOf(value: unknown): string {
  return typeof value === "string" ? value : typeof value === "number" ? String(value) : "";
}

/** Neighbouring entries mostly have the same value in a field, and comparing is quicker than looking up. */
function rememberingLast(convert: (text: string) => string): (text: string) => string {
  let [last, converted] = ["", convert("")];
  return (text) => text === last ? converted : converted = convert(last = text);
}

export async function readGraph(location: string, progress: (done: number, total: number) => void): Promise<RawGraph> {
  const graph: RawGraph = { nodes: [], edges: [], skipped: 0 };
  const strings = new Map<string, string>();
  // Ids, paths and relations repeat millions of times in a large graph.
  const shared = (text: string): string => strings.getOrInsert(text, text);
  const [fileOf, sourceOf] = [rememberingLast(shared), rememberingLast(shared)];
  const relationOf = rememberingLast((text) => shared(text.toLowerCase() || "relates"));
  const confidenceOf = rememberingLast((text) => shared(text.toUpperCase() || "EXTRACTED"));

  function addNode(entry: Entry): void {
    const id = shared(textOf(entry.id));
    if (id === "") return void graph.skipped++;
    const count = graph.nodes.push({
      id,
      label: textOf(entry.label) || textOf(entry.name) || id,
      type: shared(textOf(entry.type) || textOf(entry.file_type) || "unknown"),
      file: fileOf(textOf(entry.source_file) || textOf(entry.file)),
      line: Number(/^L?(\d{1,9})/i.exec(textOf(entry.source_location) || textOf(entry.lineno))?.[1] ?? 0),
      domain: shared(textOf(entry.domain)),
      signature: textOf(entry.signature),
      docstring: textOf(entry.docstring) || textOf(entry.doc),
    });
    if (count > LIMITS.graphNodes) throw new Error(`it has more than the limit of ${LIMITS.graphNodes} nodes`);
  }

  function addEdge(entry: Entry): void {
    const count = graph.edges.push({
      source: sourceOf(textOf(entry._src) || textOf(entry.source)),
      target: shared(textOf(entry._tgt) || textOf(entry.target)),
      relation: relationOf(textOf(entry.relation) || textOf(entry.type)),
      confidence: confidenceOf(textOf(entry.confidence)),
      file: fileOf(textOf(entry.source_file)),
    });
    if (count > LIMITS.graphEdges) throw new Error(`it has more than the limit of ${LIMITS.graphEdges} links`);
  }

  /** Empties the lists as they fill, so that the whole document is never in memory. */
  function takeEntries(root: unknown, isWhole: boolean): void {
    if (!isRecord(root)) return;
    for (const [name, add] of [["nodes", addNode], ["links", addEdge], ["edges", addEdge]] as const) {
      const list = root[name];
      if (!Array.isArray(list)) continue;
      // The parser may still be filling the last one.
      for (const entry of list.splice(0, isWhole ? list.length : list.length - 1)) {
        if (isRecord(entry)) add(entry);
        else graph.skipped++;
      }
    }
  }

  try {
    const root = await parseJson(decodedChunks(location, progress), (partial) => takeEntries(partial, false));
    if (!isRecord(root) || !Array.isArray(root.nodes)) throw new Error('it has no "nodes" list');
    takeEntries(root, true);
  } catch (error) {
    throw new Error(`Cannot load ${GRAPH_PATH}: ${messageOf(error)}`);
  }
  return graph;
}

/** `onPartial` gets the value as far as it is read, after each chunk. */
async function parseJson(chunks: Iterable<string>, onPartial: (root: unknown) => void): Promise<unknown> {
  let [isBlank, isAllRead] = [true, false];
  let whole: unknown;
  function* watched(): Generator<string> {
    for (const text of chunks) {
      isBlank &&= text.trim() === "";
      yield text;
    }
    isAllRead = true;
  }
  try {
    await parseChunked(watched(), {
      onChunk: (_parsed, _chunk, _pending, { currentRootValue }) => onPartial(currentRootValue),
      onRootValue: (root) => whole = root,
    });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The rest of the message may quote the file, unmasked.
    const place = / at position \d+/.exec(error.message)?.[0] ?? "";
    if (!isAllRead || whole !== undefined) throw new Error(`it is not valid JSON${place}`);
  }
  if (isBlank) throw new Error("it is empty");
  if (whole === undefined) throw new Error("it ends before its JSON does, so it may be half-written");
  return whole;
}

function* decodedChunks(location: string, progress: (done: number, total: number) => void): Generator<string> {
  using file = Deno.openSync(location);
  const { size } = file.statSync();
  if (size > LIMITS.graphBytes) {
    throw new Error(`it is ${formatBytes(size)}, and the limit is ${formatBytes(LIMITS.graphBytes)}`);
  }
  const chunk = new Uint8Array(CHUNK_BYTES);
  let decoder: TextDecoder | undefined;
  for (let done = 0, read = file.readSync(chunk); read !== null; read = file.readSync(chunk)) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    yield decoder.decode(chunk.subarray(0, read), { stream: true });
    progress(done += read, size);
  }
}
