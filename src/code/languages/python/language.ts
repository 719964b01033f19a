import type { Language } from "../language.ts";

export const python: Language = {
  name: "python",
  files: /\.py$/,
  projectFiles: /(^|\/)(pyproject\.toml|setup\.py|manage\.py|requirements\.txt)$/,
  outliner: async () => (await import("./outline.ts")).loadOutliner(),
  scoping: async (resolver) => new (await import("./scoping.ts")).PythonScoping(resolver),
};
