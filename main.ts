/** Every thread starts here and loads only the code of its role, so that one bundled file is the whole program. */

import process from "node:process";
import { threadUrl } from "./src/base/thread_url.ts";

const role = (globalThis as { name?: string }).name;

// The sandbox denies the environment by throwing, which would stop a parser that only looks for its debug switch.
if (role === "builder") process.env = {};

if (role === "server") (await import("./src/server/server_main.ts")).runServerWorker();
else if (role === "kb") (await import("./src/worker/kb_main.ts")).runKbWorker(threadUrl);
else if (role === "builder") await (await import("./src/worker/builder_main.ts")).runBuilder();
else Deno.exit(await (await import("./src/cli/main.ts")).runCommandLine(Deno.args, import.meta.url));
