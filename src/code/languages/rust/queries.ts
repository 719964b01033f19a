import wasm from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "bytes" };
import type { Queries } from "../queried/language.ts";

const query = `
(struct_item name: (_) @name) @class
(union_item name: (_) @name) @class
(enum_item name: (_) @name) @enum
(trait_item name: (_) @name) @interface
(type_item name: (_) @name) @interface
(impl_item type: (_) @owner) @block
(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @prototype
(macro_definition name: (_) @name) @function
(field_declaration name: (_) @name) @field
(enum_variant name: (_) @name) @constant
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @constant

(call_expression function: [
  (identifier) @call
  (field_expression value: (_) @receiver field: (field_identifier) @call)
  (scoped_identifier path: (_) @qualifier name: (identifier) @call)
])
(generic_function function: [
  (identifier) @call
  (field_expression value: (_) @receiver field: (field_identifier) @call)
  (scoped_identifier path: (_) @qualifier name: (identifier) @call)
])
(macro_invocation macro: (identifier) @call)

[(line_comment) (block_comment)] @comment
(attribute_item) @attribute
[(string_literal) (raw_string_literal)] @string
`;

export const queries: Queries = { wasm, query };
