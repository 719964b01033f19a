import type { FileKind } from "../../source/file_kind.ts";
import type { FileOutline } from "../outline.ts";
import { SourceText } from "../parsing/source_text.ts";
import { c, cpp } from "./c/language.ts";
import { csharp } from "./csharp/language.ts";
import { go } from "./go/language.ts";
import { java } from "./java/language.ts";
import { kotlin } from "./kotlin/language.ts";
import type { Language, Outliner } from "./language.ts";
import { mybatis } from "./mybatis/language.ts";
import { php } from "./php/language.ts";
import { python } from "./python/language.ts";
import { prisma } from "./prisma/language.ts";
import { rust } from "./rust/language.ts";
import { script } from "./script/language.ts";
import { settings } from "./settings/language.ts";
import { spring } from "./spring/language.ts";
import { sql } from "./sql/language.ts";
import { template } from "./template/language.ts";
import { text } from "./text/language.ts";
import { vue } from "./vue/language.ts";

/** The first that fits a file outlines it. */
export const LANGUAGES: readonly Language[] = [
  java,
  kotlin,
  csharp,
  go,
  php,
  rust,
  c,
  cpp,
  python,
  script,
  vue,
  template,
  prisma,
  mybatis,
  spring,
  sql,
  settings,
  text,
];

export function isProjectFile(path: string): boolean {
  return LANGUAGES.some(({ projectFiles }) => projectFiles?.test(path));
}

/** Whether the code index may read a file. `path` is relative to source/. */
export function isOutlined(path: string): boolean {
  return LANGUAGES.some(({ files }) => files.test(path)) || isProjectFile(path);
}

/** By language and extension. `import()` takes a turn of the event loop, even for a module that is loaded. */
const outliners = new Map<string, Promise<Outliner>>();

/** Loads the parser that a file needs. Gives undefined for a file that has no outline. */
export async function outlinerFor(
  path: string,
  text: string,
  kind: FileKind,
): Promise<(() => FileOutline) | undefined> {
  const language = LANGUAGES.find(({ files, recognises }) => files.test(path) && (recognises?.(text) ?? true));
  const keeps = language?.keepsGenerated;
  if (kind === "vendored") return undefined;
  if (kind === "generated" && !(typeof keeps === "function" ? keeps(path, text) : keeps)) return undefined;
  if (!language) {
    return isProjectFile(path)
      ? () => ({ path, language: "", kind, namespace: "", imports: [], symbols: [] })
      : undefined;
  }
  const views = language === template && LANGUAGES.find(({ views }) => views?.files.test(path))?.views;
  const outliner = await outliners.getOrInsertComputed(
    language.name + path.slice(path.lastIndexOf(".")),
    () => language.outliner(path),
  );
  const viewReader = views ? await views.reader() : undefined;
  return () => {
    const source = new SourceText(text);
    const outline = outliner(source, path);
    viewReader?.(outline, source);
    return { path, language: language.name, kind, ...outline };
  };
}
