import type { Language } from "../language.ts";
import { queriedLanguage } from "../queried/language.ts";

export const rust: Language = queriedLanguage(
  { name: "rust", files: /\.rs$/i, projectFiles: /(^|\/)Cargo\.toml$/ },
  async () => (await import("./queries.ts")).queries,
);
