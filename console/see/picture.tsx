/** Draws a graph with sigma. */

import "./node_events.ts";
import { MultiDirectedGraph } from "graphology";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import Sigma from "sigma";
import { extremityArrow, layerDashed, layerPlain, pathLine } from "sigma/rendering";
import type { AnswerNode } from "../../src/graph/answer.ts";
import { t } from "../core/messages.ts";
import type { Theme } from "../core/preferences.ts";
import { type Drawing, isGuessed, twinMarks } from "./drawing.ts";
import { place, type Placement } from "./placement.ts";

interface PictureProps {
  drawing: Drawing;
  hueOf(node: AnswerNode): string;
  theme: Theme;
  selectedId: string | undefined;
  select(id: string | undefined): void;
  expand(node: AnswerNode): void;
  /** The legend. */
  children: ComponentChildren;
}

const LABEL_PX = 12;
const LONGEST_LABEL = 200;
/** A node with its label below it. */
const NODE_HEIGHT_PX = 38;
/** These point back at an interface, while a reader follows the call on to the implementation. */
const AGAINST_THE_FLOW = ["overrides", "implements"];
const FADED = 0.3;

/** Asked once, since a page may hold only a few contexts. */
let hasWebGl: boolean | undefined;

function styleValue(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

export function Picture(props: PictureProps): JSX.Element {
  const { drawing, hueOf, theme, selectedId, children } = props;
  const canvas = useRef<HTMLDivElement>(null);
  const sigma = useRef<Sigma | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const canDraw = hasWebGl ??= document.createElement("canvas").getContext("webgl2") !== null;

  useEffect(() => {
    if (!canDraw) return;
    const frame = canvas.current!;
    frame.style.height = "";
    const labels = labelsOf(drawing, frame.clientWidth);
    const placement = placementOf(drawing, labels, frame);
    const { width, height } = placement;
    frame.style.height = `${height + LABEL_PX}px`;
    const drawn = sigma.current = draw(graphOf(drawing, labels, placement, hueOf), frame);
    drawn.setCustomBBox({ x: [0, width], y: [-height - LABEL_PX, 0] }).refresh();
    drawn.on("clickNode", ({ node }) => latest.current.select(node));
    drawn.on("clickStage", () => latest.current.select(undefined));
    drawn.on("doubleClickNode", ({ node, preventSigmaDefault }) => {
      preventSigmaDefault();
      latest.current.expand(drawing.nodes.find(({ id }) => id === node)!);
    });
    return () => drawn.kill();
  }, [drawing, hueOf, theme]);
  useEffect(() => {
    if (sigma.current) focusOn(sigma.current.getGraph() as MultiDirectedGraph, selectedId);
  }, [drawing, hueOf, theme, selectedId]);

  const camera = (): ReturnType<Sigma["getCamera"]> => sigma.current!.getCamera();
  return (
    <div class="picture">
      {canDraw
        ? <div class="canvas" ref={canvas} role="img" aria-label={t.seeModes.graph} />
        : <p class="notice">{t.noWebGl}</p>}
      <div class="row legend">
        {children}
        {canDraw && (
          <span class="push">
            <button type="button" class="quiet" aria-label={t.zoomIn} onClick={() => camera().zoomIn()}>＋</button>
            <button type="button" class="quiet" aria-label={t.zoomOut} onClick={() => camera().zoomOut()}>－</button>
            <button type="button" class="quiet" onClick={() => camera().reset()}>{t.fit}</button>
          </span>
        )}
      </div>
    </div>
  );
}

type Labels = Map<string, { text: string; width: number }>;

/** A name is whole unless it is wider than the picture. */
function labelsOf({ nodes }: Drawing, room: number): Labels {
  const ruler = document.createElement("canvas").getContext("2d")!;
  ruler.font = `${LABEL_PX}px ${styleValue("--sans")}`;
  const widthOf = (text: string): number => ruler.measureText(text).width + 2 * LABEL_PX;
  const marks = twinMarks(nodes);
  return new Map(nodes.map(({ id, name }) => {
    let text = `${name.slice(-LONGEST_LABEL)} ${marks.get(id) ?? ""}`.trim();
    while (widthOf(text) > room && text.length > 2) text = `…${text.slice(2)}`;
    return [id, { text, width: widthOf(text) }];
  }));
}

function placementOf({ nodes, edges }: Drawing, labels: Labels, frame: HTMLElement): Placement {
  return place(
    nodes.map(({ id }) => ({ id, width: labels.get(id)!.width, height: NODE_HEIGHT_PX })),
    edges.map(({ source, target, relation }) =>
      AGAINST_THE_FLOW.includes(relation) ? { from: target, to: source } : { from: source, to: target }
    ),
    { width: frame.clientWidth, height: frame.clientHeight - LABEL_PX },
  );
}

function graphOf(
  { nodes, edges, matched }: Drawing,
  labels: Labels,
  { centres }: Placement,
  hueOf: PictureProps["hueOf"],
): MultiDirectedGraph {
  const graph = new MultiDirectedGraph();
  for (const node of nodes) {
    const { x, y } = centres.get(node.id)!;
    graph.addNode(node.id, {
      x,
      y: -y,
      label: labels.get(node.id)!.text,
      color: styleValue(hueOf(node)),
      size: matched.has(node.id) ? 8 : 5,
    });
  }
  for (const edge of edges) {
    graph.addEdge(edge.source, edge.target, {
      // Most links are calls, which the arrow says well enough.
      relation: edge.relation === "calls" ? undefined : t.relation(edge.relation),
      color: styleValue(isGuessed(edge) ? "--hue-3" : "--edge"),
      gap: isGuessed(edge) ? 4 : 0,
    });
  }
  return graph;
}

function draw(graph: MultiDirectedGraph, frame: HTMLElement): Sigma {
  const label = {
    label: { attribute: "label" },
    labelFont: styleValue("--sans"),
    labelBackgroundColor: styleValue("--surface"),
    labelBackgroundPadding: 1,
  };
  return new Sigma(graph, frame, {
    primitives: {
      edges: {
        paths: [pathLine()],
        extremities: [extremityArrow({ lengthRatio: 8, widthRatio: 6 })],
        variables: { gap: { type: "number", default: 0 } },
        layers: [
          layerPlain(),
          layerDashed({
            dashSize: { value: 6, mode: "pixels" },
            gapSize: { attribute: "gap", mode: "pixels" },
            gapColor: styleValue("--surface"),
            solidExtremities: true,
          }),
        ],
      },
    },
    styles: {
      nodes: {
        ...label,
        x: { attribute: "x" },
        y: { attribute: "y" },
        size: { attribute: "size" },
        color: { attribute: "color" },
        opacity: ({ faded }) => faded ? FADED : 1,
        cursor: "pointer",
        labelSize: LABEL_PX,
        labelColor: ({ faded }) => styleValue(faded ? "--edge" : "--text"),
        labelPosition: "below",
        labelVisibility: "visible",
      },
      edges: {
        ...label,
        size: 1.3,
        head: "arrow",
        color: { attribute: "color" },
        gap: { attribute: "gap" },
        opacity: ({ faded }) => faded ? FADED : 1,
        labelSize: LABEL_PX - 1,
        labelColor: styleValue("--muted"),
        labelVisibility: "visible",
      },
    },
    settings: {
      itemSizesReference: "screen",
      // The picture may be taller than the screen, so gestures scroll the page and the buttons zoom.
      gestureTarget: "page",
      renderEdgeLabels: true,
      enableNodeDrag: true,
      nodeLabelEvents: "extend",
      enableCameraRotation: false,
      stagePadding: 0,
      allowInvalidContainer: true,
    },
  }) as unknown as Sigma;
}

/** Fades all but a node and its neighbours, and names the links between them. */
function focusOn(graph: MultiDirectedGraph, id: string | undefined): void {
  const isFocused = id !== undefined && graph.hasNode(id);
  graph.updateEachNodeAttributes((node, attributes) => ({
    ...attributes,
    faded: isFocused && node !== id && !graph.areNeighbors(id, node),
  }));
  graph.updateEachEdgeAttributes((_, attributes, source, target) => {
    const touches = source === id || target === id;
    return { ...attributes, faded: isFocused && !touches, label: touches ? attributes.relation : undefined };
  });
}
