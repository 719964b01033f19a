import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import { KbImage } from "../text/kb_image.tsx";
import { Path } from "../widgets/path.tsx";
import type { PageProps } from "./file_frame.tsx";

/** An SVG is text that search finds, so it opens as source. */
export function isImage(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i.test(path);
}

export function ImagePage({ kb, path, params, onOpened }: PageProps): JSX.Element {
  const inKb = params.doc ?? SOURCE_PREFIX + path;
  useEffect(() => onOpened(inKb), [inKb]);
  return (
    <div class="file-frame">
      <header class="row">
        <Path path={path} />
      </header>
      <article class="markdown">
        <KbImage src="" alt="" origin={{ kb, path: inKb }} />
      </article>
    </div>
  );
}
