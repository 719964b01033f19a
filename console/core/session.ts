import { createContext } from "preact";
import type { Kb } from "./api.ts";
import type { Theme } from "./preferences.ts";

/** What parts deep in a view need to know. */
export const Session = createContext<{ kbs: Kb[]; theme: Theme }>({ kbs: [], theme: "light" });
