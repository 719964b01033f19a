/** A route for each tool. It takes its parameters in the query string, or in a POST as a JSON object. */

import { KbError } from "../base/errors.ts";
import { isRecord } from "../base/json_file.ts";
import { json } from "../base/http_reply.ts";
import { listKbs } from "../service/list_kbs.ts";
import { whenSlow } from "../base/when_slow.ts";
import { REST_TOOLS, restName, type ToolService } from "../service/tool_service.ts";
import type { ToolDescription } from "../tools/tool.ts";
import type { Incoming, RouteHandler, Routes } from "./incoming.ts";
import { readJsonBody } from "./request_body.ts";

export function isFlat(tool: ToolDescription): boolean {
  return tool === listKbs || ("flatOverRest" in tool && tool.flatOverRest === true);
}

/** Of a name that the query string repeats, the first counts. The body beats both. */
async function sentParameters({ request, url }: Incoming): Promise<Record<string, unknown>> {
  const query = Object.fromEntries([...url.searchParams].reverse());
  const body = request.method === "POST" ? await readJsonBody(request) ?? {} : {};
  if (isRecord(body)) return { ...query, ...body };
  throw new KbError("INVALID_ARGUMENT", 'The body must be a JSON object of the parameters, such as {"kb": "shop"}.');
}

function toolRoute(tool: ToolDescription, service: ToolService): RouteHandler {
  const renamed = Object.keys(tool.parameters).filter((name) => restName(name) !== name);
  return async (incoming) => {
    const { request, caller, traceId } = incoming;
    const given = await sentParameters(incoming);
    for (const name of renamed) {
      given[name] = given[restName(name)] ?? given[name];
      delete given[restName(name)];
    }
    const control = new AbortController();
    const stopWaiting = whenSlow(() => request.signal.addEventListener("abort", () => control.abort()));
    const { text, data, source, kb, elapsedMs } = await service.call({
      name: tool.name,
      given,
      caller,
      wantData: true,
      overRest: true,
      signal: control.signal,
      onProgress: () => {},
      traceId,
    }).finally(stopWaiting);
    const envelope = { result: text, kb, trace_id: traceId, source, time_ms: Math.round(elapsedMs * 10) / 10, data };
    return json(isFlat(tool) ? { ...data as object, ...envelope } : envelope);
  };
}

export function toolRoutes(service: ToolService): Routes {
  return Object.fromEntries(REST_TOOLS.map((tool) => {
    const handler = toolRoute(tool, service);
    return [tool.route, { GET: handler, POST: handler }];
  }));
}
