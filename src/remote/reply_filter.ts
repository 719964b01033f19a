/** Applies this server's hidden paths and masking to what another server returns. */

import type { RE2JS } from "re2js";
import { KbError, quote } from "../base/errors.ts";
import type { RegistryEntry } from "../catalog/registry.ts";
import { hiddenPaths } from "../files/hidden.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { MASK, maskNode, maskSecrets, secretsByLine, without } from "../files/masking.ts";
import { HiddenNames, type Locate, namesIn } from "./hidden_names.ts";
import { fileOf, isKbRelative, type Item, itemsIn, mapStrings, referencesIn, withoutHidden } from "./reply_data.ts";

/** Text from no known file is masked as prose is. */
const UNKNOWN_FILE = "reply.txt";
const PARALLEL_READS = 8;
const LINE_FIELDS = ["line", "start_line", "end_line", "call_line"];

/** What the filter may ask the other server. */
export interface Inquiries {
  locate: Locate;
  /** A file's whole text. Absent if the server has masked its files as this one would. */
  read?(path: string): Promise<string>;
}

export class ReplyFilter {
  readonly masks: boolean;
  readonly #isHidden: (path: string) => boolean;
  /** Only `exclude` hides files that have symbols. */
  readonly #names: HiddenNames | undefined;

  constructor({ exclude, maskSecrets }: Pick<RegistryEntry, "exclude" | "maskSecrets">) {
    this.masks = maskSecrets;
    this.#isHidden = hiddenPaths(exclude);
    this.#names = exclude.length > 0 ? new HiddenNames((path) => this.hides(path)) : undefined;
  }

  /** `given` is relative to the KB or to `source/`. The other server may run on Windows, where `a.key.` is `a.key`. */
  hides(given: string): boolean {
    const path = given.replaceAll("\\", "/");
    if (path.split("/").includes("..")) return true;
    const plain = path.replace(/(?<![. ])[. ]*(:[^/]*)?(?=\/|$)/g, "");
    const prefix = isKbRelative(plain) ? "" : SOURCE_PREFIX;
    return this.#isHidden(prefix + path) || this.#isHidden(prefix + plain);
  }

  refuseIfHidden(path: string): void {
    if (this.hides(path)) throw new KbError("PATH_REFUSED", `Path refused: ${quote(path)} is not served.`);
  }

  mask(text: string, path: string = UNKNOWN_FILE): string {
    return this.masks ? maskSecrets(text, path) : text;
  }

