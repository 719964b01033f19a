import { text } from "./parameters.ts";

export const keywords = text(
  "Words that the code or documents may use, in any language, separated by spaces or commas. " +
    "Guess 6 to 12: English class, method and table names, and synonyms.",
  "",
);

/** The arguments with the keywords appended to the question. */
export function withKeywords<Args extends { query_text: string; keywords?: string }>(args: Args): Args {
  return args.keywords?.trim() ? { ...args, query_text: `${args.query_text} ${args.keywords}` } : args;
}
