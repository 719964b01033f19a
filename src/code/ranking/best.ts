export interface RankedSymbol {
  id: number;
  score: number;
}

/** Keeps the highest of many scores without sorting them all. Among equals, the first offered wins. */
export class Best {
  readonly #ids: Uint32Array;
  readonly #scores: Float64Array;

  constructor(count: number) {
    this.#ids = new Uint32Array(count);
    this.#scores = new Float64Array(count);
  }

  /** Takes a score above the last threshold, which starts at 0, and returns the new one. */
  offer(id: number, score: number): number {
    const [ids, scores] = [this.#ids, this.#scores];
    let at = scores.length - 1;
    for (; at > 0 && scores[at - 1]! < score; at--) {
      ids[at] = ids[at - 1]!;
      scores[at] = scores[at - 1]!;
    }
    ids[at] = id;
    scores[at] = score;
    return scores[scores.length - 1]!;
  }

  list(): RankedSymbol[] {
    const list: RankedSymbol[] = [];
    for (let at = 0; at < this.#ids.length && this.#scores[at]! > 0; at++) {
      list.push({ id: this.#ids[at]!, score: this.#scores[at]! });
    }
    return list;
  }
}

export function byScore(a: RankedSymbol, b: RankedSymbol): number {
  return b.score - a.score || a.id - b.id;
}
