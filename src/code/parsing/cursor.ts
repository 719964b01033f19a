/**
 * Walks a tree by calling tree-sitter's WebAssembly directly. The library's own cursor copies its state in and out of
 * the runtime's transfer buffer around every call, which costs more than the call. This one leaves it there, so
 * nothing else may use tree-sitter between `open` and `close`.
 */

import type { Tree } from "web-tree-sitter";

const EXPORTS = {
  root: "_ts_tree_root_node_wasm",
  open: "_ts_tree_cursor_new_wasm",
  close: "_ts_tree_cursor_delete_wasm",
  gotoFirstChild: "_ts_tree_cursor_goto_first_child_wasm",
  gotoNextSibling: "_ts_tree_cursor_goto_next_sibling_wasm",
  gotoParent: "_ts_tree_cursor_goto_parent_wasm",
  typeId: "_ts_tree_cursor_current_node_type_id_wasm",
  fieldId: "_ts_tree_cursor_current_field_id_wasm",
  start: "_ts_tree_cursor_start_index_wasm",
  end: "_ts_tree_cursor_end_index_wasm",
};

/** Each takes the tree's address. A move gives 1 if it was made, and else 0. */
export type Cursor = Record<keyof typeof EXPORTS, (tree: number) => number>;

/** `runtime` is the object that `Parser.init` was given, which it fills with the exports. */
export function cursorOf(runtime: Record<string, unknown>): Cursor {
  return Object.fromEntries(Object.entries(EXPORTS).map(([name, exported]) => [name, runtime[exported]])) as Cursor;
}

export function addressOf(tree: Tree): number {
  return (tree as unknown as [number])[0];
}
