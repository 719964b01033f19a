/** The labels of one system, as the files of eval/systems hold them. Paths are relative to source/. */

export interface SymbolLabel {
  language: string;
  target: string;
  path: string;
  line: number;
  files: string[];
}

export interface QuestionLabel {
  zh: string;
  en: string;
  /** Guessed without sight of the code. */
  keywords: string;
}

export interface Labels {
  source: { github: string; commit: string; into: string };
  questions?: (QuestionLabel & { files: string[]; symbols: string[] })[];
  /** Questions about features that the system lacks. */
  absent?: QuestionLabel[];
  /** `files` has every file outside tests with a direct caller. */
  callers?: SymbolLabel[];
  /** `files` has every back-end file that reaches the target within four calls. */
  impact?: SymbolLabel[];
  routes?: { language: string; method: string; url: string; pattern: string; path: string; symbol: string }[];
  pages?: { language: string; method: string; url: string; files: string[] }[];
  tables?: { target: string; writers: string[]; readers: string[] }[];
  settings?: { target: string; files: string[] }[];
  senders?: { target: string; files: string[]; listeners: string[] }[];
  /** Commits before `source.commit`, each with the back end's entry points that reach it within six calls. */
  commits?: { commit: string; entries: { kind: string; path: string; symbol: string }[] }[];
  frames?: { text: string; path: string; symbol: string }[];
}
