/** The frameworks, in groups that are loaded only for a KB that has one of their languages. */

import { JVM_LANGUAGES } from "../languages/java/language.ts";
import { SCRIPT_LANGUAGES } from "../languages/script/names.ts";
import { languagesOn, type Side } from "../resolving/sides.ts";
import type { Framework } from "./framework.ts";

export interface FrameworkGroup {
  languages: readonly string[];
  load(): Promise<readonly Framework[]>;
}

/** A stretch of the linking that concerns one side. After an edit on the other, its results are used again. */
export interface Pass {
  side: Side;
  /** It links the side's declarations before its frameworks, and its uses after them. */
  resolves?: true;
  groups: readonly FrameworkGroup[];
}

const VIEWS: FrameworkGroup = {
  languages: ["template"],
  load: async () => [(await import("./script/templates.ts")).renderedViews],
};

function sqlCalls(languages: readonly string[]): FrameworkGroup {
  return { languages: ["sql"], load: async () => [(await import("./data/sql_files.ts")).sqlFileCalls(languages)] };
}

function sqlStrings(side: Side): Pass {
  const languages = languagesOn(side);
  const load = async (): Promise<Framework[]> => [(await import("./data/sql_in_strings.ts")).sqlInStrings(languages)];
  return { side, groups: [{ languages, load }] };
}

/** Frameworks run in this order, and each may read the facts of those before it. */
export const PASSES: readonly Pass[] = [
  {
    side: "shared",
    groups: [
      { languages: ["settings"], load: async () => [(await import("./data/settings_files.ts")).settingsFiles] },
      { languages: ["sql"], load: async () => [(await import("./data/sql_schema.ts")).sqlSchema] },
    ],
  },
  {
    side: "server",
    resolves: true,
    groups: [
      {
        languages: [...JVM_LANGUAGES, "mybatis", "spring"],
        load: async () => (await import("./jvm/table.ts")).JVM_FRAMEWORKS,
      },
      { languages: ["go"], load: async () => (await import("./go/table.ts")).GO_FRAMEWORKS },
      { languages: ["python"], load: async () => (await import("./python/table.ts")).PYTHON_FRAMEWORKS },
      { languages: ["csharp"], load: async () => (await import("./dotnet/table.ts")).DOTNET_FRAMEWORKS },
      { languages: ["php"], load: async () => (await import("./php/table.ts")).PHP_FRAMEWORKS },
      VIEWS,
      sqlCalls([...languagesOn("server"), "mybatis", "spring"]),
    ],
  },
  {
    side: "script",
    resolves: true,
    groups: [
      { languages: ["template"], load: async () => [(await import("./php/settings.ts")).settingsInTemplates] },
      { languages: SCRIPT_LANGUAGES, load: async () => (await import("./script/table.ts")).SCRIPT_FRAMEWORKS },
      VIEWS,
      { languages: SCRIPT_LANGUAGES, load: async () => [(await import("./script/requests.ts")).scriptRequests] },
      { languages: ["template"], load: async () => [(await import("./php/http_clients.ts")).bladeUrls] },
      sqlCalls(SCRIPT_LANGUAGES),
    ],
  },
  // Last, since they read every language's entities
  sqlStrings("server"),
  sqlStrings("script"),
  {
    side: "shared",
    groups: [
      { languages: ["sql"], load: async () => [(await import("./data/sql_files.ts")).sqlFiles] },
      sqlCalls(["sql", "settings"]),
    ],
  },
];
