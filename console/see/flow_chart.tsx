/** A flow as boxes and arrows: downwards where that fits the page's width, and otherwise from left to right. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Trace } from "../../src/tools/trace/reply.ts";
import { t } from "../core/messages.ts";
import { amend, flowHref, sourceHref, usesHref } from "../core/route.ts";
import { isRestoring } from "../core/scrolling.ts";
import { CertaintyKey } from "../widgets/guessed.tsx";
import { arrowPaths, axesOf } from "./arrows.ts";
import { type Flow, flowOf, foldedFlow } from "./flow.ts";
import { layerOf, LAYERS } from "./layers.ts";
import { type Layout, layOut, type Point } from "./layout.ts";

const DOWNWARDS = { direction: "TB", boxGap: 16, rankGap: 40, margin: 28, width: 250, height: 62 } as const;
const RIGHTWARDS = {
  direction: "LR",
  boxGap: 12,
  rankGap: 72,
  margin: 36,
  width: 244,
  height: 62,
  outline: true,
} as const;
/** The page's margins and a scroll bar. */
const FRAME_PX = 70;

type Shape = typeof DOWNWARDS | typeof RIGHTWARDS;
type FlowStep = Flow["steps"][number];

function arranged({ steps, links }: Flow): Layout & { shape: Shape } {
  const inShape = (shape: Shape): Layout & { shape: Shape } => ({
    shape,
    ...layOut(steps.map(({ id }) => ({ id: `${id}`, width: shape.width, height: shape.height })), links, shape),
  });
  const downwards = inShape(DOWNWARDS);
  if (downwards.width <= innerWidth - FRAME_PX) return downwards;
  const rightwards = inShape(RIGHTWARDS);
  return rightwards.width < downwards.width ? rightwards : downwards;
}

export function FlowChart({ kb, traces, opened }: { kb: string; traces: Trace[]; opened: string[] }): JSX.Element {
  const flow = useMemo(() => foldedFlow(flowOf(traces), opened), [traces, opened.join()]);
  const { width, height, centres, bends, shape } = useMemo(() => arranged(flow), [flow]);
  const centreOf = ({ id }: FlowStep): Point => centres.get(`${id}`)!;
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isRestoring()) return;
    const justOpened = frame.current!.querySelector<HTMLElement>(`[data-step="${opened.at(-1)}"] > a`);
    if (justOpened) return justOpened.focus();
    const { x, y } = centreOf(flow.steps.find(({ isTarget }) => isTarget)!);
    const { clientWidth, clientHeight } = frame.current!;
    // From the start of the flow, if the target can be seen from there.
    frame.current!.scrollTo(
      x + shape.width > clientWidth ? x - clientWidth / 2 : 0,
      y + shape.height > clientHeight ? y - clientHeight / 2 : 0,
    );
  }, [centres]);
  const [along, across] = axesOf(shape);
  const arrows = arrowPaths(
    flow.links.map(({ from, to }, index) => [centres.get(from)!, ...bends[index]!, centres.get(to)!]),
    shape,
  );
  const inReadingOrder = [...flow.steps].sort((a, b) =>
    centreOf(a)[along] - centreOf(b)[along] || centreOf(a)[across] - centreOf(b)[across]
  );
  return (
    <div class="card flow">
      <div class="scrolls" ref={frame} data-scroll="flow">
        <div
          class={shape === DOWNWARDS ? "chart downwards" : "chart"}
          style={{ width: `${width}px`, height: `${height}px` }}
        >
          <svg width={width} height={height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 8 8" refX={8} refY={4} markerWidth={7} markerHeight={7} orient="auto">
              <path d="M0 0L8 4L0 8z" />
            </marker>
            {flow.links.map(({ guessed }, index) => (
              <path
                key={index}
                class={guessed ? "guessed" : undefined}
                d={arrows[index]}
                marker-end="url(#arrow)"
              />
            ))}
          </svg>
          {inReadingOrder.map((step) => (
            <Step
              key={step.id}
              {...{ kb, step, shape }}
              centre={centreOf(step)}
              unfold={() => amend({ open: [...opened, step.id].join() })}
            />
          ))}
        </div>
      </div>
      <div class="row legend">
        <CertaintyKey />
        {traces.some(({ next_offset }) => next_offset !== null) && <span class="push">{t.flowCut}</span>}
      </div>
    </div>
  );
}

interface StepProps {
  kb: string;
  step: FlowStep;
  centre: Point;
  shape: Shape;
  unfold(): void;
}

function Step({ kb, step, centre, shape, unfold }: StepProps): JSX.Element {
  const { symbol, path, line, summary, routes, folded } = step;
  const layer = layerOf(step);
  const cut = step.id < 0 || path.endsWith(symbol) ? -1 : symbol.lastIndexOf(".");
  const style = {
    left: `${centre.x - shape.width / 2}px`,
    top: `${centre.y - shape.height / 2}px`,
    width: `${shape.width}px`,
    height: `${shape.height}px`,
    "--hue": `var(--hue-${LAYERS.indexOf(layer)})`,
  };
  const inFull = [symbol, ...routes, summary, `${path}:${line}`].filter(Boolean).join("\n");
  return (
    <div class={step.isTarget ? "step target" : "step"} style={style} title={inFull} data-step={step.id}>
      <small>
        <b>{t.layers[layer]}</b> {cut < 0 ? path.split("/").at(-1) : symbol.slice(0, cut)}
      </small>
      <a href={path ? sourceHref(kb, path, { line }) : usesHref(kb, symbol)}>{symbol.slice(cut + 1)}</a>
      <small>
        {step.access && !step.isTarget && <b>{t.relation(step.access)}</b>}
        {routes[0] ?? step.trigger ?? summary}
      </small>
      <a
        class="onward"
        href={flowHref(kb, symbol, step.id < 0 && step.isTarget ? undefined : step)}
        title={t.traceFromHere}
        aria-label={`${t.traceFromHere}: ${symbol}`}
      >
        ⇄
      </a>
      {folded && (
        <button
          type="button"
          class={folded.upstream ? "unfold before" : "unfold"}
          aria-label={`${t.expand}: ${symbol}`}
          onClick={unfold}
        >
          +{folded.count}
        </button>
      )}
    </div>
  );
}
