/** What must come before and after a word. Both patterns are sticky, and only look around. */
export interface Bounds {
  before: RegExp;
  after: RegExp;
}

/** Finds any form of a word, as `line.search(forms)`. Compiling a regex for it would take longer than the search. */
export class WordForms {
  /** Equal for two that find the same. */
  readonly key: string;
  readonly #forms: readonly string[];
  readonly #bounds: Bounds;
  readonly #ignoresCase: boolean;

  /** No form may be empty. */
  constructor(forms: readonly string[], bounds: Bounds, { ignoresCase = false } = {}) {
    this.key = `${forms.join("|")} ${bounds.after.source}`;
    this.#forms = ignoresCase ? forms.map((form) => form.toLowerCase()) : forms;
    this.#bounds = bounds;
    this.#ignoresCase = ignoresCase;
  }

  [Symbol.search](line: string): number {
    const text = this.#ignoresCase ? line.toLowerCase() : line;
    const { before, after } = this.#bounds;
    let first = Infinity;
    for (const form of this.#forms) {
      for (let at = text.indexOf(form); at >= 0 && at < first; at = text.indexOf(form, at + 1)) {
        before.lastIndex = at;
        after.lastIndex = at + form.length;
        if (before.test(text) && after.test(text)) first = at;
      }
    }
    return first === Infinity ? -1 : first;
  }
}
