/** Traces a target, and shows the flow through it or the symbols that it may mean. */

import type { JSX } from "preact";
import type { Trace } from "../../src/tools/trace/reply.ts";
import { trace } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { flowHref, type Route } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { optionOf } from "../widgets/controls.tsx";
import { Path } from "../widgets/path.tsx";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { FlowChart } from "./flow_chart.tsx";

export const DEPTHS = [1, 2, 3, 4, 5, 6, 8];

const DEFAULT_DEPTH = 5;
const STEPS_EACH_WAY = 200;

export function depthOf(params: Route["params"]): number {
  return DEPTHS.find((depth) => depth === Number(params.depth)) ?? DEFAULT_DEPTH;
}

export function FlowView({ kb, params }: Pick<ViewProps, "kb" | "params">): JSX.Element {
  const wanted = optionOf(t.directions, params.direction);
  const request = { kb, target: params.at ?? params.q, depth: depthOf(params), max_results: STEPS_EACH_WAY };
  const load = useLoad(async (signal) => {
    const directions = wanted === "both" ? ["callers", "callees"] : [wanted];
    const replies = await Promise.all(directions.map((direction) => trace({ ...request, direction }, signal)));
    return { ...replies[0]!, data: replies[0]!.data && replies.map(({ data }) => data!) };
  }, [request, wanted]);
  return (
    <ToolReply load={load}>
      {(traces) =>
        traces[0]!.meanings === 1 ? <FlowChart kb={kb} traces={traces} /> : <Candidates kb={kb} trace={traces[0]!} />}
    </ToolReply>
  );
}

function Candidates({ kb, trace: { targets, suggestions } }: { kb: string; trace: Trace }): JSX.Element {
  if (targets.length === 0) {
    return (
      <Empty>
        {t.noTarget} {t.seeHints.flow}
        {suggestions.map((name) => (
          <a key={name} href={flowHref(kb, name)}>
            <code>{name}</code>
          </a>
        ))}
      </Empty>
    );
  }
  return (
    <section class="card">
      <h2>{t.whichOne}</h2>
      {targets.map((target) => (
        <div key={target.id}>
          <a class="symbol" href={flowHref(kb, target.symbol, target)}>{target.symbol}</a>{" "}
          <span class="muted">{target.routes[0]} {target.summary}</span>
          <Path path={target.path} line={target.line} />
        </div>
      ))}
    </section>
  );
}
