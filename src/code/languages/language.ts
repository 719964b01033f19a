/** What the product knows of a language. Parsers and rules are imported on use, so a serving worker never loads them. */

import type { Outline } from "../outline.ts";
import type { SourceText } from "../parsing/source_text.ts";
import type { Resolver } from "../resolving/resolver.ts";
import type { Scoping } from "../resolving/scoping.ts";

/** Synchronous, so that a time limit can interrupt it. `path` is relative to source/. */
export type Outliner = (source: SourceText, path: string) => Outline;

/** Adds the symbols of a template's server code to its outline. */
export type ViewReader = (outline: Outline, source: SourceText) => void;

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
  /** Loads the code and the grammar that files with this extension need. */
  outliner(path: string): Promise<Outliner>;
  /** The templates that hold code of this language. */
  views?: { files: RegExp; reader(): Promise<ViewReader> };
  /** Its rules for names. Without them, the resolver links none of its uses. */
  scoping?(resolver: Resolver): Promise<Scoping>;
}
