/** Keeps one search through values from running in a circle, or for too long. */
export class CycleGuard {
  readonly #open = new Set<string>();
  readonly #maxVisits: number;
  #visits = 0;

  constructor(maxVisits: number) {
    this.#maxVisits = maxVisits;
  }

  /** Starts another search, with a new budget. */
  reset(): void {
    this.#visits = 0;
  }

  /** What `find` gives, or nothing if the search is already inside `place` or has used up its visits. */
  visit<Item>(place: string, find: () => Item[]): Item[] {
    if (this.#open.has(place) || ++this.#visits > this.#maxVisits) return [];
    this.#open.add(place);
    try {
      return find();
    } finally {
      this.#open.delete(place);
    }
  }
}
