import { Gate } from "../../src/access/gate.ts";
import { Catalog } from "../../src/catalog/catalog.ts";
import type { KnowledgeBase } from "../../src/catalog/knowledge_base.ts";
import { App } from "../../src/http/app.ts";
import { ToolService } from "../../src/service/tool_service.ts";
import { emptyReport } from "../../src/worker/protocol.ts";
import { folderWith } from "./files.ts";

type Settings = ConstructorParameters<typeof App>[2] & { token: string; open: boolean };

const echo: KnowledgeBase["call"] = ({ args }) =>
  Promise.resolve({ text: JSON.stringify(args), data: args, source: "live", foundNothing: false });

/** The real HTTP and MCP layers on a socket, over one KB whose calls the test controls. */
export async function appWith(options: Partial<Settings> = {}, call = echo) {
  const home = folderWith({ "kb_registry.json": { shop: {} } });
  const done = () => Promise.resolve();
  const catalog = new Catalog({
    home: home.path,
    registry: `${home.path}/kb_registry.json`,
    open: (entry) => ({ entry, call, report: () => emptyReport("ready"), reload: done, close: done }),
  });
  await catalog.reload(false);
  const service = new ToolService(catalog);
  const gate = new Gate({
    token: options.token,
    open: options.open,
    operatorSecret: "operator",
    tokensFile: `${home.path}/tokens.json`,
  });
  const app = new App(service, gate, {
    host: "127.0.0.1",
    machineName: "kb.corp.example",
    allowedHosts: [],
    allowedOrigins: [],
    transport: "both",
    structuredOutput: false,
    ...options,
  });
  const http = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request, { remoteAddr }) => app.handle(request, remoteAddr.hostname),
  );
  return {
    app,
    service,
    url: `http://127.0.0.1:${http.addr.port}`,
    async [Symbol.asyncDispose]() {
      await app.mcp.closeStreams();
      await http.shutdown();
      home[Symbol.dispose]();
    },
  };
}
