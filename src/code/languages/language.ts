/** What the product knows of a language. Parsers and rules are imported on use, so a serving worker never loads them. */

import type { Outline } from "../outline.ts";
import type { SourceText } from "../parsing/source_text.ts";
import type { Resolver } from "../resolving/resolver.ts";
import type { Scoping } from "../resolving/scoping.ts";

export interface Language {
  name: string;
  /** Tested against a path relative to source/. */
  files: RegExp;
  /** Tells its files from others with the same extension. */
  recognises?(text: string): boolean;
  /** The files that mark the folder of a project, such as pom.xml. */
  projectFiles?: RegExp;
  /** Hand-written code calls its generated files, or some of them, so they are outlined too. */
  keepsGenerated?: boolean | ((path: string, text: string) => boolean);
  /** Languages of one family call each other. By default each is its own. */
  family?: string;
  outline(source: SourceText, path: string): Promise<Outline>;
  /** The templates that hold code of this language, and how to add that code's symbols to a template's outline. */
  views?: { files: RegExp; addCode(outline: Outline, source: SourceText): Promise<void> };
  /** Its rules for names. Without them, the core links none of its uses. */
  scoping?(resolver: Resolver): Promise<Scoping>;
}
