const HAN = /[\u3400-\u9fff\uf900-\ufaff]/;
const NOT_HAN = /[^\u3400-\u9fff\uf900-\ufaff]+/g;

/** One token per Han character, and one per four other characters. `moreChars` count as others, like a line's end. */
export function estimateTokens(text: string, moreChars = 0): number {
  // A loop over character codes is several times slower on the joined and sliced strings that replies are made of.
  const han = HAN.test(text) ? text.replace(NOT_HAN, "").length : 0;
  return han + Math.ceil((text.length + moreChars - han) / 4);
}

/** The longest start of `text` that costs at most `maxTokens`. */
export function clipToTokens(text: string, maxTokens: number): string {
  if (text.length <= maxTokens || estimateTokens(text) <= maxTokens) return text;
  let [fits, overflows] = [0, Math.min(text.length, Math.max(0, maxTokens) * 4 + 1)];
  while (overflows - fits > 1) {
    const middle = (fits + overflows) >> 1;
    if (estimateTokens(text.slice(0, middle)) <= maxTokens) fits = middle;
    else overflows = middle;
  }
  return text.slice(0, fits).replace(/[\ud800-\udbff]$/, "");
}

/** Collects whole lines of a reply while they fit, keeping room for a closing note. */
export class TextBudget {
  readonly #lines: string[] = [];
  #left: number;

  constructor(maxTokens: number, noteTokens = 40) {
    this.#left = maxTokens - noteTokens;
  }

  get left(): number {
    return this.#left;
  }

  /** Adds an item if all of it fits. */
  tryAdd(item: string): boolean {
    const cost = estimateTokens(item, 1);
    if (cost > this.#left) return false;
    this.#left -= cost;
    this.#lines.push(item);
    return true;
  }

  /** Adds items in order until one does not fit, and returns how many did. */
  addWhileFits(items: Iterable<string>): number {
    let added = 0;
    for (const item of items) {
      if (!this.tryAdd(item)) break;
      added++;
    }
    return added;
  }

  /** The text so far, closed by a note on what was left out and how to get it. */
  finish(note = ""): string {
    return (note ? [...this.#lines, note] : this.#lines).join("\n");
  }
}
