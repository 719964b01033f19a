import type { JSX } from "preact";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import type { ListName } from "../../src/tools/overview/items.ts";
import type { Overview } from "../../src/tools/overview/render.ts";
import type { Module } from "../../src/tools/overview/summary.ts";
import { type Kb, overview } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { folderHref, hrefOf } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import { Path } from "../widgets/path.tsx";

/** A way into the overview from another view, which does without it if the KB has none. */
export function Counts({ kb }: { kb: string }): JSX.Element {
  const load = useLoad((signal) => overview({ kb, max_results: 1 }, signal), [kb]);
  return <CountTiles kb={kb} counts={load.value?.data?.counts} />;
}

function countsIn(counts: Overview["counts"] = {}): [ListName, number][] {
  return Object.entries(counts) as [ListName, number][];
}

export function CountTiles(
  { kb, path, kind, counts }: { kb: string; path?: string; kind?: ListName; counts: Overview["counts"] },
): JSX.Element {
  return (
    <nav class="tiles" aria-label={t.views.overview}>
      {countsIn(counts).map(([list, count]) => (
        <a
          key={list}
          href={hrefOf("overview", { kb, path, kind: list })}
          aria-current={list === kind ? "page" : undefined}
        >
          <b>{count.toLocaleString()}</b> {t.lists[list]}
        </a>
      ))}
    </nav>
  );
}

export function Summary({ kb, data, repos }: { kb: string; data: Overview; repos: Kb["repos"] }): JSX.Element {
  const { languages = {}, frameworks = [], items, total } = data;
  return (
    <>
      <p class="row">
        {Object.entries(languages).map(([name, files]) =>
          name && <span key={name} class="badge ready" title={t.fileCount(files)}>{name} {files}</span>
        )}
        {frameworks.map((name) => <span key={name} class="badge">{name}</span>)}
      </p>
      <p class="row">
        {!data.path &&
          repos.map(({ name, branch }) => (
            <a key={name} class="button" href={folderHref(kb, `${SOURCE_PREFIX}repos/${name}`)}>
              {name}&nbsp;<small>{branch}</small>
            </a>
          ))}
      </p>
      <h2>
        {t.modules} <small>{total > items.length ? t.shownOf(items.length, total) : total}</small>
      </h2>
      <div class="kbs">
        {(items as Module[]).map(({ name, path, summary, files, counts }) => (
          <article key={path} class="card module">
            <div class="row">
              <h3>
                <a href={hrefOf("overview", { kb, path })}>{name || "/"}</a>
              </h3>
              <a class="push" href={folderHref(kb, SOURCE_PREFIX + path)}>{t.fileCount(files)}</a>
            </div>
            <Path path={path} />
            {summary && <p>{summary}</p>}
            <p class="row">
              {countsIn(counts).map(([kind, count]) => (
                <a key={kind} class="badge" href={hrefOf("overview", { kb, path, kind })}>{t.lists[kind]} {count}</a>
              ))}
            </p>
          </article>
        ))}
      </div>
    </>
  );
}
