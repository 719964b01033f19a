/** Numbers the names that code uses. The numbers of an unchanged file serve the next link too. */

import { withRoom } from "../../base/with_room.ts";
import type { FileOutline, Use } from "../outline.ts";

export const FORMS = [
  "call",
  "read",
  "annotation",
  "new",
  "write",
  "type",
  "reference",
  "render",
] as const satisfies readonly Use["form"][];

const [MATCHES, DIFFERS] = [1, 2];

/** A use's name; for a type, without its package and arguments. */
export function simpleName({ form, name }: Use): string {
  if (form !== "new" && form !== "type") return name;
  const end = name.search(/[<[]/);
  const bare = end < 0 ? name : name.slice(0, end);
  return bare.slice(bare.lastIndexOf(".") + 1);
}

export class UseNames {
  readonly #names: string[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #byOutline = new WeakMap<FileOutline, number[]>();
  /** By pattern, then by the number of a name: 0 until it has been tested. */
  readonly #verdicts = new Map<string, Uint8Array>();

  get count(): number {
    return this.#names.length;
  }

  /** Tells by a name's number whether it matches. */
  matcher(pattern: RegExp): (number: number) => boolean {
    const verdicts = withRoom(this.#verdicts.get(`${pattern}`) ?? new Uint8Array(), this.count);
    this.#verdicts.set(`${pattern}`, verdicts);
    return (number) => (verdicts[number] ||= pattern.test(this.#names[number]!) ? MATCHES : DIFFERS) === MATCHES;
  }

  numberOf(name: string): number | undefined {
    return this.#numbers.get(name);
  }

  /**
   * For each symbol of a file: how many uses it has, and then the key of each. A key is the number of the name times
   * that of all forms, plus the number of the form.
   */
  keysIn(outline: FileOutline): readonly number[] {
    return this.#byOutline.getOrInsertComputed(outline, () => {
      const keys: number[] = [];
      for (const { uses, language } of outline.symbols) {
        // A template has its own record of the helpers that the server's code calls.
        if (!uses || language) keys.push(0);
        else {
          keys.push(uses.length);
          for (const use of uses) keys.push(this.#add(simpleName(use)) * FORMS.length + FORMS.indexOf(use.form));
        }
      }
      return keys.slice();
    });
  }

  #add(name: string): number {
    let number = this.#numbers.get(name);
    if (number === undefined) this.#numbers.set(name, number = this.#names.push(name) - 1);
    return number;
  }
}
