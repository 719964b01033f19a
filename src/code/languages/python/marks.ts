/** What a Python outline holds beyond the common form. */

/** The annotation that carries the keywords of `class User(SQLModel, table=True)`. No declaration has this name. */
export const CLASS_KEYWORDS = "class keywords";
