/** Gives each Han character one form, so that Traditional, Simplified and look-alike characters match each other. */

import traditionalToSimplified from "opencc-js/dict/TSCharacters";

/** Radicals that PDF fonts give in place of characters, and that NFKC leaves alone. */
const RADICALS =
  "⺠民 ⻁虎 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻑长 ⻒长 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 " +
  "⻫齐 ⻬齐 ⻭齿 ⻮齿 ⻯龙 ⻰龙 ⻱龟 ⻲龟 ⻳龟 ⺁厂 ⺇几 ⺌小 ⺜日 ⺝月 ⺞歹 ⺫目 ⺮竹 ⺼肉 ⻊足 ⻗雨";
/** Spellings that the table of Traditional characters leaves apart. */
const SPELLINGS = "帐账 帳账 裡里 戸户 爲为";
const [FIRST, LAST] = [0x2e80, 0x9fff];

/** By code, from `FIRST`. 0 for a character that is standard already. */
let standardForms: Uint16Array | undefined;

function readStandardForms(): Uint16Array {
  const forms = new Uint16Array(LAST - FIRST + 1);
  const variants: number[] = [];
  const add = (variant: number, standard: number): void => {
    if (variant < FIRST || variant > LAST || standard < FIRST || standard > LAST) return;
    forms[variant - FIRST] = standard;
    variants.push(variant - FIRST);
  };
  // An entry is a character, a space, and its Simplified forms, the usual one first.
  for (const entry of traditionalToSimplified.split("|")) add(entry.charCodeAt(0), entry.charCodeAt(2));
  for (const pair of `${RADICALS} ${SPELLINGS}`.split(" ")) add(pair.charCodeAt(0), pair.charCodeAt(1));
  // A Simplified form may itself be a spelling of another.
  for (const at of new Uint16Array(variants).sort()) forms[at] = forms[forms[at]! - FIRST] || forms[at]!;
  return forms;
}

export function standardCharacter(code: number): number {
  return code < FIRST || code > LAST ? code : (standardForms ??= readStandardForms())[code - FIRST] || code;
}

/** The text as it is searched: full-width forms folded, and Han characters in their Simplified form. */
export function foldText(text: string): string {
  const normal = text.normalize("NFKC");
  let [folded, done] = ["", 0];
  for (let at = 0; at < normal.length; at++) {
    const code = normal.charCodeAt(at);
    if (standardCharacter(code) === code) continue;
    folded += normal.slice(done, at) + String.fromCharCode(standardCharacter(code));
    done = at + 1;
  }
  return folded + normal.slice(done);
}
