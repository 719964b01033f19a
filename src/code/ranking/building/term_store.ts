/** Reads the terms of files into one array, and keeps them from one build to the next. */

import { withRoom } from "../../../base/with_room.ts";
import { NumberLists } from "../../../text/number_lists.ts";
import { TermNumbers } from "../../../text/term_numbers.ts";
import type { FileOutline, OutlineSymbol } from "../../outline.ts";
import { KIND_PRIOR } from "../weights.ts";
import { type FileMessages, messageTemplates } from "./message_templates.ts";
import { NameTerms } from "./name_terms.ts";
import { type FilePriors, priorsOf } from "./priors.ts";
import { NO_OUTER_TEXT, type OuterText, type OuterTexts } from "./shown_text.ts";
import { textOfSymbol } from "./symbol_text.ts";

/** A file's lists start with those of its name and its folders. Each symbol's follow, in this order. */
export const FILE_LISTS = { name: 0, folder: 1, count: 2 } as const;
export const SYMBOL_LISTS = { name: 0, code: 1, summary: 2, prose: 3, labels: 4, count: 5 } as const;

/** All that ranking reads from one file. */
export interface FileTerms extends FilePriors {
  firstList: number;
  messages: FileMessages;
  nonAsciiNames: string[];
  /** What other files said for it when it was read. */
  outerKey: string;
}

const NEAREST_FOLDERS = 3;
/** More than most code has. Room that is never written costs no memory, where growing would leave garbage. */
const TERMS_PER_SYMBOL = 64;

export class TermStore {
  readonly numbers = new TermNumbers();
  readonly lists: NumberLists;
  readonly names = new NameTerms(this.numbers);
  /** By name, the latest symbol that has used it. Symbols count from 1 as they are read. */
  #latestUsers = new Uint32Array();
  #symbolsRead = 0;
  readonly #files = new WeakMap<FileOutline, FileTerms>();

  constructor(symbolCount: number) {
    this.lists = new NumberLists(TERMS_PER_SYMBOL * symbolCount);
  }

  /** It only grows, since the terms of a file that has changed are left where they are. */
  get size(): number {
    return this.lists.length + this.numbers.terms.length;
  }

  termsOf(outline: FileOutline, outer: OuterTexts | undefined): FileTerms {
    const outerKey = outer ? JSON.stringify([outer.isTranslation, ...outer.bySymbol]) : "";
    const kept = this.#files.get(outline);
    if (kept?.outerKey === outerKey) return kept;
    const firstList = this.lists.count;
    const messages: FileMessages = [];
    this.#readPath(outline.path);
    outline.symbols.forEach((symbol, index) => {
      const said = outer?.bySymbol.get(index) ?? NO_OUTER_TEXT;
      this.#readSymbol(symbol, said);
      const templates = messageTemplates(symbol, said.translations);
      if (templates.length > 0) messages.push([index, templates]);
    });
    const { priors, valueLists } = priorsOf(outline, outer?.isTranslation ?? false);
    const file = { priors, valueLists, firstList, messages, nonAsciiNames: this.names.takeNonAscii(), outerKey };
    this.#files.set(outline, file);
    return file;
  }

  /** Returns the number of a new list with the terms of `text`, repeats included. */
  read(text: string): number {
    if (text) this.numbers.readInto(text, this.lists);
    return this.lists.close();
  }

  #readPath(path: string): void {
    const { names, lists } = this;
    const folders = path.replace(/\.\w+$/, "").split("/").slice(1);
    lists.pushList(names.lists, names.declared(folders.pop() ?? ""));
    lists.close();
    // The module says which application a file is part of, and the nearest folders which feature.
    for (const folder of [...folders.slice(1, 2), ...folders.slice(-NEAREST_FOLDERS)]) {
      const list = names.used(folder);
      for (let at = names.lists.start(list); at < names.lists.end(list); at++) lists.pushNew(names.lists.items[at]!);
    }
    lists.close();
  }

  #readSymbol(symbol: OutlineSymbol, outer: OuterText): void {
    const { names, lists } = this;
    const { kind, name } = symbol;
    lists.pushList(names.lists, KIND_PRIOR[kind] > 0 ? names.declared(name) : names.used(name));
    lists.close();
    this.#readCode(symbol, outer);
    const { summary, prose, labels } = textOfSymbol(symbol, outer);
    this.read(summary);
    this.read(prose);
    this.read(labels);
  }

  /** The terms of each distinct name that a symbol extends, uses or is requested under. */
  #readCode({ supertypes, uses }: OutlineSymbol, { routes }: OuterText): void {
    this.#symbolsRead++;
    supertypes?.forEach((name) => this.#pushOnce(name));
    if (uses) { for (const { form, name } of uses) if (form !== "type") this.#pushOnce(name); }
    for (let at = 0; at < routes.length; at++) this.#pushOnce(routes[at]!);
    this.lists.close();
  }

  #pushOnce(name: string): void {
    const list = this.names.used(name);
    if (list >= this.#latestUsers.length) this.#latestUsers = withRoom(this.#latestUsers, list + 1);
    if (this.#latestUsers[list] === this.#symbolsRead) return;
    this.#latestUsers[list] = this.#symbolsRead;
    this.lists.pushList(this.names.lists, list);
  }
}
