/** A GET route for each tool. */

import { json } from "../base/json_response.ts";
import { listKbs } from "../service/list_kbs.ts";
import { ALL_TOOLS, restName, type ToolService } from "../service/tool_service.ts";
import type { ToolDescription } from "../tools/tool.ts";
import type { RouteHandler, Routes } from "./incoming.ts";

export function isFlat(tool: ToolDescription): boolean {
  return tool === listKbs || ("flatOverRest" in tool && tool.flatOverRest === true);
}

function toolRoute(tool: ToolDescription, service: ToolService): RouteHandler {
  const names = Object.keys(tool.parameters);
  return async ({ request, url: { searchParams }, caller, traceId }) => {
    const given = names.map((name) => [name, searchParams.get(restName(name)) ?? searchParams.get(name)]);
    const { text, data, source, kb, elapsedMs } = await service.call({
      name: tool.name,
      given: Object.fromEntries(given),
      caller,
      wantData: true,
      overRest: true,
      signal: request.signal,
      onProgress: () => {},
      traceId,
    });
    const envelope = { result: text, kb, trace_id: traceId, source, time_ms: Math.round(elapsedMs * 10) / 10, data };
    return json(isFlat(tool) ? { ...data as object, ...envelope } : envelope);
  };
}

export function toolRoutes(service: ToolService): Routes {
  return Object.fromEntries(ALL_TOOLS.map((tool) => [tool.route, { GET: toolRoute(tool, service) }]));
}
