/** What stands in front of a list's item. */

export type MarkerKind = "bullet" | "decimal" | "lowerAlpha" | "upperAlpha" | "lowerRoman" | "upperRoman";

const ROMAN = Object.entries(
  { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 },
);
/** A larger number is written in digits. */
export const LARGEST_SPELT = 999;

function inRoman(number: number): string {
  const [letters, value] = ROMAN.find(([, value]) => value <= number) ?? [];
  return letters ? letters + inRoman(number - value!) : "";
}

function repeatedLetter(number: number): string {
  return String.fromCharCode(97 + (number - 1) % 26).repeat(Math.ceil(number / 26));
}

export function countedLetters(number: number): string {
  return number === 0 ? "" : countedLetters(Math.floor((number - 1) / 26)) + repeatedLetter(number)[0];
}

/** After z, Word goes on with aa, bb and cc, and a browser with aa, ab and ac. */
export function markerOf(kind: MarkerKind, number: number, inLetters = repeatedLetter): string {
  if (kind === "bullet") return "-";
  if (kind === "decimal" || number < 1 || number > LARGEST_SPELT) return `${number}.`;
  const lower = kind.endsWith("Roman") ? inRoman(number) : inLetters(number);
  return `${kind.startsWith("upper") ? lower.toUpperCase() : lower}.`;
}
