/** Turns the other ways to say a word into the terms that a text would have. */

import type { Synonym } from "./lexicon.ts";
import { isHanTerm, splitIdentifier, stem, termsOfPhrase } from "./tokens.ts";
import { FIT } from "./weights.ts";

/** A text has a wording if it has all of its terms. */
export interface Wording {
  terms: string[];
  fit: number;
  /** As evidence: it says the word, it may also say another, it often stands in its place, or it is only near it. */
  sense: "same" | "ambiguous" | "related" | "loose";
}

/** Whether a text that has this wording may be said to have the word. */
export function saysWord({ sense }: Pick<Wording, "sense">): boolean {
  return sense === "same" || sense === "ambiguous";
}

/** The best fit of each distinct wording, in the order of `synonyms`. `ambiguous` is the sense of an ambiguous one. */
export function wordingsOf(synonyms: readonly Synonym[], ambiguous: Wording["sense"]): Wording[] {
  const wordings = new Map<string, Wording>();
  for (const synonym of synonyms) {
    for (const { terms, fit } of spellingsOf(synonym)) {
      const name = terms.join(" ");
      if (fit <= (wordings.get(name)?.fit ?? 0)) continue;
      const near = synonym.isRelated && fit === synonym.fit ? "related" : "loose";
      wordings.set(name, { terms, fit, sense: fit < FIT.same ? near : synonym.isAmbiguous ? ambiguous : "same" });
    }
  }
  return [...wordings.values()];
}

/** Several English words may be one whole name, two parts in a row of a longer name, or stand apart. */
function spellingsOf({ text, fit }: Synonym): Pick<Wording, "terms" | "fit">[] {
  const terms = [...new Set(termsOfPhrase(text))];
  if (terms.length === 0) return [];
  if (terms.length === 1 || terms.some(isHanTerm)) return [{ terms, fit }];
  return [
    { terms: [stem(splitIdentifier(text).join(""))], fit },
    { terms: [terms.join("")], fit },
    { terms, fit: fit * FIT.scattered },
  ];
}
