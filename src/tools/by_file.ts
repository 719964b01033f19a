import { printable } from "../text/printable.ts";

/** One text for each item. The first of each run of items in one file has the path above it. */
export function groupedByFile<Item extends { path: string }>(
  items: readonly Item[],
  row: (item: Item) => string,
): string[] {
  return items.map((item, index) => {
    const text = `  ${printable(row(item))}`;
    return item.path === items[index - 1]?.path ? text : `${printable(item.path)}\n${text}`;
  });
}
