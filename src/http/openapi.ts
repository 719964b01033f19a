/** Describes the REST routes in OpenAPI, from the tool table. It names no KB, so every caller gets the same. */

import { ERROR_STATUS } from "../base/errors.ts";
import { PRODUCT, VERSION } from "../base/product.ts";
import { ALL_TOOLS, restName } from "../service/tool_service.ts";
import { inputSchema } from "../tools/parameters.ts";
import type { ToolDescription } from "../tools/tool.ts";
import { isFlat } from "./tool_routes.ts";

/** The fields of every successful reply of a tool. */
export const REPLY_FIELDS = {
  result: { type: "string", description: "The text that MCP returns." },
  kb: { type: "string", description: "The key of the KB that answered. Absent for list_kbs." },
  trace_id: { type: "string", description: "Also in the X-Trace-Id header, and on the request's log lines." },
  source: {
    type: "string",
    enum: ["live", "cache", "fallback"],
    description: "live, or for a remote KB that cannot be reached, cache or fallback.",
  },
  time_ms: { type: "number", description: "The tool's own time." },
  data: {
    type: "object",
    nullable: true,
    description:
      "The result as data, with the items that max_tokens left out of the text. Null from a Python upstream.",
  },
};

const ERROR_SCHEMA = {
  type: "object",
  required: ["error", "code", "trace_id"],
  properties: {
    error: { type: "string", description: "What is wrong, and what to do." },
    code: { type: "string", enum: Object.keys(ERROR_STATUS) },
    trace_id: REPLY_FIELDS.trace_id,
  },
};

function reply(description: string, schema: object): object {
  return { description, content: { "application/json": { schema } } };
}

function operation(operationId: string, summary: string, success: object, rest: object = {}): object {
  const failure = reply("A failure. The code gives its kind.", { $ref: "#/components/schemas/Error" });
  return { operationId, summary, ...rest, responses: { 200: success, default: failure } };
}

function toolOperations(tool: ToolDescription): object {
  const schema = inputSchema(tool.parameters);
  const properties = Object.entries(schema.properties).map(([name, property]) => [restName(name), property] as const);
  const required = schema.required.map(restName);
  const parameters = properties.map(([name, { description, ...schema }]) => (
    { name, in: "query", description, required: required.includes(name), schema }
  ));
  // OpenAPI 3.0 allows no empty list here.
  const body = { type: "object", properties: Object.fromEntries(properties), ...required.length > 0 && { required } };
  const requestBody = { required: required.length > 0, content: { "application/json": { schema: body } } };
  const about = isFlat(tool) ? "The answer. The fields of data are also at the top level." : "The answer.";
  const success = reply(about, { $ref: "#/components/schemas/Reply" });
  const { name, title, description } = tool;
  return {
    get: operation(name, title, success, { description, parameters }),
    post: operation(`${name}_post`, title, success, { description, requestBody }),
  };
}

/** The URL of the server is relative, so that it holds under a proxy's path prefix. */
export function openApiDocument(): object {
  const status = (description: string): object =>
    reply(description, { type: "object", required: ["status"], properties: { status: { type: "string" } } });
  const text = { description: "Prometheus's text format.", content: { "text/plain": { schema: { type: "string" } } } };
  const open = { security: [] };
  return {
    openapi: "3.0.3",
    info: { title: PRODUCT, version: VERSION, description: "Read-only tools over a team's knowledge bases." },
    servers: [{ url: "." }],
    security: [{ bearer: [] }, { apiKey: [] }, {}],
    paths: {
      ...Object.fromEntries(ALL_TOOLS.map((tool) => [tool.route, toolOperations(tool)])),
      "/health": { get: operation("health", "Whether the server runs", status("It runs."), open) },
      "/ready": { get: operation("ready", "Whether every KB has loaded or failed", status("Else 503."), open) },
      "/metrics": { get: operation("metrics", "Metrics", text) },
      "/_refresh": { post: operation("refresh", "Reload everything; needs an admin token", status("It is done.")) },
    },
    components: {
      schemas: {
        Reply: { type: "object", required: ["result", "trace_id", "source"], properties: REPLY_FIELDS },
        Error: ERROR_SCHEMA,
      },
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        apiKey: { type: "apiKey", in: "header", name: "X-MCP-API-Key" },
      },
    },
  };
}
