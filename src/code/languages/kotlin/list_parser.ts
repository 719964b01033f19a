/** What all of the Kotlin parser shares: lists in braces and brackets, and a bound on their nesting. */

import type { SourceText } from "../../parsing/source_text.ts";
import type { Tokens } from "./tokens.ts";
import type { Code } from "./tree.ts";

type Context = "braces" | "brackets" | "delegate";

const MAX_NESTING = 150;

export class ListParser {
  protected readonly source: SourceText;
  protected readonly tokens: Tokens;
  /** In brackets a line break ends nothing. After `by`, a brace opens the class and no lambda. */
  protected context: Context = "braces";
  #depth = 0;

  constructor(source: SourceText, tokens: Tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  /** Reads items up to a closing brace, with the comments between them. */
  protected itemsInBraces(item: () => Code): Code[] {
    const { tokens } = this;
    return this.within("braces", () => {
      const items: Code[] = [];
      for (;;) {
        while (tokens.skip(";"));
        for (const comment of tokens.takeComments(tokens.next.start)) items.push(comment);
        if (tokens.isDone || tokens.skip("}")) return items;
        const before = tokens.position;
        items.push(this.nested(item));
        if (tokens.position === before) tokens.take();
      }
    });
  }

  /** Reads items between commas, from an opening bracket to its closing one. */
  protected itemsInBrackets<Item>(closing: string, item: () => Item): Item[] {
    const { tokens } = this;
    return this.within("brackets", () => {
      const items: Item[] = [];
      do {
        tokens.take();
        if (!tokens.at(closing)) items.push(item());
      } while (tokens.at(","));
      tokens.skip(closing);
      return items;
    });
  }

  protected within<Result>(context: Context, read: () => Result): Result {
    const outer = this.context;
    this.context = context;
    const result = read();
    this.context = outer;
    return result;
  }

  protected nested(read: () => Code): Code {
    if (this.#depth >= MAX_NESTING) return this.nothing();
    this.#depth++;
    const code = read();
    this.#depth--;
    return code;
  }

  protected nothing(): Code {
    const { end } = this.tokens;
    return { type: "literal", value: null, start: end, end };
  }

  protected get isOnNewLine(): boolean {
    return this.tokens.next.startsLine && this.context !== "brackets";
  }
}
