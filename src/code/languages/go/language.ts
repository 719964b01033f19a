import type { Language } from "../language.ts";

export const go: Language = {
  name: "go",
  files: /\.go$|(^|\/)go\.mod$/,
  projectFiles: /(^|\/)go\.mod$/,
  keepsGenerated: true,
  outline: async (source, path) =>
    path.endsWith(".go")
      ? (await import("./outline.ts")).outlineGo(source, path)
      : (await import("./packages.ts")).outlineGoMod(source),
  scoping: async (resolver) => new (await import("./scoping.ts")).GoScoping(resolver),
};
