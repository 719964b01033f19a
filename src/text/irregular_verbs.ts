/** The forms that a stemmer cannot undo. Those that are also nouns, such as "left", are left out. */

const VERBS =
  `add added adding, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, choose chose chosen,
draw drew drawn, find found, forbid forbade forbidden, forget forgot forgotten, freeze froze frozen, get got gotten,
give gave given, hide hid hidden, hold held, keep kept, lend lent, lose lost, make made, pay paid, run ran, see seen,
sell sold, send sent, show shown, spend spent, take took taken, tell told, throw threw thrown, win won,
withdraw withdrew withdrawn, write wrote written`;

const PLAIN = new Map(
  VERBS.split(",").flatMap((verb) => {
    const [plain, ...past] = verb.trim().split(" ");
    return past.map((form) => [form, plain!] as const);
  }),
);

export function plainVerb(word: string): string {
  return PLAIN.get(word.toLowerCase()) ?? word;
}
