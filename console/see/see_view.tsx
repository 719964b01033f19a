import type { JSX } from "preact";
import { t } from "../core/messages.ts";
import { amend, type Params } from "../core/route.ts";
import type { ViewProps } from "../shell/view.ts";
import { Choice, optionOf, SearchForm, useDraft, useSearch } from "../widgets/controls.tsx";
import { Empty } from "../widgets/states.tsx";
import { depthOf, DEPTHS, FlowView } from "./flow_view.tsx";
import { GraphView } from "./graph_view.tsx";

export function SeeView({ kb, params, theme }: ViewProps): JSX.Element {
  const mode = optionOf(t.seeModes, params.mode);
  const [text, setText] = useDraft(params.q ?? "");
  const [repeats, search] = useSearch("see");
  // A new question drops what belonged to the old one.
  const change = (changes: Params = {}): void =>
    search({ ...params, open: undefined, ...text !== params.q && { q: text.trim(), at: undefined }, ...changes });
  return (
    <div class="page see">
      <SearchForm text={text} hint={t.seeHints[mode]} onInput={setText} onSubmit={change}>
        <Choice label={t.mode} options={t.seeModes} value={mode} onChange={(mode) => change({ mode })} />
        {mode === "graph"
          ? (
            <Choice
              label={t.colourBy}
              options={t.colourings}
              value={optionOf(t.colourings, params.colour)}
              onChange={(colour) => amend({ colour })}
            />
          )
          : mode === "flow" && (
            <>
              <Choice
                label={t.direction}
                options={t.directions}
                value={optionOf(t.directions, params.direction)}
                onChange={(direction) => change({ direction })}
              />
              <label>
                {t.depth}
                <select value={depthOf(params)} onChange={(event) => change({ depth: event.currentTarget.value })}>
                  {DEPTHS.map((depth) => <option key={depth}>{depth}</option>)}
                </select>
              </label>
            </>
          )}
      </SearchForm>
      {!params.q
        ? <Empty>{t.seeIntro[mode]}</Empty>
        : mode === "graph"
        ? <GraphView key={`${kb} ${params.q} ${repeats}`} {...{ kb, params, theme }} />
        : <FlowView key={repeats} kb={kb} params={params} />}
    </div>
  );
}
