import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../core/messages.ts";

/** A pane beside the text. On a narrow screen it is a drawer, which following a link closes. */
export function Pane(
  { name, label, children }: { name: "browser" | "outline"; label: string; children: ComponentChildren },
): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const close = (): void => setOpen(false);
    addEventListener("popstate", close);
    return () => removeEventListener("popstate", close);
  }, []);
  return (
    <div
      class={`pane ${name}${isOpen ? " open" : ""}`}
      onKeyDown={({ key }) => key === "Escape" && setOpen(false)}
    >
      <button type="button" class="drawer" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? t.close : label}
      </button>
      <nav class="side" aria-label={label}>{children}</nav>
    </div>
  );
}
