import type { openKb } from "../../tests/support/kb.ts";
import type { Labels } from "./labels.ts";

export interface Trial {
  system: string;
  labels: Labels;
  /** The folder that has a clone of each system, named as on GitHub, if one was given. */
  clones?: string;
  call: Awaited<ReturnType<typeof openKb>>["call"];
  tally: Tally;
}

export type Measure = (trial: Trial) => Promise<void>;

const ALL = "all";

/** Counts right answers by measure, for each group and for all. */
export class Tally {
  readonly misses: string[] = [];
  readonly #counts = new Map<string, Map<string, { right: number; total: number }>>();

  /** `miss` describes the answer if it is wrong. */
  count(measure: string, group: string, isRight: boolean, miss: string): void {
    const groups = this.#counts.getOrInsertComputed(measure, () => new Map());
    for (const name of [group, ALL]) {
      const count = groups.getOrInsert(name, { right: 0, total: 0 });
      count.right += Number(isRight);
      count.total++;
    }
    if (!isRight) this.misses.push(`- ${measure}: ${miss}`);
  }

  /** Counts each of `items` as right if `within` has it. */
  countEach(measure: string, group: string, items: Iterable<string>, within: Iterable<string>, about: string): void {
    const known = new Set(within);
    for (const item of new Set(items)) this.count(measure, group, known.has(item), `${about}: ${item}`);
  }

  rows(): string[][] {
    return [...this.#counts].flatMap(([measure, groups]) =>
      [...groups].sort(([a], [b]) => Number(a === ALL) - Number(b === ALL) || a.localeCompare(b))
        .map(([group, { right, total }]) => [measure, group, (right / total).toFixed(2), `${right} of ${total}`])
    );
  }
}
