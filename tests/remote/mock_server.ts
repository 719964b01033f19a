// deno-lint-ignore-file no-explicit-any

export interface MockTool {
  parameters?: string[];
  readOnly?: boolean;
  /** A string is the text of the result. A thrown Error is a failed result, worded as FastMCP words it. */
  run(args: any, request: Request): unknown;
}

/** A Streamable HTTP server that keeps sessions, as the Python one does. `intercept` may answer a request itself. */
export function mockServer(tools: Record<string, MockTool>) {
  const sessions = new Set<string>();
  async function call({ name, arguments: args }: any, request: Request) {
    mock.calls.push({ name, args });
    try {
      const unknown = Object.keys(args).find((key) => !tools[name]!.parameters?.includes(key));
      if (unknown) throw new Error(`1 validation error for call[${name}]\n${unknown}`);
      const result = await tools[name]!.run(args, request);
      return typeof result === "string"
        ? { content: [{ type: "text", text: result }], structuredContent: { result } }
        : result;
    } catch (error: any) {
      return { content: [{ type: "text", text: `Error calling tool '${name}': ${error.message}` }], isError: true };
    }
  }
  const listing = () =>
    Object.entries(tools).map(([name, { parameters = [], readOnly }]) => ({
      name,
      inputSchema: { type: "object", properties: Object.fromEntries(parameters.map((key) => [key, {}])) },
      annotations: { readOnlyHint: readOnly },
    }));
  async function answer(request: Request): Promise<Response> {
    const message = await request.json().catch(() => ({}));
    mock.requests++;
    const intercepted = await mock.intercept(message, request);
    if (intercepted) return intercepted;
    const { id, method, params } = message;
    if (request.method === "DELETE") {
      return new Response(null, { status: sessions.delete(request.headers.get("mcp-session-id")!) ? 200 : 404 });
    }
    if (method === "initialize") {
      const session = crypto.randomUUID();
      sessions.add(session);
      const serverInfo = { name: "ewankb-server", version: "4" };
      const result = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo };
      return Response.json({ jsonrpc: "2.0", id, result }, { headers: { "mcp-session-id": session } });
    }
    if (!sessions.has(request.headers.get("mcp-session-id")!)) return new Response("No session", { status: 404 });
    if (id === undefined) return new Response(null, { status: 202 });
    return Response.json({
      jsonrpc: "2.0",
      id,
      result: method === "tools/list" ? { tools: listing() } : await call(params, request),
    });
  }
  const ending = Promise.withResolvers<Response>();
  const http = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => Promise.race([answer(request), ending.promise.then((reply) => reply.clone())]),
  );
  const mock = {
    host: `127.0.0.1:${http.addr.port}`,
    url: `http://127.0.0.1:${http.addr.port}/mcp`,
    requests: 0,
    calls: [] as { name: string; args: any }[],
    intercept: (_message: any, _request: Request): Response | undefined | Promise<Response | undefined> => undefined,
    answerAllWith: (status: number) => void (mock.intercept = () => new Response("No.", { status })),
    recover: () => void (mock.intercept = () => undefined),
    openSessions: () => sessions.size,
    forgetSessions: () => sessions.clear(),
    async [Symbol.asyncDispose]() {
      ending.resolve(new Response(null, { status: 503 }));
      await http.shutdown();
    },
  };
  return mock;
}

export const never = () => new Promise<never>(() => {});

/** Replies in the text shapes of ewan-kb-server 0.3.4, and like it hides nothing. Paths are relative to the KB. */
export function pythonServer(files: Record<string, string>, graph = "(No matching nodes found in graph)") {
  const withKb = (parameters: string[], run: MockTool["run"]): MockTool => ({
    parameters: ["kb", ...parameters],
    run(args, request) {
      if (args.kb !== "erp") throw new Error(`"KB '${args.kb}' not found. Available: ['erp', 'payroll']"`);
      return run(args, request);
    },
  });
  const clip = (line: string) => line.length > 200 ? `${line.slice(0, 200)}...` : line;
  const linesOf = (text: string) => text.trimEnd().split("\n");
  return mockServer({
    list_kbs: {
      run: () =>
        "- erp2: 1 nodes, 1 edges, 1 docs (dir: /kb/erp2)\n- erp — 进销存: 254 nodes, 301 edges, 29 docs (dir: /kb/erp)",
    },
    query_graph: withKb(["query_text", "traversal", "max_nodes"], () => graph),
    query_kb: withKb(["query_text", "max_results", "domain"], ({ query_text }) => {
      const found = Object.entries(files).filter(([path, text]) => path.endsWith(".md") && text.includes(query_text));
      if (found.length === 0) return `(未找到与 "${query_text}" 相关的文档)`;
      const blocks = found.map(([path, text], rank) =>
        `\n--- [${rank + 1}] 文档 (score=0.77) ---\n域: 交易  来源: domain  路径: ${path}\n\n${text}`
      );
      return [`找到 ${found.length} 个相关文档（展示前 ${found.length} 个）：\n`, ...blocks].join("\n");
    }),
    search_source: withKb(["query_text", "glob", "max_results"], ({ query_text, glob, max_results }) => {
      const rows = Object.keys(files).sort()
        .filter((path) => path.startsWith("source/") && path.endsWith(glob.replace("*", "")))
        .flatMap((path) =>
          linesOf(files[path]!).flatMap((line, at) =>
            line.toLowerCase().includes(query_text.toLowerCase())
              ? `  ${path.slice(7)}:${at + 1}: ${clip(line.trim())}`
              : []
          )
        ).slice(0, max_results);
      return `search_source(kb='erp', query='${query_text}', glob='${glob}')\n` +
        `  Scanned 9 file(s), matched ${rows.length} line(s) across 1 file(s)\n${
          rows.join("\n") || "(no matches found)"
        }`;
    }),
    read_source_file: withKb(["path", "start_line", "end_line"], ({ path }) => {
      const text = files[`source/${path}`];
      if (text === undefined) throw new Error(`File not found: '${path}' in KB 'erp'`);
      const lines = linesOf(text).map((line, at) => `${String(at + 1).padStart(6)}| ${line}`);
      return `read_source_file(kb='erp', path='${path}', L1-${lines.length} / ${lines.length} total)\n` +
        `  File size: 1.5KB, Showing: ${lines.length} line(s)\n\n${lines.join("\n")}`;
    }),
  });
}
