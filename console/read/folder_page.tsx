/** A folder's entries, and its README. */

import type { JSX } from "preact";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import type { FolderEntry } from "../../src/tools/list_source.ts";
import { allPages, listDocuments, listSource, readDocument, readSource, type Reply } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { folderHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import { fileHref } from "../text/document_links.ts";
import { splitFrontMatter } from "../text/front_matter.ts";
import { Markdown } from "../text/markdown.tsx";
import { questionMarker } from "../text/marks.ts";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { entriesIn } from "./document_tree.tsx";
import { readLines, WINDOW_LINES } from "./lines.ts";

interface Entries {
  /** With paths relative to the KB. */
  entries: FolderEntry[];
  total: number;
}

const NO_MARKS = questionMarker();

async function listFolder(kb: string, path: string, signal: AbortSignal): Promise<Reply<Entries>> {
  if (path !== "" && !`${path}/`.startsWith(SOURCE_PREFIX)) {
    const reply = await listDocuments(kb, signal);
    const entries = entriesIn(`${path}/`, reply.data?.items ?? []);
    return { ...reply, data: { entries, total: entries.length } };
  }
  const reply = await allPages(listSource, "entries", { kb, path: path.slice(SOURCE_PREFIX.length) }, signal);
  const inKb = (entry: FolderEntry): FolderEntry => ({ ...entry, path: SOURCE_PREFIX + entry.path });
  const data = reply.data && { ...reply.data, entries: reply.data.entries.map(inKb) };
  // A plain checkout opens at its own top, where its README is.
  const [only, other] = data?.entries ?? [];
  return path === "" && only?.type === "folder" && !other ? listFolder(kb, only.path, signal) : { ...reply, data };
}

export function FolderPage({ kb, path }: { kb: string; path: string }): JSX.Element {
  const load = useLoad((signal) => listFolder(kb, path, signal), [kb, path]);
  const names = path.split("/").filter(Boolean);
  return (
    <div class="file-frame">
      <header class="row crumbs">
        <a href={folderHref(kb, "")}>{t.browse}</a>
        {names.map((name, index) => <a key={index} href={folderHref(kb, names.slice(0, index + 1).join("/"))}>{name}
        </a>)}
      </header>
      <ToolReply load={load}>
        {({ entries, total }) => {
          const readme = entries.find(({ name, type }) => type === "file" && /^readme\.(md|markdown)$/i.test(name));
          return (
            <div class="body" tabIndex={-1} data-content>
              {total === 0 && <Empty>{t.noFiles}</Empty>}
              <ul class="plain entries">
                {entries.map(({ name, path, type, files, summary }) => (
                  <li key={path}>
                    <a href={(type === "folder" ? folderHref : fileHref)(kb, path)}>{name}{type === "folder" && "/"}</a>
                    <small>{files ? t.fileCount(files) : summary}</small>
                  </li>
                ))}
              </ul>
              {total > entries.length && <p class="notice">{t.shownOf(entries.length, total)}</p>}
              {readme && <Readme kb={kb} path={readme.path} />}
            </div>
          );
        }}
      </ToolReply>
    </div>
  );
}

function Readme({ kb, path }: { kb: string; path: string }): JSX.Element {
  const read = path.startsWith(SOURCE_PREFIX) ? readSource : readDocument;
  const load = useLoad((signal) => readLines(read, { kb, path, end_line: WINDOW_LINES }, signal), [kb, path]);
  return (
    <ToolReply load={load}>
      {({ text, total_lines }) => (
        <article>
          <Markdown text={splitFrontMatter(text).body} origin={{ kb, path }} marker={NO_MARKS} />
          {total_lines > WINDOW_LINES && (
            <a class="button" href={fileHref(kb, path, { from: WINDOW_LINES + 1 })}>{t.laterLines}</a>
          )}
        </article>
      )}
    </ToolReply>
  );
}
