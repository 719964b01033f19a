/** The spellings that frameworks derive from the names of classes and methods. */

/** "OrderItem" and "orderItem" become "order_item". */
export function snakeCase(name: string, separator = "_"): string {
  return name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, separator).toLowerCase();
}

/** "order_item" and "order-item" become "OrderItem". */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_])(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function lowerFirst(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

const IRREGULAR_PLURALS = new Map([["person", "people"], ["child", "children"], ["man", "men"], ["woman", "women"]]);
const UNCOUNTABLE =
  /^(data|metadata|media|news|series|information|equipment|feedback|staff|money|traffic|audio|software)$/;

/** Of a name in snake case: its last word is made plural. */
export function plural(name: string): string {
  const word = name.slice(name.lastIndexOf("_") + 1);
  if (UNCOUNTABLE.test(word) || /[^sui]s$/.test(word)) return name;
  const regular = word.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=[la])f$/, "ve").replace(/(?<=s|x|z|ch|sh)$/, "e");
  return name.slice(0, -word.length) + (IRREGULAR_PLURALS.get(word) ?? `${regular}s`);
}

export function singular(name: string): string {
  return name.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh|status|bus|bonus|campus|alias)es$|(?<![su])s$/, "");
}

/** A setting's or translation's key below a section, which may be the top. */
export function keyBelow(section: string, name: string, separator = "."): string {
  return section && name ? section + separator + name : section || name;
}
