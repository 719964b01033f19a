/** The graph around a question, as a picture and as a list that the keyboard can walk. */

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { isDocumentPath } from "../../src/files/layout.ts";
import type { AnswerEdge, AnswerNode, GraphAnswer } from "../../src/graph/answer.ts";
import { queryGraph, type Reply } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { amend, documentHref, flowHref, sourceHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { optionOf } from "../widgets/controls.tsx";
import { CertaintyKey, Guessed } from "../widgets/guessed.tsx";
import { Path } from "../widgets/path.tsx";
import { Empty } from "../widgets/states.tsx";
import { SymbolName } from "../widgets/symbol_name.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { colouring } from "./colouring.ts";
import { type Drawing, drawingOf, expanded, isGuessed, twinMarks } from "./drawing.ts";
import { Picture } from "./picture.tsx";

const FIRST_NODES = 24;
/** An expansion picks its nodes from an answer this large. */
const NODES_AROUND = 500;
const MOST_EXPANSIONS = 20;

export function GraphView({ kb, params, theme }: Pick<ViewProps, "kb" | "params" | "theme">): JSX.Element {
  const opened = params.open?.split("\n").slice(0, MOST_EXPANSIONS) ?? [];
  const [replies] = useState(() => new Map<string, Reply<GraphAnswer>>());
  const load = useLoad(
    async (signal) => {
      async function query(text: string, max_nodes: number): Promise<Reply<GraphAnswer>> {
        const key = `${max_nodes} ${text}`;
        if (!replies.has(key)) replies.set(key, await queryGraph({ kb, text, max_nodes }, signal));
        return replies.get(key)!;
      }
      const first = await query(params.q!, FIRST_NODES);
      if (!first.data) return { ...first, data: null };
      let drawing = drawingOf(first.data);
      for (const id of opened) {
        const node = drawing.nodes.find((node) => node.id === id);
        if (node) drawing = expanded(drawing, node, (await query(node.name, NODES_AROUND)).data!);
      }
      return { ...first, data: { ...drawing, gaps: first.data.gaps } };
    },
    [kb, params.q],
    [opened],
  );
  const isFull = opened.length === MOST_EXPANSIONS;
  const expand = ({ id }: AnswerNode): void => {
    if (!isFull) amend({ open: [...opened, id].join("\n") });
  };
  function outcomeOf({ lastExpansion: last }: Drawing): string | undefined {
    if (isFull) return t.expansionsUsed;
    return last && (last.added > 0 ? t.expanded(last.added, last.left) : t.allShown(last.name));
  }
  return (
    <ToolReply load={load}>
      {(drawing) =>
        drawing.nodes.length === 0 ? <Empty>{t.noNodes}</Empty> : (
          <>
            <GraphCard {...{ kb, drawing, theme, expand }} by={optionOf(t.colourings, params.colour)} />
            {outcomeOf(drawing) && <p class="notice pinned" role="status">{outcomeOf(drawing)}</p>}
          </>
        )}
    </ToolReply>
  );
}

interface GraphCardProps extends Pick<ViewProps, "kb" | "theme"> {
  drawing: Drawing;
  by: "kind" | "domain";
  expand(node: AnswerNode): void;
}

function GraphCard({ kb, drawing, by, theme, expand }: GraphCardProps): JSX.Element {
  const [selectedId, select] = useState<string>();
  const selected = drawing.nodes.find(({ id }) => id === selectedId);
  const { hueOf, legend } = useMemo(() => colouring(drawing.nodes, by), [drawing, by]);
  const marks = useMemo(() => twinMarks(drawing.nodes), [drawing]);
  const nodeButton = (node: AnswerNode): JSX.Element => (
    <button
      type="button"
      class="node"
      title={node.docstring}
      onClick={() => selectInPanel(node.id)}
    >
      <Dot hue={hueOf(node)} />
      <span>
        <SymbolName symbol={node.name} />
        {marks.has(node.id) && <small>{` ${marks.get(node.id)}`}</small>}
      </span>
    </button>
  );
  const panel = useRef<HTMLElement>(null);
  function selectInPanel(id: string | undefined): void {
    // The pressed button goes away, and the keyboard would start again from the top of the page.
    panel.current!.focus({ preventScroll: true });
    panel.current!.scrollTop = 0;
    select(id);
  }
  return (
    <div class="card stage">
      <Picture {...{ drawing, hueOf, theme, selectedId, select, expand }}>
        {legend.map(({ name, hue }) => (
          <span key={name}>
            <Dot hue={hue} />
            {name}
          </span>
        ))}
        <CertaintyKey />
      </Picture>
      <aside class="stack" ref={panel} tabIndex={-1} aria-label={t.nodes}>
        {selected
          ? (
            <>
              <p>
                <button type="button" class="quiet" onClick={() => selectInPanel(undefined)}>← {t.nodes}</button>
              </p>
              <Details kb={kb} node={selected} expand={expand} />
              <Links drawing={drawing} node={selected} nodeButton={nodeButton} />
            </>
          )
          : (
            <>
              <h2>
                {t.nodes} <small>{drawing.nodes.length}</small>
              </h2>
              <small>{t.graphHelp}</small>
              <ul class="plain">{drawing.nodes.map((node) => <li key={node.id}>{nodeButton(node)}</li>)}</ul>
            </>
          )}
      </aside>
    </div>
  );
}

function Dot({ hue }: { hue: string }): JSX.Element {
  return <i class="dot" style={{ "--hue": `var(${hue})` }} />;
}

function Details({ kb, node, expand }: Pick<GraphCardProps, "kb" | "expand"> & { node: AnswerNode }): JSX.Element {
  const { name, kind, domain, docstring, source_file: path, line, routes, stale } = node;
  const isDocument = isDocumentPath(path);
  return (
    <>
      <h2>
        <SymbolName symbol={name} />
      </h2>
      <p class="row">
        {[t.kind(kind), domain].map((label) => label && <span key={label} class="badge">{label}</span>)}
        {stale && <span class="badge warn">{t.goneFromSource}</span>}
      </p>
      {docstring && <p>{docstring}</p>}
      {routes.map((route) => <code key={route}>{route}</code>)}
      {path && <Path path={path} line={line} />}
      <p class="row">
        <button type="button" onClick={() => expand(node)}>{t.expand}</button>
        {path && (
          <a class="button" href={(isDocument ? documentHref : sourceHref)(kb, path, { line: line || undefined })}>
            {t.openSource}
          </a>
        )}
        {line > 0 && !isDocument && !stale && (
          <a class="button" href={flowHref(kb, name, { path, line })}>{t.seeModes.flow}</a>
        )}
      </p>
    </>
  );
}

function Links(
  { drawing, node, nodeButton }: { drawing: Drawing; node: AnswerNode; nodeButton(node: AnswerNode): JSX.Element },
): JSX.Element {
  const otherEnd = ({ source, target }: AnswerEdge): AnswerNode =>
    drawing.nodes.find(({ id }) => id === (source === node.id ? target : source))!;
  return (
    <ul class="plain">
      {drawing.edges.filter(({ source, target }) => source === node.id || target === node.id).map((edge, index) => (
        <li key={index}>
          <small>{edge.source === node.id ? "→" : "←"} {t.relation(edge.relation)}</small>{" "}
          {isGuessed(edge) && <Guessed />}
          {nodeButton(otherEnd(edge))}
        </li>
      ))}
    </ul>
  );
}
