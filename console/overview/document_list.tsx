/** Every document of a KB, by domain, type and folder. */

import type { JSX } from "preact";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import type { Item } from "../../src/tools/overview/items.ts";
import { listDocuments } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { amend, documentHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { Path } from "../widgets/path.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { FilterBox, Rows, shownCount } from "./list_frame.tsx";

const FACETS = {
  domain: ({ domain = "" }: Item): string => domain,
  type: ({ type = "" }: Item): string => type,
  folder: ({ path }: Item): string => path.slice(0, path.lastIndexOf("/")),
};

type Facet = keyof typeof FACETS;

/** A domain or a folder also holds those below it. */
function isWithin(value: string, chosen: string | undefined): boolean {
  return !chosen || `${value}/`.startsWith(`${chosen}/`);
}

function withParents(path: string): string[] {
  return path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"));
}

export function DocumentList({ kb, params }: Pick<ViewProps, "kb" | "params">): JSX.Element {
  const load = useLoad((signal) => listDocuments(kb, signal), [kb]);
  const facets = Object.keys(FACETS) as Facet[];
  const words = (params.filter ?? "").toLowerCase().split(/\s+/);
  // A document may give only the last part of its domain.
  const isWanted = (item: Item): boolean =>
    facets.every((facet) =>
      isWithin(FACETS[facet](item), params[facet]) || (facet === "domain" && params.domain!.endsWith(`/${item.domain}`))
    ) &&
    words.every((word) => `${item.name} ${item.path} ${item.detail}`.toLowerCase().includes(word));
  return (
    <ToolReply load={load}>
      {({ items, total }) => {
        const all = items.filter(({ path }) =>
          isWithin(path, params.path) || isWithin(path, SOURCE_PREFIX + params.path)
        );
        const wanted = all.filter(isWanted);
        return (
          <>
            <div class="row facets">
              <FilterBox value={params.filter} />
              {facets.map((facet) => {
                const values = [...new Set([...all.map(FACETS[facet]).flatMap(withParents), params[facet]])].filter(
                  Boolean,
                ).sort();
                return values.length > 0 && (
                  <select
                    key={facet}
                    aria-label={t.facets[facet]}
                    value={params[facet] ?? ""}
                    onChange={(event) => amend({ [facet]: event.currentTarget.value })}
                  >
                    <option value="">{t.facets[facet]}</option>
                    {values.map((value) => <option key={value}>{value}</option>)}
                  </select>
                );
              })}
            </div>
            {total > items.length && <p class="notice">{t.shownOf(items.length, total)}</p>}
            <Rows total={wanted.length} isFiltered={all.length > 0}>
              {wanted.slice(0, shownCount(params)).map(({ name, path, domain, type }) => (
                <li key={path}>
                  <a href={documentHref(kb, path)}>{name}</a>
                  <span class="row">
                    {[domain, type].map((label) => label && <span key={label} class="badge">{label}</span>)}
                  </span>
                  <Path path={path} />
                </li>
              ))}
            </Rows>
          </>
        );
      }}
    </ToolReply>
  );
}
