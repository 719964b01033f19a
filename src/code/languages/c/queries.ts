import wasm from "tree-sitter-cpp/tree-sitter-cpp.wasm" with { type: "bytes" };
import type { Queries } from "../queried/language.ts";

const NAMES = "(identifier) @name (field_identifier) @name (destructor_name) @name (operator_name) @name";
const NAME = "[(identifier) (destructor_name) (operator_name)] @name";
const FUNCTION = `(function_declarator declarator: [
  ${NAMES}
  (qualified_identifier scope: (_) @owner name: ${NAME})
  (qualified_identifier name: (qualified_identifier scope: (_) @owner name: ${NAME}))
])`;
/** A function that returns a pointer or a reference is declared inside those marks. */
const DECLARATOR = `[
  ${FUNCTION}
  (pointer_declarator declarator: ${FUNCTION})
  (pointer_declarator declarator: (pointer_declarator declarator: ${FUNCTION}))
  (reference_declarator ${FUNCTION})
]`;

const query = `
(class_specifier name: (type_identifier) @name body: (_)) @class
(struct_specifier name: (type_identifier) @name body: (_)) @class
(union_specifier name: (type_identifier) @name body: (_)) @class
(enum_specifier name: (type_identifier) @name body: (_)) @enum
(type_definition type: (struct_specifier !name body: (_)) declarator: (type_identifier) @name) @class
(type_definition type: (enum_specifier !name body: (_)) declarator: (type_identifier) @name) @enum
(function_definition declarator: ${DECLARATOR}) @function
(field_declaration declarator: ${DECLARATOR}) @prototype
(preproc_function_def name: (_) @name) @function
(preproc_def name: (_) @name value: (_)) @constant
(enumerator name: (_) @name) @constant
(field_declaration declarator: [
  (field_identifier) @name
  (pointer_declarator declarator: (field_identifier) @name)
  (array_declarator declarator: (field_identifier) @name)
]) @field

(call_expression function: [
  (identifier) @call
  (template_function name: (identifier) @call)
  (field_expression argument: (_) @receiver field: [(field_identifier) @call (template_method name: (_) @call)])
  (qualified_identifier scope: (_) @qualifier name: (identifier) @call)
  (qualified_identifier name: (qualified_identifier scope: (_) @qualifier name: (identifier) @call))
])

(comment) @comment
[(string_literal) (raw_string_literal)] @string
`;

export const queries: Queries = { wasm, query };
