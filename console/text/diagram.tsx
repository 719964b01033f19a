/** Shows a Mermaid diagram as a picture, which a sandboxed frame draws. The frame loads with the first diagram. */

import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { t } from "../core/messages.ts";
import { Session } from "../core/session.ts";
import { useLoad } from "../core/use_load.ts";

const PATIENCE_MS = 30_000;

let frame: Promise<Window> | undefined;
/** Mermaid's settings are global, so it draws one diagram at a time. */
let lastDrawing: Promise<unknown> = Promise.resolve();

function openFrame(): Promise<Window> {
  const element = Object.assign(document.createElement("iframe"), { className: "diagram-frame", inert: true });
  element.sandbox.add("allow-scripts");
  element.src = "console/diagram.html";
  document.body.append(element);
  return new Promise((resolve) => element.onload = () => resolve(element.contentWindow!));
}

async function drawn(text: string, theme: string): Promise<string> {
  const { port1, port2 } = new MessageChannel();
  // A sandbox has no origin to name.
  (await (frame ??= openFrame())).postMessage({ text, theme }, "*", [port2]);
  const { svg, error } = await new Promise<{ svg?: string; error?: string }>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, PATIENCE_MS, { error: t.diagramTimeout });
  });
  port1.close();
  if (!svg) throw new Error(error);
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** `children` is its source. */
export function Diagram({ text, children }: { text: string; children: ComponentChildren }): JSX.Element {
  const theme = useContext(Session).theme === "dark" ? "dark" : "neutral";
  const { value, error } = useLoad(
    (signal) => {
      const drawing = lastDrawing.then(() => signal.aborted ? "" : drawn(text, theme));
      lastDrawing = drawing.catch(() => {});
      return drawing;
    },
    [text],
    [theme],
  );
  return (
    <figure class="diagram">
      {value && <img src={value} alt={t.diagram} />}
      {error && (
        <div class="notice">
          {t.diagramFailed} <p class="detail">{error.message}</p>
        </div>
      )}
      <details open={!value}>
        <summary>{t.diagramSource}</summary>
        {children}
      </details>
    </figure>
  );
}
