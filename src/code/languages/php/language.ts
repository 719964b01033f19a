import type { Language } from "../language.ts";

export const php: Language = {
  name: "php",
  files: /(?<!\.blade)\.php$/i,
  projectFiles: /(^|\/)composer\.json$/,
  outliner: async () => (await import("./outline.ts")).loadOutliner(),
  views: {
    files: /\.blade\.php$/i,
    reader: async () => (await import("./blade.ts")).loadViewReader(),
  },
  scoping: async (resolver) => new (await import("./scoping.ts")).PhpScoping(resolver),
};
