import type { JSX } from "preact";
import { readImage } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { useLoad } from "../core/use_load.ts";
import { type Origin, resolve } from "./document_links.ts";

interface KbImageProps {
  /** As the document writes it. */
  src: string;
  alt: string;
  origin: Origin;
  width?: number;
  height?: number;
}

const INLINE = /^data:image\/[a-z]+;base64,[\w+/=]+$/;

/** Images load a few at a time, so that a page of them does not use up the caller's share of the server. */
const queues: Promise<unknown>[] = Array(3).fill(Promise.resolve());

function inTurn<Result>(load: () => Promise<Result>): Promise<Result> {
  const loaded = queues.shift()!.then(load);
  queues.push(loaded.catch(() => {}));
  return loaded;
}

/** Fetched with the token, and shown from a data URL, in which not even an SVG can run or load anything. */
export function KbImage({ src, alt, origin: { kb, path: from }, width, height }: KbImageProps): JSX.Element {
  const path = resolve(src, from)?.path;
  const load = useLoad(async (signal) => {
    if (INLINE.test(src)) return src;
    const { data } = await inTurn(() => readImage({ kb, path }, signal));
    return `data:${data!.media_type};base64,${data!.base64}`;
  }, [kb, path ?? src]);
  if (load.value) return <img src={load.value} alt={alt} width={width} height={width ? undefined : height} />;
  return (
    <span class="badge" title={load.error?.message}>
      {t.image} {alt || path} {load.error && `· ${t.imageMissing}`}
    </span>
  );
}
