/** A KB's start page: what it is made of, and complete lists that lead to the code. */

import type { JSX } from "preact";
import { LIMITS } from "../../src/base/limits.ts";
import type { ListName } from "../../src/tools/overview/items.ts";
import { overview } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { hrefOf } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { Path } from "../widgets/path.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { DocumentList } from "./document_list.tsx";
import { ItemList } from "./item_list.tsx";
import { CountTiles, Summary } from "./summary.tsx";

export function OverviewView({ kb, entry, params }: ViewProps): JSX.Element {
  const { path } = params;
  const kind = Object.keys(t.lists).find((list) => list === params.kind) as ListName | undefined;
  const load = useLoad((signal) => overview({ kb, path, max_results: LIMITS.results }, signal), [kb, path]);
  return (
    <div class="page overview">
      <header class="stack">
        <h1>
          <a href={hrefOf("overview", { kb })}>{entry?.display_name || kb}</a>
        </h1>
        {path
          ? (
            <p class="row">
              <a href={hrefOf("overview", { kb, path })}>
                <Path path={path} />
              </a>
              <a class="button" href={hrefOf("overview", { kb, kind })}>{t.wholeKb}</a>
            </p>
          )
          : entry?.description && <p class="muted">{entry.description}</p>}
      </header>
      <ToolReply load={load} withoutGaps={kind !== undefined}>
        {(data) => (
          <>
            <CountTiles {...{ kb, path, kind }} counts={data.counts} />
            {kind === "documents"
              ? <DocumentList kb={kb} params={params} />
              : kind
              ? <ItemList key={kind} {...{ kb, kind, params }} />
              : <Summary kb={kb} data={data} repos={entry?.repos ?? []} />}
          </>
        )}
      </ToolReply>
    </div>
  );
}
