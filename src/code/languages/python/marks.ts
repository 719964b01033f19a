/** What a Python outline holds beyond the common form. */

import type { Import } from "../../outline.ts";

/** The annotation that carries the keywords of `class User(SQLModel, table=True)`. No declaration has this name. */
export const CLASS_KEYWORDS = "class keywords";

/** `from` may start with dots. */
export interface PythonImport extends Import {
  /** Only for an import inside a function or class. */
  line?: number;
}
