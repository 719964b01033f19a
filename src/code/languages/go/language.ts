import type { Language } from "../language.ts";

export const go: Language = {
  name: "go",
  files: /\.go$|(^|\/)go\.mod$/,
  projectFiles: /(^|\/)go\.mod$/,
  keepsGenerated: true,
  outliner: async (path) =>
    path.endsWith(".go") ? (await import("./outline.ts")).loadOutliner() : (await import("./packages.ts")).outlineGoMod,
  scoping: async (resolver) => new (await import("./scoping.ts")).GoScoping(resolver),
};
