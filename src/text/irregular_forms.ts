/** The forms of English words that a stemmer cannot undo: irregular verbs and plurals, and British spellings. */

/** The plain form comes first. Verb forms that are also nouns, such as "left", are left out. */
const FORMS = `add added adding, begin began begun, break broke broken, bring brought, build built, buy bought,
catch caught, choose chose chosen, draw drew drawn, find found, forbid forbade forbidden, forget forgot forgotten,
freeze froze frozen, get got gotten, give gave given, go goes going went gone, hide hid hidden, hold held, keep kept,
lend lent, lose lost, make made, pay paid, run ran, see seen, sell sold, send sent, show shown, spend spent,
take took taken, tell told, throw threw thrown, undo undid undone, win won, withdraw withdrew withdrawn,
write wrote written, alias aliases, analysis analyses, bonus bonuses, campus campuses, child children,
index indices, status statuses, virus viruses`;

const PLAIN = new Map(
  FORMS.split(",").flatMap((forms) => {
    const [plain, ...others] = forms.trim().split(" ");
    return others.map((form) => [form, plain!] as const);
  }),
);

const AMERICAN: readonly [RegExp, string][] = [
  [/(?<=\w{3}[iy])s(?=(?:e[drs]?|ing|ations?)$)/, "z"],
  [/(?<=\w{3})our/, "or"],
  [/tre(?=s?$)/, "ter"],
  [/ence(?=s?$)/, "ense"],
  [/l(?=ments?$)/, "ll"],
];

/** The word in its plain or American form, if `isListed` knows that. `word` is in lower case. */
export function regularForm(word: string, isListed: (word: string) => boolean): string {
  const plain = PLAIN.get(word);
  if (plain) return plain;
  return AMERICAN.map(([british, american]) => word.replace(british, american))
    .find((spelling) => spelling !== word && isListed(spelling)) ?? word;
}
