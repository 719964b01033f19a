/** Gives each Han character one form, so that Traditional, Simplified and look-alike characters match each other. */

import traditionalToSimplified from "opencc-js/dict/TSCharacters";

/** Radicals that PDF fonts give in place of characters, and that NFKC leaves alone. */
const RADICALS =
  "⺠民 ⻁虎 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻑长 ⻒长 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 " +
  "⻫齐 ⻬齐 ⻭齿 ⻮齿 ⻯龙 ⻰龙 ⻱龟 ⻲龟 ⻳龟 ⺁厂 ⺇几 ⺌小 ⺜日 ⺝月 ⺞歹 ⺫目 ⺮竹 ⺼肉 ⻊足 ⻗雨";
/** Spellings that the table of Traditional characters leaves apart. */
const SPELLINGS = "帐账 帳账 裡里 戸户 爲为";
const [FIRST, LAST] = [0x2e80, 0x9fff];

const STANDARD = new Uint16Array(LAST - FIRST + 1);
for (
  const [, variant, standard] of `${traditionalToSimplified}|`.matchAll(/(?:^|\|)([\u3400-\u9fff]) ([\u3400-\u9fff])/g)
) {
  STANDARD[variant!.charCodeAt(0) - FIRST] = standard!.charCodeAt(0);
}
for (const pair of `${RADICALS} ${SPELLINGS}`.split(" ")) STANDARD[pair.charCodeAt(0) - FIRST] = pair.charCodeAt(1);
STANDARD.forEach((standard, at) => STANDARD[at] = standard && (STANDARD[standard - FIRST] || standard));

export function standardCharacter(code: number): number {
  return code < FIRST || code > LAST ? code : STANDARD[code - FIRST] || code;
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
