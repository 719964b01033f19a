/** Collects the visible text of markup, and gives that of a button to the function that handles its events. */

import type { OutlineSymbol } from "../../outline.ts";
import { addText, oneLine } from "../../parsing/source_text.ts";

const LABEL_ATTRIBUTE = /(label|title|placeholder|content|description|message|text|tip|alt)$/i;
const HAN = /\p{Script=Han}/u;
/** An element with more labels is a form or a table, and they do not describe its handler. */
const MAX_HANDLER_LABELS = 3;

export class Labels {
  readonly #all: string[] = [];
  readonly #given = new Map<OutlineSymbol, Set<string>>();

  /** To be noted where an element starts, and passed to `describe` where it ends. */
  get position(): number {
    return this.#all.length;
  }

  add(owner: OutlineSymbol, text: string): void {
    if (!/\p{L}/u.test(text)) return;
    const label = oneLine(text.replace(/&\w+;/g, " "));
    this.#all.push(label);
    this.#give(owner, label);
  }

  /** An attribute's value or a string in an expression, which is a label only if its name or its script says so. */
  addIfVisible(owner: OutlineSymbol, text: string, attribute = ""): void {
    if (HAN.test(text) || LABEL_ATTRIBUTE.test(attribute)) this.add(owner, text);
  }

  describe(handlers: readonly OutlineSymbol[], since: number): void {
    if (this.#all.length - since > MAX_HANDLER_LABELS) return;
    for (const handler of handlers) for (const label of this.#all.slice(since)) this.#give(handler, label);
  }

  #give(symbol: OutlineSymbol, label: string): void {
    const given = this.#given.getOrInsertComputed(symbol, () => new Set());
    if (label && given.size < given.add(label).size) addText(symbol, "labels", label);
  }
}
