/** Traces a target, and shows the flow through it or the symbols that it may mean. */

import type { JSX } from "preact";
import type { Trace, TracedSymbol } from "../../src/tools/trace/reply.ts";
import { allPages, type Reply, trace } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { flowHref, type Route, sourceHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { optionOf } from "../widgets/controls.tsx";
import { Path } from "../widgets/path.tsx";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { TraceNotes, UseLists } from "../widgets/uses.tsx";
import { FlowChart } from "./flow_chart.tsx";

export const DEPTHS = [1, 2, 3, 4, 5, 6, 8];

const DEFAULT_DEPTH = 5;
const STEPS_EACH_WAY = 200;

export function depthOf(params: Route["params"]): number {
  return DEPTHS.find((depth) => depth === Number(params.depth)) ?? DEFAULT_DEPTH;
}

/** As a chart, or in the mode "uses" as lists of the direct users. */
export function FlowView({ kb, params }: Pick<ViewProps, "kb" | "params">): JSX.Element {
  const isList = params.mode === "uses";
  const wanted = isList ? "callers" : optionOf(t.directions, params.direction);
  const request = {
    kb,
    target: params.at ?? params.q,
    depth: isList ? 1 : depthOf(params),
    max_results: STEPS_EACH_WAY,
  };
  const load = useLoad(async (signal) => {
    const directions = wanted === "both" ? ["callers", "callees"] : [wanted];
    const replies = await Promise.all(
      directions.map((direction) =>
        isList ? allPages(trace, "steps", request, signal) : trace({ ...request, direction }, signal)
      ),
    );
    const [first] = replies as [Reply<Trace>];
    return { ...first, data: first.data && { gaps: first.data.gaps, traces: replies.map(({ data }) => data!) } };
  }, [request, wanted, isList]);
  return (
    <ToolReply load={load}>
      {({ traces }) => {
        const [first] = traces as [Trace];
        if (first.meanings !== 1) return <Candidates kb={kb} trace={first} mode={params.mode} />;
        if (!isList) {
          return (
            <>
              <FlowChart kb={kb} traces={traces} opened={params.open?.split(",") ?? []} />
              <TraceNotes kb={kb} trace={first} />
            </>
          );
        }
        return (
          <section class="card">
            {first.targets.map((target) => (
              <Target
                key={target.id}
                target={target}
                href={target.path && sourceHref(kb, target.path, { line: target.line })}
              />
            ))}
            <UseLists kb={kb} trace={first} />
          </section>
        );
      }}
    </ToolReply>
  );
}

function Target({ target, href }: { target: TracedSymbol; href: string }): JSX.Element {
  return (
    <div>
      <a class="symbol" href={href || undefined}>{target.symbol}</a> <span class="badge">{t.kind(target.kind)}</span>
      {" "}
      <span class="muted">{target.routes[0]} {target.summary}</span>
      <Path path={target.path} line={target.line} />
    </div>
  );
}

function Candidates({ kb, trace, mode }: { kb: string; trace: Trace; mode: string | undefined }): JSX.Element {
  const { targets, suggestions, meanings } = trace;
  if (targets.length === 0) {
    return (
      <>
        <Empty>
          {t.noTarget}
          {suggestions.map((name) => (
            <a key={name} href={flowHref(kb, name, undefined, { mode })}>
              <code>{name}</code>
            </a>
          ))}
        </Empty>
        <TraceNotes kb={kb} trace={trace} />
      </>
    );
  }
  return (
    <section class="card">
      <h2>{t.whichOne}</h2>
      {targets.map((target) => (
        <Target key={target.id} target={target} href={flowHref(kb, target.symbol, target, { mode })} />
      ))}
      {meanings > targets.length && <p class="muted">{t.shownOf(targets.length, meanings)}</p>}
    </section>
  );
}
