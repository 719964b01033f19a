import { text } from "./parameters.ts";

export const keywords = text(
  "Words that the code or documents may use, in any language, separated by spaces or commas. " +
    "Guess 6 to 12: English class, method and table names, and synonyms.",
  "",
);
