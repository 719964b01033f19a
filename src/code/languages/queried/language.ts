/** A language that one tree-sitter query describes: named symbols with their comments, and calls that are guessed. */

import type { Language } from "../language.ts";

/**
 * The query captures a declaration as `@class`, `@interface`, `@enum`, `@function`, `@field` or `@constant`, with its
 * `@name`, and with an `@owner` if it names its type. `@prototype` is a method without a body, and `@block` with an
 * `@owner` holds methods of that type. A call is `@call` on the name, with its `@receiver` or `@qualifier`.
 * `@comment`, `@attribute` and `@string` are what they say.
 */
export interface Queries {
  wasm: Uint8Array;
  query: string;
}

export function queriedLanguage(
  language: Omit<Language, "outliner" | "scoping">,
  load: () => Promise<Queries>,
): Language {
  return {
    ...language,
    outliner: async () => (await import("./outline.ts")).loadOutliner(await load()),
    scoping: async (resolver) =>
      new (await import("./scoping.ts")).NameGuessing(resolver, language.family ?? language.name),
  };
}
