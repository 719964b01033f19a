/** The requests that scripts send. */

import { ScriptLinker } from "../../languages/script/linker.ts";
import type { Framework } from "../framework.ts";

export const scriptRequests: Framework = {
  name: "HTTP clients",
  languages: ["script", "vue"],
  read(code) {
    for (const { from, path, method, line } of new ScriptLinker(code.program).link()) {
      code.consume("http", { key: path, method: method || undefined, symbol: from, line });
    }
  },
};
