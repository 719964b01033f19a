/** PHP's variables: declared by their first assignment, alive to the end of the function, and typed by `@var`. */

import type { Value } from "../../outline.ts";
import { oneOf, type Recorder } from "../../parsing/recorder.ts";
import { type Tag, typedName } from "./docblock.ts";
import type { Names } from "./names.ts";

interface FunctionState {
  /** By variable: the branch that first assigned it. */
  firstBranches: Map<string, Branch>;
  /** By variable, or "" for any: the type that a docblock gives its next value. */
  documented: Map<string, string>;
  branch: Branch;
}

interface Branch {
  isOpen: boolean;
}

export class Variables {
  readonly #recorder: Recorder;
  readonly #names: () => Names;
  #state: FunctionState = newState();

  constructor(recorder: Recorder, names: () => Names) {
    this.#recorder = recorder;
    this.#names = names;
  }

  inFunction<Result>(read: () => Result): Result {
    const outer = this.#state;
    this.#state = newState();
    const result = read();
    this.#state = outer;
    return result;
  }

  inBranch(read: () => void): void {
    const state = this.#state;
    const outer = state.branch;
    state.branch = { isOpen: true };
    this.#recorder.branch(read);
    state.branch.isOpen = false;
    state.branch = outer;
  }

  valueOf(name: string): Value {
    return name === "this" ? this.#recorder.self : this.#recorder.lookUp(name) ?? null;
  }

  /** `@var` may stand before the assignment or after it. */
  document(tags: readonly Tag[]): void {
    for (const { name = "", type: written } of tags.filter((tag) => tag.name === "var").map(typedName)) {
      const type = this.#names().ofType(written);
      if (!type) continue;
      this.#state.documented.set(name, type);
      if (name && name !== "this") this.#recorder.local(name, { cast: this.valueOf(name), type });
    }
  }

  /** A docblock speaks of the one statement after it. */
  endStatement(): void {
    this.#state.documented.clear();
  }

  assign(name: string, given: Value): void {
    const [recorder, state] = [this.#recorder, this.#state];
    const first = state.firstBranches.get(name);
    if (state.documented.has(name) || state.documented.has("")) return this.declare(name, given);
    // The other arm of an `if` has assigned it too.
    if (first && !first.isOpen) return this.declare(name, oneOf([given, this.valueOf(name)]));
    if (!recorder.assign(name, given)) this.declare(name, given);
  }

  /** Gives a variable a value that owes nothing to its earlier one. */
  declare(name: string, value: Value): void {
    const { documented, firstBranches, branch } = this.#state;
    const type = documented.get(name) ?? documented.get("");
    documented.delete(name);
    documented.delete("");
    firstBranches.set(name, branch);
    this.#recorder.local(name, type ? { cast: value, type } : value);
  }
}

function newState(): FunctionState {
  return { firstBranches: new Map(), documented: new Map(), branch: { isOpen: true } };
}
