/** Names and marks that the readers write into an outline, and that the rules for names look for. */

/** The languages whose code is script. */
export const SCRIPT_LANGUAGES = ["script", "vue", "template"] as const;

/** Modifiers of symbols. */
export const MARKS = {
  /** An entry of an object: a bare name does not reach it. */
  property: "property",
  /** A watcher has the name of what it watches, so no name reaches it. */
  watcher: "watcher",
  /** A file that neither imports nor exports: its declarations are global. */
  classic: "classic",
} as const;

/** The import that stands for the script of a component, where that is a file of its own. */
export const OWN_SCRIPT = "<script>";
/** The local variable of a component that maps each `ref` of its template to the tag. */
export const REFS = "$refs";

/** `Import.local` for a name that is passed on, and not seen in the file itself. */
export function exportedAs(name: string): string {
  return `export ${name}`;
}

/** `Import.local` for a name that every file of the project sees. */
export function globalAs(name: string): string {
  return `global ${name}`;
}

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
  return name.charAt(0).toUpperCase() + camelCase(name.slice(1));
}
