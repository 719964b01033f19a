/** The source tree, loaded a folder at a time and open down to the current file. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import type { FolderEntry } from "../../src/tools/list_source.ts";
import { listSource } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { useLoad } from "../core/use_load.ts";
import { fileHref } from "../text/document_links.ts";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";

const PAGE = 500;

interface TreeProps {
  kb: string;
  /** The open file's path. */
  current: string;
}

export function Folder({ kb, path, current, offset = 0 }: TreeProps & { path: string; offset?: number }): JSX.Element {
  const load = useLoad((signal) => listSource({ kb, path, offset, max_results: PAGE }, signal), [kb, path, offset]);
  const [showsMore, setShowsMore] = useState(false);
  return (
    <ToolReply load={load}>
      {({ entries, next_offset }) => (
        <>
          {entries.length === 0 && <Empty>{t.noFiles}</Empty>}
          <ul class="tree">
            {entries.map((entry) => (
              <li key={entry.path}>
                {entry.type === "folder"
                  ? (
                    <Branch {...{ current, entry }} startsOpen={entries.length === 1}>
                      {() => <Folder kb={kb} path={entry.path} current={current} />}
                    </Branch>
                  )
                  : <Leaf {...{ current, entry }} href={fileHref(kb, SOURCE_PREFIX + entry.path)} />}
              </li>
            ))}
          </ul>
          {next_offset !== null && (showsMore
            ? <Folder {...{ kb, path, current }} offset={next_offset} />
            : <button type="button" class="quiet" onClick={() => setShowsMore(true)}>{t.showMore}</button>)}
        </>
      )}
    </ToolReply>
  );
}

interface EntryProps {
  entry: FolderEntry;
  current: string;
}

export function Branch(
  { current, entry, startsOpen, children }: EntryProps & { startsOpen: boolean; children(): JSX.Element },
): JSX.Element {
  const holdsCurrent = current.startsWith(`${entry.path}/`);
  const [isOpen, setOpen] = useState(holdsCurrent || startsOpen);
  useEffect(() => {
    if (holdsCurrent) setOpen(true);
  }, [current]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary title={entry.name}>
        {entry.name} <small>{entry.files}</small>
      </summary>
      {isOpen && children()}
    </details>
  );
}

export function Leaf({ current, href, entry: { name, path, summary } }: EntryProps & { href: string }): JSX.Element {
  const isCurrent = path === current;
  return (
    <a
      href={href}
      title={summary ? `${name}\n${summary}` : name}
      aria-current={isCurrent ? "page" : undefined}
      ref={isCurrent ? reveal : undefined}
    >
      {name.split(/(?=[A-Z.])/).map((word, index) => [word, <wbr key={index} />])}
    </a>
  );
}

/** Scrolls the pane alone. `scrollIntoView` would move the page as well. */
function reveal(link: HTMLAnchorElement | null): void {
  requestAnimationFrame(() => {
    const pane = link?.closest(".side");
    if (!link || !pane) return;
    const below = link.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    if (below < 0 || below > pane.clientHeight - link.offsetHeight) pane.scrollTop += below - pane.clientHeight / 2;
  });
}
