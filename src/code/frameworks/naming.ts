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
