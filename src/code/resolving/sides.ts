/** The two halves of a program, which mostly meet only in the join of their facts. An edit relinks one of them. */

import { LANGUAGES } from "../languages/table.ts";

/** "script" is JavaScript, TypeScript and pages, wherever they run. Both sides read the "shared" files. */
export type Side = "server" | "script" | "shared";

const SHARED = ["settings", "sql", "text"];

const SIDES: ReadonlyMap<string, Side> = new Map(LANGUAGES.map(({ name, family = name }) => [
  name,
  family === "script" || name === "prisma" ? "script" : SHARED.includes(name) ? "shared" : "server",
]));

export function sideOf(language: string): Side {
  return SIDES.get(language) ?? "shared";
}

/** The languages of a side whose uses are resolved. */
export function languagesOn(side: Side): string[] {
  return LANGUAGES.filter(({ name, scoping }) => scoping && sideOf(name) === side).map(({ name }) => name);
}

/** Languages of one family call each other. */
export function familyOf(language: string): string {
  return LANGUAGES.find(({ name }) => name === language)?.family ?? language;
}

/** A language and those that it can call. */
export function languagesOfFamily(language: string): string[] {
  const own = familyOf(language);
  return LANGUAGES.filter(({ name, family = name }) => family === own).map(({ name }) => name);
}
