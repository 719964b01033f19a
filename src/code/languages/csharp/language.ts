import type { Language } from "../language.ts";

export const csharp: Language = {
  name: "csharp",
  files: /\.(cs|csproj|razor)$/i,
  projectFiles: /\.csproj$/i,
  async outliner(path) {
    if (/\.csproj$/i.test(path)) return (await import("./project_file.ts")).outlineProject;
    if (/\.razor$/i.test(path)) return (await import("./razor.ts")).loadOutliner();
    return (await import("./outline.ts")).loadOutliner();
  },
  views: {
    files: /\.cshtml$/i,
    reader: async () => (await import("./razor.ts")).loadViewReader(),
  },
  scoping: async (resolver) => new (await import("./scoping.ts")).CSharpScoping(resolver),
};
