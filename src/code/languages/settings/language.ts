import type { Language } from "../language.ts";

/** JSON is mostly data, so only these are read. */
const SETTINGS_JSON =
  /(^|\/)((package|composer|pages|app|manifest)|[^/]*(config|settings)[^/]*|(conf|config(uration)?s?|etc|i18n|locales?|langs?|translations)\/([^/]+\/)?[^/]+)\.json[c5]?$/i;

/** Settings, translation and project files: keys with values. */
export const settings: Language = {
  name: "settings",
  files: new RegExp(
    String.raw`\.(ya?ml|properties|toml|ini|cfg|po|resx)$|(^|/)(web|app)[^/]*\.config$|${SETTINGS_JSON.source}`,
    "i",
  ),
  outliner: async (path) => (await import("./outline.ts")).loadOutliner(path),
};
