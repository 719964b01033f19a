import type { Language } from "../language.ts";
import { queriedLanguage, type Queries } from "../queried/language.ts";

/** C++'s grammar reads C too. */
const load = async (): Promise<Queries> => (await import("./queries.ts")).queries;

export const c: Language = queriedLanguage({ name: "c", files: /\.[ch]$/i }, load);
export const cpp: Language = queriedLanguage({ name: "cpp", files: /\.(cc|cpp|cxx|hh|hpp|hxx)$/i, family: "c" }, load);
