/** A flow as boxes and arrows: downwards where that fits the page's width, and otherwise from left to right. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Trace } from "../../src/tools/trace/reply.ts";
import { t } from "../core/messages.ts";
import { flowHref, sourceHref } from "../core/route.ts";
import { CertaintyKey } from "../widgets/guessed.tsx";
import { type Flow, flowOf, foldedFlow } from "./flow.ts";
import { layerOf, LAYERS } from "./layers.ts";
import { type Layout, layOut, type Point } from "./layout.ts";

const DOWNWARDS = { direction: "TB", boxGap: 16, rankGap: 26, margin: 28, width: 250, height: 62 } as const;
const RIGHTWARDS = {
  direction: "LR",
  boxGap: 12,
  rankGap: 36,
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

export function FlowChart({ kb, traces }: { kb: string; traces: Trace[] }): JSX.Element {
  const [opened, setOpened] = useState<string[]>([]);
  const flow = useMemo(() => foldedFlow(flowOf(traces), opened), [traces, opened]);
  const { width, height, centres, bends, shape } = useMemo(() => arranged(flow), [flow]);
  const centreOf = ({ id }: FlowStep): Point => centres.get(`${id}`)!;
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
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
  const inReadingOrder = [...flow.steps].sort((a, b) =>
    centreOf(a)[along] - centreOf(b)[along] || centreOf(a)[across] - centreOf(b)[across]
  );
  return (
    <div class="card flow">
      <div class="scrolls" ref={frame}>
        <div
          class={shape === DOWNWARDS ? "chart downwards" : "chart"}
          style={{ width: `${width}px`, height: `${height}px` }}
        >
          <svg width={width} height={height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 8 8" refX={8} refY={4} markerWidth={7} markerHeight={7} orient="auto">
              <path d="M0 0L8 4L0 8z" />
            </marker>
            {flow.links.map(({ from, to, guessed }, index) => (
              <path
                key={index}
                class={guessed ? "guessed" : undefined}
                d={elbows([centres.get(from)!, ...bends[index]!, centres.get(to)!], shape)}
                marker-end="url(#arrow)"
              />
            ))}
          </svg>
          {inReadingOrder.map((step) => (
            <Step
              key={step.id}
              {...{ kb, step, shape }}
              centre={centreOf(step)}
              unfold={() => setOpened([...opened, `${step.id}`])}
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
  const cut = symbol.lastIndexOf(".");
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
      <a href={sourceHref(kb, path, { line })}>{symbol.slice(cut + 1)}</a>
      <small>{routes[0] ?? summary}</small>
      <a
        class="onward"
        href={flowHref(kb, symbol, step)}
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

function axesOf({ direction }: Shape): [along: keyof Point, across: keyof Point] {
  return direction === "LR" ? ["x", "y"] : ["y", "x"];
}

/** From the side of the first box to the side of the last, running straight through each rank between them. */
function elbows(centres: Point[], shape: Shape): string {
  const [along, across] = axesOf(shape);
  const sign = Math.sign(centres.at(-1)![along] - centres[0]![along]);
  const half = sign * (along === "x" ? shape.width : shape.height) / 2;
  const point = (distance: number, beside: Point): string =>
    along === "x" ? `${distance} ${beside[across]}` : `${beside[across]} ${distance}`;
  return centres.map((centre, index) => {
    const previous = centres[index - 1];
    if (!previous) return `M${point(centre[along] + half, centre)}`;
    const turn = previous[along] + half + sign * shape.rankGap * 0.4;
    const exit = centre[along] + (index === centres.length - 1 ? -half : half);
    return `L${point(turn, previous)} ${point(turn, centre)} ${point(exit, centre)}`;
  }).join("");
}
