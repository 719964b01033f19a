/** A server worker that logs a line and throws when it is told to crash. */

import { log } from "../../src/base/log.ts";
import { runServerWorker } from "../../src/server/server_main.ts";

runServerWorker();
self.addEventListener("message", (event) => {
  if ((event as MessageEvent).data.type !== "crash") return;
  log.info("The last line");
  throw new Error("a fault");
});
