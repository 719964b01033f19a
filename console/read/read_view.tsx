import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import { t } from "../core/messages.ts";
import { hrefOf } from "../core/route.ts";
import type { ViewProps } from "../shell/view.ts";
import { DocumentPage, isRendered } from "./document_page.tsx";
import { DocumentTree } from "./document_tree.tsx";
import { Folder } from "./file_tree.tsx";
import { FolderPage } from "./folder_page.tsx";
import { ImagePage, isImage } from "./image_page.tsx";
import { Pane } from "./pane.tsx";
import { SourcePage } from "./source_page.tsx";

/** The text comes before the tree, so that the keyboard reaches it first. */
export function ReadView({ kb, params }: ViewProps): JSX.Element {
  const { file, doc, dir = "" } = params;
  const [opened, onOpened] = useState<string>();
  const path = doc ?? file;
  const current = path ? opened ?? "" : `${dir}/`;
  const Page = isImage(path ?? "") ? ImagePage : doc || isRendered(path ?? "") ? DocumentPage : SourcePage;
  return (
    <div class="reader" key={kb}>
      {path ? <Page {...{ kb, path, params, onOpened }} /> : <FolderPage kb={kb} path={dir} />}
      <Pane name="browser" label={t.browse}>
        <h2>
          <a href={hrefOf("overview", { kb, kind: "documents" })}>{t.allDocuments} →</a>
        </h2>
        <DocumentTree kb={kb} current={current} />
        <h2>{t.files}</h2>
        <Folder
          kb={kb}
          path=""
          current={current.startsWith(SOURCE_PREFIX) ? current.slice(SOURCE_PREFIX.length) : ""}
        />
      </Pane>
    </div>
  );
}
