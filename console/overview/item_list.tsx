import type { JSX } from "preact";
import type { Item, ListName } from "../../src/tools/overview/items.ts";
import { allPages, overview } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { flowHref, hrefOf, sourceHref, usesHref } from "../core/route.ts";
import { phrase } from "../core/server_words.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { Guessed } from "../widgets/guessed.tsx";
import { Path } from "../widgets/path.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { FilterBox, Rows, shownCount } from "./list_frame.tsx";

export function ItemList({ kb, kind, params }: Pick<ViewProps, "kb" | "params"> & { kind: ListName }): JSX.Element {
  const { path, filter } = params;
  const shown = shownCount(params);
  const load = useLoad(
    (signal) => allPages(overview, "items", { kb, kind, path, filter }, signal, shown),
    [kb, kind, path],
    [filter, shown],
  );
  return (
    <>
      <FilterBox value={filter} />
      <ToolReply load={load}>
        {({ items, total }) => (
          <Rows total={total} isFiltered={Boolean(filter)}>
            {items.map((item, index) => <Row key={index} kb={kb} item={item} />)}
          </Rows>
        )}
      </ToolReply>
    </>
  );
}

function Row({ kb, item }: { kb: string; item: Item }): JSX.Element {
  const { kind, name, method, summary, detail, path, line } = item;
  const title = `${method ?? ""} ${name}`.trim();
  return (
    <li>
      <a class="symbol" href={sourceHref(kb, path, { line })}>{title}</a>
      <span>
        {summary !== name && summary} {detail && <small>{phrase(detail)}</small>} {item.certainty && <Guessed />}
      </span>
      <Path path={path} line={line} />
      <span class="row">
        {kind === "endpoint" && <a href={hrefOf("ask", { kb, q: title })}>{t.parameters}</a>}
        {kind === "table" || kind === "config" || kind === "enum"
          ? <a href={usesHref(kb, name, kind === "enum" ? item : undefined)}>{t.seeModes.uses}</a>
          : <a href={flowHref(kb, title, item)}>{t.seeModes.flow}</a>}
      </span>
    </li>
  );
}