  /** For text of no known shape: drops each line that names a hidden path. */
  text(text: string): string {
    const namesHidden = (line: string): boolean =>
      line.split(/[\s'"(),]+/).some((word) => /[\\/]|^\.env|:\d+:?$/.test(word) && this.hides(word));
    return this.mask(text.split("\n").filter((line) => !namesHidden(line)).join("\n"));
  }

  /** An error's message, without the sentences that name something hidden. */
  async message(text: string, args: Item, locate: Locate): Promise<string> {
    const sentences = text.split(/(?<=[.?]) /);
    const namesHidden = await this.#hiddenTest(sentences, [], args, locate);
    return this.mask(sentences.filter((sentence) => !namesHidden(sentence)).join(" ")) || "The call failed.";
  }

  /** Any tool's data, without what is in hidden files or names it, and with every string masked. */
  async data(given: Item, args: Item, { locate, read }: Inquiries): Promise<Item> {
    // The other server may have completed a file's name to a path that is hidden here.
    if (typeof given.path === "string" && this.hides(given.path)) {
      throw new KbError("FILE_NOT_FOUND", `File not found: ${quote(args.path)}.`);
    }
    const path = (path: string): boolean => this.hides(path);
    const visible = withoutHidden(given, { path, reference: () => false });
    const namesHidden = await this.#hiddenTest([...referencesIn(visible)], [...itemsIn(given)], args, locate);
    const reference = (text: string, field: string): boolean =>
      namesHidden(text) || (field.includes("domain") && text !== "" && this.hides(`domains/${text}`));
    const data = withoutHidden(visible, { path, reference });
    // A folder is described in the words of its files, and the reply does not say which.
    for (const item of this.#names ? itemsIn(data) : []) if (isFolder(item) && item.summary) item.summary = "";
    return this.masks ? this.#masked(data, read && await secretsOfFiles(data, read)) : data;
  }

  /** The reply's own items settle most names, and the server is asked about the rest. */
  async #hiddenTest(texts: string[], items: Item[], args: Item, locate: Locate): Promise<(text: string) => boolean> {
    const shown = new Set(
      Object.values(args).flatMap((value) => typeof value === "string" ? [value, ...namesIn(value)] : []),
    );
    const hidden = new Set<string>();
    for (const item of items) {
      const file = fileOf(item);
      if (file === undefined) continue;
      const names = [file, item.id, item.symbol, item.name, item.label].filter((name) => typeof name === "string");
      const isHidden = this.hides(file);
      for (const name of names) (isHidden ? hidden : shown).add(name);
    }
    const namesOf = (text: string): string[] => shown.has(text) ? [] : namesIn(text).filter((name) => !shown.has(name));
    const isHidden = (name: string): boolean =>
      hidden.has(name) || (/[^/]\/|^\.env/.test(name) && name[0] !== "/" && this.hides(name));
    const unsettled = this.#names ? texts.flatMap(namesOf).filter((name) => !isHidden(name)) : [];
    for (const name of await this.#names?.among(unsettled, locate) ?? []) hidden.add(name);
    return (text) => !shown.has(text) && (hidden.has(text) || namesOf(text).some(isHidden));
  }

  #masked(data: Item, secrets: FileSecrets | undefined): Item {
    const newIds = new Map<string, string>();
    for (const item of itemsIn(data)) {
      const { id, label } = item;
      if (typeof id !== "string" || typeof label !== "string" || newIds.has(id)) continue;
      const node = maskNode({ id, label, signature: "", docstring: "" }, fileOf(item) ?? "", newIds.size);
      if (node.id !== id) newIds.set(id, node.id).set(label, node.label);
    }
    return mapStrings(data, (text, field, item) => {
      const file = item && fileOf(item);
      if (text === file) return text;
      const byLine = /^(id|symbol|name|kind)$/.test(field) ? undefined : secrets?.get(file!);
      const redacted = byLine?.size ? withoutSecrets(text, item!, byLine) : text;
      const masked = newIds.get(text) ?? this.mask(redacted, file);
      // Any other field may be taken from a comment, without the marks that made it one.
      return file && !/^(text|before|after)$/.test(field) ? this.mask(masked) : masked;
    }) as Item;
  }
}

function isFolder({ files }: Item): boolean {
  return typeof files === "number";
}

type FileSecrets = Map<string, Map<number, string[]>>;

/** An excerpt may not show that a value is a secret, as one row of a table does not. Its file does. */
async function secretsOfFiles(data: Item, read: (path: string) => Promise<string>): Promise<FileSecrets> {
  const secrets: FileSecrets = new Map();
  const quoting = [...itemsIn(data)].filter((item) =>
    typeof item.text === "string" || (!isFolder(item) && Boolean(item.summary || item.detail))
  );
  const queue = new Set(quoting.flatMap((item) => fileOf(item) ?? [])).values();
  await Promise.all(Array.from({ length: PARALLEL_READS }, async () => {
    for (const path of queue) secrets.set(path, secretsByLine(`${await read(path)}\n`, path));
  }));
  return secrets;
}

function withoutSecrets(text: string, item: Item, byLine: Map<number, string[]>): string {
  const lines = text.split("\n");
  const first = item.start_line as number;
  const isWholeRange = lines.length === item.end_line as number - first + 1;
  return isWholeRange
    ? lines.map((line, at) => without(line, byLine.get(first + at))).join("\n")
    : without(text, secretsNear(item, byLine));
}

/** Those on the lines that an item may quote. */
function secretsNear(item: Item, byLine: Map<number, string[]>): string[] {
  const places = [...itemsIn(item)].flatMap((part) => LINE_FIELDS.map((name) => part[name]));
  const lines = places.filter((line) => typeof line === "number");
  const context = (field: unknown): number => Array.isArray(field) ? field.length : 0;
  const [first, last] = [Math.min(...lines) - context(item.before), Math.max(...lines) + context(item.after)];
  const near = [...byLine].filter(([line]) => lines.length === 0 || (line >= first && line <= last));
  return near.flatMap(([, secrets]) => secrets);
}

/** Whether a masked line still holds what was searched for. If not, showing it would confirm a guess at a secret. */
export function stillMatches(line: string, query: string | RE2JS): boolean {
  if (!line.includes(MASK)) return true;
  return typeof query === "string" ? line.toLowerCase().includes(query.toLowerCase()) : query.matcher(line).find();
}
