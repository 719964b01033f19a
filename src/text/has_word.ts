/** Whether `word` stands in `text` other than as part of a longer name. */
export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
    // `indexOf` finds an empty word at the end again and again.
    if (at === text.length) break;
  }
  return false;
}
