import type { Language } from "../language.ts";

/** TypeScript and JavaScript. */
export const script: Language = {
  name: "script",
  files: /\.([cm]?[jt]s|[jt]sx)$/i,
  projectFiles: /(^|\/)package\.json$/,
  outline: async (source, path) => (await import("./outline.ts")).outlineScript(source, path),
};
