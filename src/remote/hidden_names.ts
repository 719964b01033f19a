/** Finds out which names in another server's reply are those of things in excluded files. */

const REMEMBERED_NAMES = 10_000;
const REMEMBER_MS = 60_000;
/** For one reply. A name past this counts as hidden. */
const MOST_LOOKUPS = 300;
const PARALLEL_LOOKUPS = 8;

const WORD = /[\p{L}\p{N}_$@{}/][\p{L}\p{N}_$@{}/.:#-]*/gu;
/** In a sentence, only such a word can be told from an ordinary one. */
const LIKE_CODE = /[a-z\d][A-Z]|\w[_.:#/]\w|^\/./;

/** The files that define a name, as the other server knows it. Undefined if it cannot say. */
export type Locate = (name: string) => Promise<string[] | undefined>;

/** The names that a text may be, or mention. */
export function namesIn(text: string): string[] {
  const words = (text.match(WORD) ?? []).map((word) => word.replace(/[.:]$/, ""));
  const isName = (word: string, at: number): boolean =>
    /[a-z]/i.test(word) && (words.length === 1 || LIKE_CODE.test(word) || (at > 0 && /^[A-Z][a-z]/.test(word)));
  return words.filter(isName);
}

export class HiddenNames {
  readonly #hides: (path: string) => boolean;
  readonly #verdicts = new Map<string, boolean>();
  #forgetAt = 0;

  constructor(hides: (path: string) => boolean) {
    this.#hides = hides;
  }

  /** A name is hidden if every file that defines it is, or if that cannot be found out. */
  async among(names: Iterable<string>, locate: Locate): Promise<Set<string>> {
    if (Date.now() > this.#forgetAt || this.#verdicts.size > REMEMBERED_NAMES) {
      this.#verdicts.clear();
      this.#forgetAt = Date.now() + REMEMBER_MS;
    }
    const verdicts = new Map([...names].map((name) => [name, this.#verdicts.get(name)]));
    const unknown = [...verdicts.keys()].filter((name) => verdicts.get(name) === undefined);
    const queue = unknown.slice(0, MOST_LOOKUPS).values();
    await Promise.all(Array.from({ length: PARALLEL_LOOKUPS }, async () => {
      for (const name of queue) {
        const paths = await locate(name);
        if (!paths) continue;
        const isHidden = paths.length > 0 && paths.every(this.#hides);
        verdicts.set(name, isHidden);
        this.#verdicts.set(name, isHidden);
      }
    }));
    return new Set([...verdicts.keys()].filter((name) => verdicts.get(name) !== false));
  }
}
