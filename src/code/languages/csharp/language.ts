import type { Language } from "../language.ts";

export const csharp: Language = {
  name: "csharp",
  files: /\.(cs|csproj|razor)$/i,
  projectFiles: /\.csproj$/i,
  async outline(source, path) {
    if (/\.csproj$/i.test(path)) return (await import("./project_file.ts")).outlineProject(source);
    if (/\.razor$/i.test(path)) return (await import("./razor.ts")).outlineRazor(source, path);
    return (await import("./outline.ts")).outlineCSharp(source, path);
  },
  views: {
    files: /\.cshtml$/i,
    addCode: async (outline, source) => (await import("./razor.ts")).addRazorCode(outline, source),
  },
  scoping: async (resolver) => new (await import("./scoping.ts")).CSharpScoping(resolver),
};
