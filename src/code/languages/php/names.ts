/** PHP settles a class's full name within its file, so outlines hold full names, with dots. */

import type { Import, WrittenType } from "../../outline.ts";

/** The name of a call whose method is known only at run time, as in `$this->dao->$name()`. */
export const DYNAMIC_METHOD = "$";

const KEYWORD =
  /^(int|integer|float|double|string|bool|boolean|true|false|null|void|never|mixed|object|array|iterable|callable|resource|list|scalar|numeric)$/i;
const TYPE_NAME = /\$this\b|[\p{L}_\\][\p{L}\p{N}_\\-]*/gu;
/** The type of a library's query or result says less than the code that builds it, which shows the model. */
const QUERY_CLASS =
  /^(Illuminate|think|Hyperf)\..*(Builder|Query|Collection|Model|Paginator|Relation|(Has|Belongs|Morph)\w+)$/i;

/** The namespace and the imports that hold at one place in a file. */
export class Names {
  readonly namespace: string;
  /** Those that `@template` has declared so far. */
  readonly typeVariables: Set<string> = new Set();
  readonly #classes = new Map<string, string>();

  constructor(namespace = "") {
    this.namespace = dotted(namespace);
  }

  /** Notes `use name as alias`. */
  addImport(name: string, alias: string | undefined, isClass: boolean): Import {
    const full = dotted(name);
    const dot = full.lastIndexOf(".");
    const local = alias || full.slice(dot + 1);
    if (isClass) this.#classes.set(local.toLowerCase(), full);
    return { local, from: full.slice(0, Math.max(0, dot)), name: full.slice(dot + 1) };
  }

  ofClass(written: string): string {
    if (/^(self|static|\$this)$/i.test(written)) return "this";
    if (written.startsWith("\\")) return dotted(written);
    const [first, ...rest] = written.split("\\");
    const imported = this.#classes.get(first!.toLowerCase());
    return (imported ? [imported, ...rest] : [this.namespace, first, ...rest]).filter(Boolean).join(".");
  }

  /** A declared or documented type, or undefined if it names no class that tells more than the code does. */
  ofType(written: string | undefined): WrittenType | undefined {
    if (!written || /[{(]/.test(written)) return undefined;
    let isTelling = false;
    const type = written.replace(TYPE_NAME, (name) => {
      if (name === "class-string") return "Class";
      if (KEYWORD.test(name) || name.includes("-")) return name.replace(/^.*-/, "");
      const full = this.typeVariables.has(name) ? name : this.ofClass(name);
      isTelling ||= !QUERY_CLASS.test(full);
      return full;
    });
    return isTelling ? type.replaceAll("&", "|").replace(/^\?|\|null\b|\bnull\|/g, "") : undefined;
  }
}

export function dotted(name: string): string {
  return name.replace(/^\\+/, "").replace(/\\+/g, ".");
}
