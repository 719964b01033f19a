import type { Language } from "../language.ts";

export const php: Language = {
  name: "php",
  files: /(?<!\.blade)\.php$/i,
  projectFiles: /(^|\/)composer\.json$/,
  outline: async (source, path) => (await import("./outline.ts")).outlinePhp(source, path),
  views: {
    files: /\.blade\.php$/i,
    addCode: async (outline, source) => (await import("./blade.ts")).addBladeCode(outline, source),
  },
  scoping: async (resolver) => new (await import("./scoping.ts")).PhpScoping(resolver),
};
