/** Struct tags. A field carries its tag as one annotation, with an element for each key. */

import type { OutlineSymbol } from "../../outline.ts";

/** No declaration can have this name. */
export const TAG = "struct tag";

export function parseTag(text: string): [key: string, value: string][] {
  return [...text.matchAll(/(?<![^\s"])([\w.-]+):\s?"((?:[^"\\]|\\.)*)"/g)].map(([, key, value]) => [key!, value!]);
}

/** The value of the first of `keys` that a field's tag has. */
export function tagOf({ uses }: OutlineSymbol, ...keys: string[]): string | undefined {
  const elements = uses?.find(({ name }) => name === TAG)?.named ?? [];
  for (const key of keys) {
    const value = elements.find(([name]) => name === key)?.[1];
    if (typeof value === "string") return value;
  }
}

/** One of the settings in a tag such as `gorm:"column:state;comment:状态"`. A flag has the empty value. */
export function gormSetting(field: OutlineSymbol, name: string): string | undefined {
  for (const setting of tagOf(field, "gorm")?.split(";") ?? []) {
    const [key, ...value] = setting.split(":");
    if (key!.trim().toLowerCase() === name) return value.join(":").trim();
  }
}

/** What a tag says of its field for people. */
export function tagDescription(field: OutlineSymbol): string | undefined {
  return (gormSetting(field, "comment") ??
    tagOf(field, "description", "dc", "des", "summary", "sm", "comment", "label"))
    ?.replace(/^'|'$/g, "");
}
