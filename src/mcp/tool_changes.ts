/** Tells clients when the tools of another MCP server arrive or change. This server's own tools never do. */

import type { HttpReply } from "../base/http_reply.ts";
import { EventStream } from "./event_stream.ts";
import type { McpClient } from "./methods.ts";
import type { OpenStreams } from "./open_streams.ts";

const NOTIFICATION = JSON.stringify({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });

interface ConnectedServer {
  sendToolListChanged(): Promise<void>;
  onclose?: () => void;
}

/** For a server whose connection lasts, as over SSE and stdio. */
export function withToolChanges<Server extends ConnectedServer>(
  server: Server,
  { service, caller }: McpClient,
): Server {
  server.onclose = service.watchTools(caller(), () => server.sendToolListChanged().catch(() => {}));
  return server;
}

/** The streams that clients of Streamable HTTP open with GET, up to revision 2025-11-25. */
export class ToolChangeStreams {
  readonly #streams: OpenStreams;
  readonly #open = new Set<EventStream>();

  constructor(streams: OpenStreams) {
    this.#streams = streams;
  }

  open({ service, caller }: McpClient): HttpReply {
    const release = this.#streams.admit(caller, () => stream.close());
    const unwatch = service.watchTools(caller(), () => stream.send("message", NOTIFICATION));
    const stream: EventStream = new EventStream(() => {
      release();
      unwatch();
      this.#open.delete(stream);
    });
    this.#open.add(stream);
    stream.begin();
    return stream.reply();
  }

  closeAll(): void {
    for (const stream of [...this.#open]) stream.close();
  }
}
