import type { Language } from "../language.ts";

export const python: Language = {
  name: "python",
  files: /\.py$/,
  projectFiles: /(^|\/)(pyproject\.toml|setup\.py|manage\.py|requirements\.txt)$/,
  outline: async (source, path) => (await import("./outline.ts")).outlinePython(source, path),
  scoping: async (resolver) => new (await import("./scoping.ts")).PythonScoping(resolver),
};
