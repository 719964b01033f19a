/** The protocol revisions that begin with `initialize`, up to 2025-11-25. */

import { Server } from "@modelcontextprotocol/sdk/server";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  GetPromptRequestSchema,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
  RequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { INVALID_PARAMS, protocolError } from "./json_rpc.ts";
import { capabilitiesFor, instructionsFor, type McpClient, METHODS, type Params, SERVER_INFO } from "./methods.ts";

const REQUEST_SCHEMAS = [
  ListToolsRequestSchema,
  CallToolRequestSchema,
  ListPromptsRequestSchema,
  GetPromptRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ReadResourceRequestSchema,
].map((schema) => ({
  schema,
  // The SDK would report parameters that fail its check as an internal error of the server.
  unchecked: RequestSchema.extend({ method: schema.shape.method }),
}));

// Making a validator takes longer than a whole request, and a server is made for each exchange.
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** `only` names the methods that a server for a single exchange will see. */
export function createSessionServer(client: McpClient, only?: string[]): Server {
  const serves = (method: string): boolean => only?.includes(method) ?? true;
  const instructions = serves("initialize") ? instructionsFor(client) : undefined;
  const server = new Server(SERVER_INFO, { capabilities: capabilitiesFor(client), instructions, jsonSchemaValidator });
  for (const { schema, unchecked } of REQUEST_SCHEMAS) {
    const method = schema.shape.method.value;
    if (!serves(method)) continue;
    server.setRequestHandler(unchecked, (request, { signal, sendNotification }) => {
      const { data, error } = schema.safeParse(request);
      if (error) throw protocolError(INVALID_PARAMS, `${error.issues[0]!.path.join(".")}: ${error.issues[0]!.message}`);
      return METHODS[method](client, (data.params ?? {}) as Params, { signal, notify: sendNotification });
    });
  }
  return server;
}

/** Undefined if the value is not a JSON-RPC message. */
export function parseMessage(value: unknown): JSONRPCMessage | undefined {
  return JSONRPCMessageSchema.safeParse(value).data;
}
